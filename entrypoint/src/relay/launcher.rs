//! When to start a broker, and why the last try failed.

use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use redline_ipc::Home;

use super::Event;
use super::inbox::Inbox;
use crate::launch;

pub struct Launcher {
    own_program: Option<PathBuf>,
    due: Option<Instant>,
    is_running: bool,
    has_met_broker: bool,
    pub failure: Option<String>,
}

impl Launcher {
    pub fn new() -> Self {
        let own_program = launch::own_program();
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

    pub fn launch_if_due(&mut self, home: &Home, inbox: &Inbox) {
        let is_due = !self.is_running && self.due.take_if(|due| *due <= Instant::now()).is_some();
        let Some(program) = self.own_program.as_ref().filter(|_| is_due) else { return };
        let (program, home, inbox, is_again) =
            (program.clone(), home.clone(), inbox.clone(), self.has_met_broker);
        self.is_running = true;
        thread::spawn(move || {
            inbox.send(Event::LaunchEnded(launch::through(&program, &home, is_again).err()))
        });
    }

    pub fn ended(&mut self, failure: Option<String>) {
        (self.is_running, self.failure) = (false, failure);
    }
}
