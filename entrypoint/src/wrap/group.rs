//! The server's process group, which does not outlive `wrap`.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

/// Its stdin closes however `wrap` ends, even by SIGKILL, which nothing inside `wrap` could act on.
const GUARD: &str = "trap '' HUP INT QUIT TERM USR1 USR2; read -r _; kill -s KILL 0";

/// A server such as `npx` or `xcrun` may be several processes.
pub struct Group {
    guard: Child,
}

impl Group {
    pub fn new() -> io::Result<Self> {
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", GUARD]).process_group(0);
        guard
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(|guard| Self { guard })
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.id()).spawn()
    }

    pub fn signal(&self, signal: Signal) {
        let _ = killpg(Pid::from_raw(self.id()), signal);
    }

    fn id(&self) -> i32 {
        self.guard.id().cast_signed()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::SIGKILL);
        let _ = self.guard.wait();
    }
}
