//! Finds the process that a wait belongs to, and notices its end.

use std::os::fd::AsFd;
use std::os::unix::process::parent_id;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::Sender;
use std::{env, fs, io, thread};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use waitpid_any::WaitHandle;

use super::Event;

const SHELLS: &[&str] = &["sh", "bash", "dash", "zsh", "fish", "ksh"];

#[derive(Debug, Default, PartialEq)]
pub struct Process {
    pub pid: u32,
    parent: u32,
    /// Its command line, split at spaces.
    pub words: Vec<String>,
}

impl Process {
    /// The parent, past any shell that is there only to run this command.
    pub fn agent() -> Self {
        let mut process = Self::of(parent_id());
        while process.only_runs_a_command() && process.parent > 1 {
            process = Self::of(process.parent);
        }
        process
    }

    fn of(pid: u32) -> Self {
        let read = if cfg!(target_os = "linux") { Self::from_proc } else { Self::from_ps };
        read(pid).unwrap_or(Self { pid, ..Self::default() })
    }

    fn from_proc(pid: u32) -> Option<Self> {
        let read =
            |file| Some(String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/{file}")).ok()?).into_owned());
        Self::parse(pid, read("stat")?.rsplit_once(')')?.1.split_whitespace().nth(1)?, &read("cmdline")?)
    }

    fn from_ps(pid: u32) -> Option<Self> {
        let output =
            Command::new("/bin/ps").args(["-ww", "-o", "ppid=,args=", "-p", &pid.to_string()]).output();
        let line = String::from_utf8_lossy(&output.ok()?.stdout).into_owned();
        let (parent, command) = line.trim().split_once(' ')?;
        Self::parse(pid, parent, command)
    }

    fn parse(pid: u32, parent: &str, command: &str) -> Option<Self> {
        let words = command.replace('\0', " ").split_whitespace().map(str::to_owned).collect();
        Some(Self { pid, parent: parent.parse().ok()?, words })
    }

    /// A shell with a list of commands or a loop is a script, and the wait is its own.
    fn only_runs_a_command(&self) -> bool {
        let Some((program, rest)) = self.words.split_first() else { return false };
        SHELLS.contains(&file_name(program))
            && rest.iter().take_while(|word| word.starts_with('-')).any(|flags| flags.ends_with('c'))
            && !rest.iter().any(|word| word.contains(';') || word == "done")
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// An agent's own folder: the one that `variable` names, or else `default` in the user's home.
pub fn agent_folder(variable: &str, default: &str) -> PathBuf {
    match env::var_os(variable).filter(|folder| !folder.is_empty()) {
        Some(folder) => folder.into(),
        None => env::home_dir().unwrap_or_default().join(default),
    }
}

/// Sends [`Event::AgentEnded`] once the agent or the parent has ended, or nobody reads stdout.
pub fn watch(agent: u32, events: &Sender<Event>) {
    let tell_if = |has_ended: Box<dyn FnOnce() -> bool + Send>| {
        let events = events.clone();
        thread::spawn(move || has_ended().then(|| events.send(Event::AgentEnded)));
    };
    for pid in std::collections::BTreeSet::from([agent, parent_id()]) {
        tell_if(Box::new(move || match WaitHandle::open(pid as i32) {
            Ok(mut process) => process.wait().is_ok(),
            Err(error) => error.raw_os_error() == Some(Errno::ESRCH as i32),
        }));
    }
    // An agent that died before this process looked leaves no other sign.
    tell_if(Box::new(|| {
        // macOS reports a hang-up only when asked, and also for a socket that was merely made one-way, as Bun's are.
        stdout_hangs_up(PollFlags::POLLHUP, PollTimeout::NONE)
            && stdout_hangs_up(PollFlags::POLLOUT, PollTimeout::ZERO)
    }));
}

fn stdout_hangs_up(awaited: PollFlags, timeout: PollTimeout) -> bool {
    let stdout = io::stdout();
    let mut files = [PollFd::new(stdout.as_fd(), awaited)];
    poll(&mut files, timeout).is_ok()
        && files[0].revents().is_some_and(|seen| seen.intersects(PollFlags::POLLHUP | PollFlags::POLLERR))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ps_and_the_system_agree_on_this_process() {
        let own = Process::from_ps(std::process::id()).unwrap();
        assert_eq!(own.parent, parent_id());
        assert_eq!(own, Process::of(own.pid));
    }

    #[test]
    fn only_a_shell_with_one_command_is_looked_past() {
        for (command, is_passed) in [
            ("/bin/sh -c redline-mcp wait", true),
            ("zsh -l -c env A=b redline-mcp wait", true),
            ("bash -lc redline-mcp wait", true),
            ("sh -c while redline-mcp wait; do make; done", false),
            ("sh -c while redline-mcp wait\ndo make\ndone", false),
            ("bash loop.sh -c", false),
            ("claude -c", false),
            ("", false),
        ] {
            assert_eq!(
                Process::parse(2, "1", command).unwrap().only_runs_a_command(),
                is_passed,
                "{command}"
            );
        }
    }
}
