//! Reads from a dev server. `curl` does that, so that Redline needs no TLS of its own.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

const MAX_REDIRECTS: usize = 5;
/// A dev server compiles a page when it is first asked for it.
const TIMEOUT: Duration = Duration::from_secs(45);
const QUICK_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BYTES: &str = "50000000";

#[derive(Default)]
pub(super) struct Answer {
    /// 0 if nothing answered.
    pub status: u16,
    /// After any redirects.
    pub path: String,
    pub text: String,
}

/// With the scheme that `host` answers. `path` must need no compiling, so that a silent server costs little time.
pub(super) fn origin_of(host: &str, path: &str) -> io::Result<Option<String>> {
    let started = Instant::now();
    for origin in [format!("http://{host}"), format!("https://{host}")] {
        if started.elapsed() < QUICK_TIMEOUT && request(&origin, path, "*/*", QUICK_TIMEOUT)?.0.status != 0 {
            return Ok(Some(origin));
        }
    }
    Ok(None)
}

/// Follows redirects only within `origin`.
pub(super) fn get(origin: &str, path: &str, accept: &str) -> io::Result<Answer> {
    let mut path = path.to_owned();
    for _ in 0..MAX_REDIRECTS {
        let (answer, redirect) = request(origin, &path, accept, TIMEOUT)?;
        match redirect.strip_prefix(origin).filter(|rest| rest.starts_with('/')) {
            Some(next) => path = next.to_owned(),
            None => return Ok(answer),
        }
    }
    Ok(Answer::default())
}

/// With the address that it redirects to, or an empty one.
fn request(origin: &str, path: &str, accept: &str, timeout: Duration) -> io::Result<(Answer, String)> {
    // A dev server's certificate is seldom signed by anyone.
    let output = Command::new("curl")
        .env("PATH", std::env::var("PATH").unwrap_or_default() + ":/usr/bin")
        .args(["--disable", "--silent", "--insecure", "--globoff", "--noproxy", "*"])
        .args(["--max-time", &timeout.as_secs().to_string(), "--max-filesize", MAX_BYTES])
        .args(["--header", &format!("accept: {accept}"), "--write-out", "\n%{http_code} %{redirect_url}"])
        .arg(format!("{origin}{path}"))
        .output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let (text, last_line) = printed.rsplit_once('\n').unwrap_or_default();
    let (status, redirect) = last_line.split_once(' ').unwrap_or_default();
    Ok((
        Answer { status: status.parse().unwrap_or(0), path: path.to_owned(), text: text.to_owned() },
        redirect.to_owned(),
    ))
}
