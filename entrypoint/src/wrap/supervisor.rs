//! Waits for the server to end, and ends one that will not.

use std::io::{self, Read};
use std::os::unix::process::parent_id;
use std::process::ExitStatus;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

use super::group::Group;
use crate::lock::lock;

pub const FORWARDED: [Signal; 6] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2];
/// From a request to stop until SIGKILL.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);
/// Once stdin has closed, how long a server may stay silent that has nothing to answer, or nobody to.
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// The same for one that does not read its requests. It may still be starting.
const UNREAD_TIMEOUT: Duration = Duration::from_secs(10);
/// How long any may go without reading or answering, whatever else it or the client does.
const LAST_TIMEOUT: Duration = Duration::from_secs(30);
const STEP: Duration = Duration::from_millis(200);

pub enum Event {
    Signal(Signal),
    InputClosed,
    /// An error means that the client no longer reads.
    OutputEnded(io::Result<()>),
    Exited(io::Result<ExitStatus>),
}

/// What the server has yet to do.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Backlog {
    pub open_requests: usize,
    pub unread_bytes: u64,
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
    backlog: Backlog,
    /// Since stdin has closed, or since the backlog last changed after that.
    waiting_since: Option<Instant>,
    has_output_ended: bool,
    kill_at: Option<Instant>,
    status: Option<io::Result<ExitStatus>>,
}

impl Supervisor {
    pub fn new(group: Group, silence: Silence) -> Self {
        let (backlog, waiting_since, has_output_ended, kill_at, status) = Default::default();
        let client = parent_id();
        Self { group, silence, client, backlog, waiting_since, has_output_ended, kill_at, status }
    }

    /// Returns once the server has ended and its last answers are passed on.
    pub fn wait(mut self, events: &Receiver<Event>, backlog: impl Fn() -> Backlog) -> io::Result<ExitStatus> {
        let status = loop {
            let is_ending = self.kill_at.or(self.waiting_since).is_some();
            self.take(events, if is_ending { STEP } else { Duration::MAX });
            if let Some(status) = self.status.take() {
                break status;
            }
            if self.is_out_of_time() {
                self.group.signal(SIGKILL);
            } else if self.kill_at.is_none() && self.has_waited_enough(backlog()) {
                self.stop(SIGTERM);
            }
        };
        // A process that the server left behind may hold its output open.
        let mut is_group_killed = false;
        while !self.has_output_ended {
            if !self.take(events, STEP) {
                let is_over = self.is_out_of_time() || self.has_waited_enough(backlog());
                if is_group_killed && (self.silence.exceeds(STEP) || is_over) {
                    break;
                }
                self.group.signal(SIGKILL);
                is_group_killed = true;
            }
        }
        status
    }

    fn has_waited_enough(&mut self, backlog: Backlog) -> bool {
        let Some(since) = &mut self.waiting_since else { return false };
        if std::mem::replace(&mut self.backlog, backlog) != backlog {
            *since = Instant::now();
        }
        let is_idle = backlog.open_requests == 0 || self.has_output_ended || parent_id() != self.client;
        let limit = match backlog.unread_bytes {
            _ if is_idle => IDLE_TIMEOUT,
            0 => LAST_TIMEOUT,
            _ => UNREAD_TIMEOUT,
        };
        since.elapsed() >= if self.silence.exceeds(limit) { limit } else { LAST_TIMEOUT }
    }

    /// Returns whether an event came in time.
    fn take(&mut self, events: &Receiver<Event>, timeout: Duration) -> bool {
        let Ok(event) = events.recv_timeout(timeout) else { return false };
        match event {
            Event::Signal(signal @ (SIGUSR1 | SIGUSR2)) => self.group.signal(signal),
            Event::Signal(signal) => self.stop(signal),
            Event::InputClosed => self.waiting_since = self.waiting_since.or(Some(Instant::now())),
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
        self.kill_at.get_or_insert(Instant::now() + STOP_TIMEOUT);
    }

    fn is_out_of_time(&self) -> bool {
        self.kill_at.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
