//! This process's stdin and stdout, as pipes to a client.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::rc::Rc;

use nix::poll::{PollFd, PollFlags, poll};

const MAX_AHEAD_BYTES: usize = 64 << 20;
const CHUNK_BYTES: usize = 64 * 1024;
/// A client that has more to send fills the pipe again within this.
const REFILL_MS: u16 = 20;

/// Stdin. Its end lies behind all that was sent, so a reader that is held up must read ahead to find it.
#[derive(Clone, Default)]
pub struct Input(Rc<RefCell<VecDeque<u8>>>);

impl Input {
    /// Keeps what has arrived for later reads, and returns whether the client has closed stdin.
    pub fn read_ahead(&self) -> bool {
        let (mut ahead, mut chunk) = (self.0.borrow_mut(), vec![0; CHUNK_BYTES]);
        loop {
            let events = wait_for(io::stdin(), PollFlags::POLLIN, REFILL_MS);
            // After a hang-up no more can come than the pipe holds.
            let has_room = ahead.len() < MAX_AHEAD_BYTES || events.contains(PollFlags::POLLHUP);
            if events.is_empty() || !has_room {
                return false;
            }
            match io::stdin().read(&mut chunk) {
                Ok(0) | Err(_) => return true,
                Ok(length) => ahead.extend(&chunk[..length]),
            }
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut ahead = self.0.borrow_mut();
        if !ahead.is_empty() {
            return ahead.read(buffer);
        }
        ahead.shrink_to_fit();
        io::stdin().read(buffer)
    }
}

/// What has happened to `file`. It is empty if the time ran out or a signal came first.
pub fn wait_for(file: impl AsFd, wanted: PollFlags, timeout_ms: u16) -> PollFlags {
    let mut files = [PollFd::new(file.as_fd(), wanted)];
    let _ = poll(&mut files, timeout_ms);
    files[0].revents().unwrap_or(PollFlags::empty())
}

/// `io::stdout` would write each line by itself.
pub fn unbuffered_stdout() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// The client sees the end of the stream once each [`unbuffered_stdout`] is dropped too.
pub fn close_stdout() -> io::Result<()> {
    Ok(nix::unistd::dup2_stdout(File::create("/dev/null")?)?)
}
