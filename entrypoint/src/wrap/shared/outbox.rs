//! Lines that wait for one reader, so that a reader which stalls holds up nobody else.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

pub const MAX_WAITING_BYTES: usize = 64 << 20;

pub struct Outbox {
    lines: Sender<Vec<u8>>,
    waiting_bytes: Arc<AtomicUsize>,
    ended: Receiver<()>,
}

impl Outbox {
    /// `finish` is called when nothing more will be written.
    pub fn start<W: Write + Send + 'static>(mut to: W, finish: fn(W)) -> Self {
        let ((lines, waiting), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        let waiting_bytes = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&waiting_bytes);
        thread::spawn(move || {
            let _ = write_all(&waiting, &counter, BufWriter::new(&mut to));
            finish(to);
            drop(alive);
        });
        Self { lines, waiting_bytes, ended }
    }

    pub fn send(&self, line: impl Into<Vec<u8>>) {
        let line = line.into();
        self.waiting_bytes.fetch_add(line.len(), Ordering::Relaxed);
        let _ = self.lines.send(line);
    }

    pub fn is_full(&self) -> bool {
        self.waiting_bytes.load(Ordering::Relaxed) > MAX_WAITING_BYTES
    }

    /// What it returns is disconnected once the last line is written.
    pub fn close(self) -> Receiver<()> {
        self.ended
    }
}

fn write_all(lines: &Receiver<Vec<u8>>, waiting_bytes: &AtomicUsize, mut to: impl Write) -> io::Result<()> {
    for first in lines {
        for line in [first].into_iter().chain(lines.try_iter()) {
            waiting_bytes.fetch_sub(line.len(), Ordering::Relaxed);
            to.write_all(&line)?;
        }
        to.flush()?;
    }
    Ok(())
}
