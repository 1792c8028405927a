//! The hint for a handshake that gets no answer.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::message::Id;
use crate::warn;

const PATIENCE: Duration = Duration::from_secs(10);

/// Dropping it takes the hint back.
pub struct Stall {
    pub id: Id,
    _alive: Sender<()>,
}

impl Stall {
    pub fn watch(id: Id, server: &str, is_sent_as_string: bool) -> Self {
        let mut hint = format!(
            "{server} has not answered the handshake in {} s. If it is Xcode, it may be waiting for your approval: \
             open a project, and allow the connection there.",
            PATIENCE.as_secs()
        );
        if is_sent_as_string {
            hint += " This client sends string ids, which Xcode cannot read; try `wrap --integer-ids`.";
        }
        let (alive, dropped) = mpsc::channel();
        thread::spawn(move || {
            if dropped.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                warn(hint);
            }
        });
        Self { id, _alive: alive }
    }
}
