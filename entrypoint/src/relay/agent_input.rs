//! Reads the agent's lines as fast as they are answered, and ends the process after the last.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use nix::poll::PollFlags;
use redline_ipc::MAX_REQUEST_MIB;

use super::Event;
use super::inbox::Inbox;
use crate::client_lines::client_lines;
use crate::stdio::{Input, wait_for};

/// More wait in the agent's pipe, so that one which reads no answers cannot pile them up.
/// Watches do not count: they may last minutes, and their cancellations must get through.
const PLACES: usize = 256;
/// With no place free for this long, the agent may have closed stdin behind the lines that wait.
const PLACE_TIMEOUT: Duration = Duration::from_secs(2);
/// Once stdin has closed, an agent that reads nothing for this long gets no more answers.
const UNREAD_TIMEOUT_MS: u16 = 800;
const END_TIMEOUT: Duration = Duration::from_secs(4);
const PAUSE: Duration = Duration::from_millis(100);

/// Each line that the relay has in hand takes a place, until it is answered or passed on.
pub struct Places {
    freed: Sender<()>,
    taken: usize,
}

impl Places {
    pub fn read_agent(inbox: Inbox) -> Self {
        let (freed, free) = mpsc::channel();
        thread::spawn(move || read(&inbox, &free));
        let mut places = Self { freed, taken: PLACES };
        places.free_all_but(0);
        places
    }

    pub fn note_line(&mut self) {
        self.taken += 1;
    }

    pub fn free_all_but(&mut self, unanswered: usize) {
        while self.taken > unanswered {
            self.taken -= 1;
            let _ = self.freed.send(());
        }
    }
}

fn read(inbox: &Inbox, free: &Receiver<()>) {
    let (input, mut is_closed) = (Input::default(), false);
    for line in client_lines(input.clone(), MAX_REQUEST_MIB) {
        while !is_closed && free.recv_timeout(PLACE_TIMEOUT) == Err(RecvTimeoutError::Timeout) {
            is_closed = input.read_ahead();
        }
        inbox.send(Event::FromAgent(line));
    }
    inbox.send(Event::AgentClosed);
    // The relay may be stuck in a write that nobody reads. One to a frozen broker times out by itself.
    let deadline = Instant::now() + END_TIMEOUT;
    while Instant::now() < deadline
        && !wait_for(io::stdout(), PollFlags::POLLOUT, UNREAD_TIMEOUT_MS).is_empty()
    {
        thread::sleep(PAUSE);
    }
    process::exit(0);
}
