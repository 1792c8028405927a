//! Tells a running broker of each call, from a thread of its own. With no broker, a record is dropped.

use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use redline_ipc::{CallRecord, Greeting, Home};

/// What may wait for a frozen broker.
const MAX_WAITING: usize = 10_000;
/// Gathers a burst into one write, so that no call has to wake the thread.
const PAUSE: Duration = Duration::from_millis(1);
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Recorder {
    queue: Sender<CallRecord>,
    /// Counted here, because a bounded channel takes all its memory at the start.
    waiting: Arc<AtomicUsize>,
    ended: Receiver<()>,
}

impl Recorder {
    pub fn start(home: Home) -> Self {
        let ((queue, records), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        let waiting = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&waiting);
        thread::spawn(move || {
            deliver(&home, &records, &counter);
            drop(alive);
        });
        Self { queue, waiting, ended }
    }

    pub fn record(&self, call: CallRecord) {
        if self.waiting.load(Ordering::Relaxed) < MAX_WAITING {
            self.waiting.fetch_add(1, Ordering::Relaxed);
            let _ = self.queue.send(call);
        }
    }

    pub fn flush(self) {
        drop(self.queue);
        let _ = self.ended.recv_timeout(FLUSH_TIMEOUT);
    }
}

fn deliver(home: &Home, records: &Receiver<CallRecord>, waiting: &AtomicUsize) {
    let mut broker: Option<UnixStream> = None;
    while let Ok(first) = records.recv() {
        let mut lines = Vec::new();
        for call in [first].into_iter().chain(records.try_iter()).take(MAX_WAITING) {
            waiting.fetch_sub(1, Ordering::Relaxed);
            let _ = serde_json::to_writer(&mut lines, &call);
            lines.push(b'\n');
        }
        let send = |mut stream: UnixStream| stream.write_all(&lines).ok().map(|()| stream);
        // The connection may be to a broker that has since been replaced.
        broker = broker.and_then(send).or_else(|| send(redline_ipc::connect(home, &Greeting::Calls).ok()?));
        thread::sleep(PAUSE);
    }
    // The broker closes when it has counted them all.
    if let Some(mut stream) = broker {
        let _ = stream.shutdown(Shutdown::Write).and_then(|()| io::copy(&mut stream, &mut io::sink()));
    }
}
