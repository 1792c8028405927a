//! A `wrap`'s connection to one host. Each request that it takes gets one answer, from the host or from here.

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use super::STDERR_MARK;
use crate::client_lines::id_in_use;
use crate::lines::{Lines, MAX_LINE_MIB, Piece};
use crate::lock::lock;
use crate::message::{INTERNAL_ERROR, Id, Message, error_line};
use crate::wrap::traffic::MAX_OPEN;

const ENDED: &str = "The shared server ended before it answered, or this client fell too far behind in reading. \
    The request may have been carried out. The next one starts the server again.";

const GIVEN_UP: &str = "Stdin has closed, and the shared server has not answered in time, so the request is \
    cancelled. Keep stdin open until the answer comes.";

pub struct Link {
    stream: UnixStream,
    /// Each open request's id as the client wrote it. `None` once the host has gone.
    open: Mutex<Option<HashMap<Id, String>>>,
    has_given_up: AtomicBool,
}

impl Link {
    /// `pass_on` gets every line for the client, and is dropped after the last.
    pub fn open(stream: UnixStream, pass_on: impl Fn(&[u8], &Message<'_>) + Send + 'static) -> Arc<Self> {
        let open = Mutex::new(Some(HashMap::new()));
        let link = Arc::new(Self { stream, open, has_given_up: AtomicBool::new(false) });
        let reader = Arc::clone(&link);
        thread::spawn(move || {
            reader.read(&pass_on);
            reader.close();
            let unanswered = lock(&reader.open).take().unwrap_or_default();
            let sentence = if reader.has_given_up.load(Ordering::SeqCst) { GIVEN_UP } else { ENDED };
            for id in unanswered.values() {
                let answer = error_line(Some(id), INTERNAL_ERROR, sentence);
                Message::parse(answer.as_bytes()).inspect(|message| pass_on(answer.as_bytes(), message));
            }
        });
        link
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.open).is_none()
    }

    /// Call it before the request is sent. An error is the request's answer.
    pub fn expect_answer(&self, id: Id, written_id: &str) -> Result<(), String> {
        let mut open = lock(&self.open);
        let open = open.as_mut().ok_or_else(|| error_line(Some(written_id), INTERNAL_ERROR, ENDED))?;
        if open.contains_key(&id) {
            return Err(id_in_use(written_id));
        }
        if open.len() >= MAX_OPEN {
            let sentence = format!("{MAX_OPEN} requests are open already. Wait for their answers.");
            return Err(error_line(Some(written_id), INTERNAL_ERROR, &sentence));
        }
        open.insert(id, written_id.to_owned());
        Ok(())
    }

    /// Returns whether the request was open.
    pub fn forget(&self, id: &Id) -> bool {
        lock(&self.open).as_mut().is_some_and(|open| open.remove(id).is_some())
    }

    pub fn send(&self, line: &[u8]) {
        if (&self.stream).write_all(line).is_err() {
            self.close();
        }
    }

    pub fn give_up(&self) {
        self.has_given_up.store(true, Ordering::SeqCst);
        self.close();
    }

    /// What is open then fails.
    fn close(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    fn read(&self, pass_on: impl Fn(&[u8], &Message<'_>)) {
        // A line grows a little on its way through the host. One that is killed may leave half of one.
        let mut lines = Lines::up_to(MAX_LINE_MIB + 1, &self.stream);
        while let Some(Piece::Line(line @ [.., b'\n'])) = lines.next() {
            if let [STDERR_MARK, text @ ..] = line {
                let _ = io::stderr().write_all(text);
            } else if let Some(message) = Message::parse(line)
                && (message.method.is_some() || message.id().is_some_and(|id| self.forget(&id)))
            {
                pass_on(line, &message);
            }
        }
    }
}
