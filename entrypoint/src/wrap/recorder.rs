//! Tells a running broker of each call, from a thread of its own. With no broker, a record is dropped.

use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use redline_ipc::{CallRecord, Greeting, Home};

/// What may wait for a frozen broker.
const MAX_WAITING: usize = 10_000;
/// Gathers a burst into one write, so that no call has to wake the thread.
const PAUSE: Duration = Duration::from_millis(1);
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Recorder {
    /// Boxed, because the queue takes all its room at the start.
    queue: SyncSender<Box<CallRecord>>,
    ended: Receiver<()>,
}

impl Recorder {
    pub fn start(home: Home) -> Self {
        let ((queue, records), (alive, ended)) = (mpsc::sync_channel(MAX_WAITING), mpsc::channel());
        thread::spawn(move || {
            deliver(&home, &records);
            drop(alive);
        });
        Self { queue, ended }
    }

    pub fn record(&self, call: CallRecord) {
        let _ = self.queue.try_send(call.into());
    }

    pub fn flush(self) {
        drop(self.queue);
        let _ = self.ended.recv_timeout(FLUSH_TIMEOUT);
    }
}

fn deliver(home: &Home, records: &Receiver<Box<CallRecord>>) {
    let mut broker: Option<UnixStream> = None;
    while let Ok(first) = records.recv() {
        let mut lines = Vec::new();
        for call in [first].into_iter().chain(records.try_iter()).take(MAX_WAITING) {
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
