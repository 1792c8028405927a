//! Starts a broker that belongs to no agent.
//!
//! A relay or a wait runs this as a short process of its own. The broker is that one's child, so it is in no
//! agent's session, process group or process tree. Stdout says why it did not start.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::RawFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use redline_ipc::{Holder, Home, OfflineManifest, folder_of, has_quit, launch_turn};

use crate::Failure;

pub const SUBCOMMAND: &str = "launch-broker";
/// Whoever stopped the broker may be about to start it again.
pub const RELAUNCH_DELAY: Duration = Duration::from_millis(500);
const START_TIMEOUT: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(5);

/// `None` if launching is off. Ask at the start: Linux no longer gives the path once an update has replaced the file.
pub fn own_program() -> Option<PathBuf> {
    let is_allowed = env::var_os("REDLINE_NO_LAUNCH").is_none_or(|value| value.is_empty() || value == "0");
    env::current_exe().ok().filter(|_| is_allowed)
}

/// Runs [`run`] in a process of its own. A broker that is started again gets the port that it had.
pub fn through(own_program: &Path, home: &Home, is_again: bool) -> Result<(), String> {
    let mut command = Command::new(own_program);
    command.arg(SUBCOMMAND).stderr(Stdio::null());
    if let Some(holder) = Holder::read(home).filter(|_| is_again) {
        command.env("REDLINE_PORT", holder.port.unwrap_or_default());
    }
    match command.output() {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => Err(String::from_utf8_lossy(&output.stdout).into_owned()),
        Err(reason) => Err(format!("cannot run {} ({reason})", own_program.display())),
    }
}

pub fn run() -> Result<ExitCode, Failure> {
    let Err(cause) = detach().and_then(|()| launch(&Home::from_env()?)) else { return Ok(ExitCode::SUCCESS) };
    write!(io::stdout(), "{cause}")?;
    Ok(ExitCode::FAILURE)
}

/// An agent may have left other pipes open besides stdio, and would wait for the broker to close them.
pub fn detach() -> Result<(), Failure> {
    nix::unistd::setsid()?;
    let names = fs::read_dir("/dev/fd")?.flatten().map(|entry| entry.file_name());
    let open: Vec<RawFd> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|file| *file > 2) {
        // The one that listed the folder is closed already.
        let _ = nix::unistd::close(file);
    }
    Ok(())
}

fn launch(home: &Home) -> Result<(), Failure> {
    home.create()?;
    let _turn = launch_turn(home).map_err(|reason| cannot_write(&home.launch_lock(), &reason))?;
    if is_listening(home) {
        return Ok(());
    }
    if has_quit(home) {
        return Err("the user has quit it".into());
    }
    if has_display()
        && let Some(app) = find(home, "redline-app")
    {
        match start(home, app_command(&app, home))? {
            Start::Listening => return Ok(()),
            Start::Silent => return Err(complaint(home)),
            // The display may be out of reach, or an app that could not start is still showing why.
            Start::Failed => {}
        }
    }
    let mut serve =
        Command::new(find(home, "redline").ok_or("its programs have moved, or are not installed")?);
    serve.arg("serve");
    match start(home, serve)? {
        Start::Listening => Ok(()),
        Start::Silent | Start::Failed => Err(complaint(home)),
    }
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(target_os = "macos") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Where Redline last ran from, else beside this program.
fn find(home: &Home, name: &str) -> Option<PathBuf> {
    let noted = OfflineManifest::read(home).map(|manifest| manifest.programs);
    let own = env::current_exe().map(|program| folder_of(&program));
    [noted, own].into_iter().flatten().map(|folder| folder.join(name)).find(|program| program.is_file())
}

/// Through `open`, macOS asks for folder access in Redline's name and not in the agent's.
fn app_command(app: &Path, home: &Home) -> Command {
    let bundle = app.ancestors().nth(3).filter(|folder| folder.extension().is_some_and(|end| end == "app"));
    let mut command = match bundle.filter(|_| cfg!(target_os = "macos")) {
        Some(bundle) => {
            let mut open = Command::new("/usr/bin/open");
            open.args(["-g", "-n", "--stderr"]).arg(home.launch_log()).arg(bundle).arg("--args");
            open
        }
        None => Command::new(app),
    };
    command.arg("--background");
    command
}

enum Start {
    Listening,
    Failed,
    Silent,
}

fn start(home: &Home, mut command: Command) -> Result<Start, Failure> {
    let log = File::create(home.launch_log()).map_err(|reason| cannot_write(&home.launch_log(), &reason))?;
    command.env("REDLINE_HOME", home.path()).current_dir("/");
    let started = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log).spawn();
    let mut program =
        started.map_err(|reason| format!("cannot run {} ({reason})", command.get_program().display()))?;
    let deadline = Instant::now() + START_TIMEOUT;
    while !is_listening(home) {
        // `open` exits 0 before the app has started, and the app stays after a failure.
        if program.try_wait()?.is_some_and(|status| !status.success()) || last_words(home).is_some() {
            return Ok(Start::Failed);
        }
        if Instant::now() > deadline {
            return Ok(Start::Silent);
        }
        thread::sleep(PAUSE);
    }
    Ok(Start::Listening)
}

fn is_listening(home: &Home) -> bool {
    UnixStream::connect(home.socket()).is_ok()
}

fn complaint(home: &Home) -> Failure {
    last_words(home).unwrap_or_else(|| "it does not answer; `redline doctor` says why".to_owned()).into()
}

/// The program's own last whole line, among those of its libraries.
fn last_words(home: &Home) -> Option<String> {
    let log = fs::read_to_string(home.launch_log()).ok()?;
    let mut lines = log.split_inclusive('\n').rev().filter_map(|line| line.strip_suffix('\n'));
    let (_, words) = lines.find_map(|line| line.strip_prefix("redline")?.split_once(": "))?;
    Some(words.to_owned())
}

fn cannot_write(path: &Path, reason: &io::Error) -> String {
    format!("cannot write {} ({reason})", path.display())
}
