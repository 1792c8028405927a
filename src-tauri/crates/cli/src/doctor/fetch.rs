//! Reads from a dev server. `curl` does that, so that Redline needs no TLS of its own.

use std::io;
use std::process::Command;

const MAX_REDIRECTS: usize = 5;
/// A dev server compiles a page when it is first asked for it.
const TIMEOUT_SECONDS: &str = "45";
const QUICK_TIMEOUT_SECONDS: &str = "3";
const MAX_BYTES: &str = "50000000";

#[derive(Default)]
pub(super) struct Answer {
    /// 0 if nothing answered.
    pub status: u16,
    /// After any redirects.
    pub path: String,
    pub text: String,
}

/// For a path that needs no compiling, so that a server of another kind costs little time.
pub(super) fn answers(origin: &str, path: &str) -> io::Result<bool> {
    Ok(request(origin, path, "*/*", QUICK_TIMEOUT_SECONDS)?.0.status != 0)
}

/// Follows redirects only within `origin`.
pub(super) fn get(origin: &str, path: &str, accept: &str) -> io::Result<Answer> {
    let mut path = path.to_owned();
    for _ in 0..MAX_REDIRECTS {
        let (answer, redirect) = request(origin, &path, accept, TIMEOUT_SECONDS)?;
        match redirect.strip_prefix(origin).filter(|rest| rest.starts_with('/')) {
            Some(next) => path = next.to_owned(),
            None => return Ok(answer),
        }
    }
    Ok(Answer::default())
}

/// With the address that it redirects to, or an empty one.
fn request(origin: &str, path: &str, accept: &str, timeout: &str) -> io::Result<(Answer, String)> {
    // A dev server's certificate is seldom signed by anyone.
    let output = Command::new("curl")
        .env("PATH", std::env::var("PATH").unwrap_or_default() + ":/usr/bin")
        .args(["--disable", "--silent", "--insecure", "--globoff", "--noproxy", "*"])
        .args(["--max-time", timeout, "--max-filesize", MAX_BYTES])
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
