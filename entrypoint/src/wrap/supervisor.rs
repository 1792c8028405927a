//! Waits for the server to end, and ends one that will not.

use std::io::{self, Read};
use std::os::unix::process::parent_id;
use std::process::ExitStatus;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

use super::group::Group;
use super::lock;

pub const FORWARDED: [Signal; 6] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2];
/// From a request to stop until SIGKILL.
const STOP_PATIENCE: Duration = Duration::from_secs(3);
/// How long a server with nothing to answer may stay silent once its input has closed.
const IDLE_PATIENCE: Duration = Duration::from_secs(5);
const STEP: Duration = Duration::from_millis(200);

pub enum Event {
    Signal(Signal),
    InputClosed,
    /// An error means that the client no longer reads.
    OutputEnded(io::Result<()>),
    Exited(io::Result<ExitStatus>),
}

/// Since when the server's output has been waited for. A client that reads slowly does not count.
#[derive(Clone, Default)]
pub struct Silence(Arc<Mutex<Option<Instant>>>);

impl Silence {
    pub fn of<R: Read>(&self, output: R) -> impl Read + use<R> {
        Timed(output, self.clone())
    }

    fn exceeds(&self, limit: Duration) -> bool {
        lock(&self.0).is_some_and(|since| since.elapsed() >= limit)
    }
}

struct Timed<R>(R, Silence);

impl<R: Read> Read for Timed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(output, Silence(since)) = self;
        *lock(since) = Some(Instant::now());
        let length = output.read(buffer)?;
        lock(since).take_if(|_| length > 0);
        Ok(length)
    }
}

pub struct Supervisor {
    group: Group,
    silence: Silence,
    client: u32,
    input_closed: Option<Instant>,
    has_output_ended: bool,
    kill_at: Option<Instant>,
    status: Option<io::Result<ExitStatus>>,
}

impl Supervisor {
    pub fn new(group: Group, silence: Silence) -> Self {
        let (input_closed, has_output_ended, kill_at, status) = Default::default();
        Self { group, silence, client: parent_id(), input_closed, has_output_ended, kill_at, status }
    }

    /// Returns once the server has ended and its last answers are passed on.
    pub fn wait(
        mut self,
        events: &Receiver<Event>,
        owes_answers: impl Fn() -> bool,
    ) -> io::Result<ExitStatus> {
        let status = loop {
            let is_ending = self.kill_at.or(self.input_closed).is_some();
            self.take(events, if is_ending { STEP } else { Duration::MAX });
            if let Some(status) = self.status.take() {
                break status;
            }
            let is_idle = self.input_closed.is_some_and(|since| since.elapsed() >= IDLE_PATIENCE)
                && self.silence.exceeds(IDLE_PATIENCE);
            if self.is_out_of_time() {
                self.group.signal(SIGKILL);
            } else if is_idle && self.kill_at.is_none() && (!owes_answers() || parent_id() != self.client) {
                self.stop(SIGTERM);
            }
        };
        // A process that the server left behind may hold its output open.
        let mut is_group_killed = false;
        while !self.has_output_ended {
            if !self.take(events, STEP) {
                if is_group_killed && (self.silence.exceeds(STEP) || self.is_out_of_time()) {
                    break;
                }
                self.group.signal(SIGKILL);
                is_group_killed = true;
            }
        }
        status
    }

    /// Returns whether an event came in time.
    fn take(&mut self, events: &Receiver<Event>, patience: Duration) -> bool {
        let Ok(event) = events.recv_timeout(patience) else { return false };
        match event {
            Event::Signal(signal @ (SIGUSR1 | SIGUSR2)) => self.group.signal(signal),
            Event::Signal(signal) => self.stop(signal),
            Event::InputClosed => self.input_closed = Some(Instant::now()),
            Event::OutputEnded(delivered) => {
                self.has_output_ended = true;
                delivered.unwrap_or_else(|_| self.stop(SIGTERM));
            }
            Event::Exited(status) => self.status = Some(status),
        }
        true
    }

    fn stop(&mut self, signal: Signal) {
        self.group.signal(signal);
        self.kill_at.get_or_insert(Instant::now() + STOP_PATIENCE);
    }

    fn is_out_of_time(&self) -> bool {
        self.kill_at.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
