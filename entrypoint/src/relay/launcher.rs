//! When to start a broker, and why the last try failed.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::Sender;
use std::time::Instant;
use std::{env, thread};

use redline_ipc::{Holder, Home};

use super::Event;
use crate::launch::SUBCOMMAND;

pub struct Launcher {
    /// Read at the start, because Linux no longer gives the path once an update has replaced the file.
    /// `None` if launching is off.
    own_program: Option<PathBuf>,
    due: Option<Instant>,
    is_running: bool,
    has_met_broker: bool,
    pub failure: Option<String>,
}

impl Launcher {
    pub fn new() -> Self {
        let is_allowed =
            env::var_os("REDLINE_NO_LAUNCH").is_none_or(|value| value.is_empty() || value == "0");
        let own_program = env::current_exe().ok().filter(|_| is_allowed);
        Self { own_program, due: None, is_running: false, has_met_broker: false, failure: None }
    }

    /// Asks for one try, at `due` unless a broker answers first.
    pub fn ask(&mut self, due: Instant) {
        if self.own_program.is_some() {
            self.due.get_or_insert(due);
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.is_running || self.due.is_some()
    }

    pub fn broker_answered(&mut self) {
        (self.due, self.failure, self.has_met_broker) = (None, None, true);
    }

    pub fn launch_if_due(&mut self, home: &Home, events: &Sender<Event>) {
        let is_due = !self.is_running && self.due.take_if(|due| *due <= Instant::now()).is_some();
        let Some(program) = self.own_program.as_ref().filter(|_| is_due) else { return };
        let mut command = Command::new(program);
        command.arg(SUBCOMMAND).stderr(Stdio::null());
        if let Some(holder) = Holder::read(home).filter(|_| self.has_met_broker) {
            command.env("REDLINE_PORT", holder.port.unwrap_or_default());
        }
        self.is_running = true;
        let events = events.clone();
        thread::spawn(move || {
            events.send(Event::LaunchEnded(match command.output() {
                Ok(output) if output.status.success() => None,
                Ok(output) => Some(String::from_utf8_lossy(&output.stdout).into_owned()),
                Err(reason) => Some(format!("cannot run {} ({reason})", command.get_program().display())),
            }))
        });
    }

    pub fn ended(&mut self, failure: Option<String>) {
        (self.is_running, self.failure) = (false, failure);
    }
}
