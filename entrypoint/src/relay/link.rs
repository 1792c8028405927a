//! One connection to a broker.

use std::cell::Cell;
use std::io::{self, ErrorKind, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Duration;

use super::Event;
use super::inbox::Inbox;
use crate::lines::{Lines, Piece};

/// A broker that takes nothing for this long is frozen.
const WRITE_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Link {
    /// Tells its events from the late ones of an earlier connection.
    pub number: u64,
    /// The relay has closed it, because the broker took nothing.
    pub has_timed_out: Cell<bool>,
    stream: UnixStream,
}

impl Link {
    pub fn open(stream: UnixStream, number: u64, inbox: Inbox) -> io::Result<Self> {
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        let mut lines = Lines::new(stream.try_clone()?);
        thread::spawn(move || {
            // A broker that is killed may leave half a line.
            while let Some(Piece::Line(line @ [.., b'\n'])) = lines.next() {
                inbox.send(Event::FromBroker(number, line.to_vec()));
            }
            inbox.send(Event::BrokerClosed(number))
        });
        Ok(Self { number, has_timed_out: Cell::new(false), stream })
    }

    /// A failure shows as [`Event::BrokerClosed`].
    pub fn send(&self, bytes: &[u8]) {
        if let Err(error) = (&self.stream).write_all(bytes) {
            self.has_timed_out.update(|earlier| earlier || error.kind() == ErrorKind::WouldBlock);
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }

    /// The broker then gives the answers that are ready, and closes.
    pub fn finish(&self) {
        let _ = self.stream.shutdown(Shutdown::Write);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}
