//! The hint for a server that holds the handshake or its tool list, as Xcode does until the user approves.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::message::{DISCOVER, INITIALIZE, LIST_TOOLS};
use crate::warn;

pub const STALL_TIMEOUT: Duration = Duration::from_secs(10);

/// The requests that a client makes before it can use a server.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Handshake,
    ToolList,
}

impl Opening {
    pub fn of(method: &str) -> Option<Self> {
        match method {
            INITIALIZE | DISCOVER => Some(Self::Handshake),
            LIST_TOOLS => Some(Self::ToolList),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Stalls {
    /// Dropping a sender takes its hint back.
    unanswered: Vec<(Opening, Sender<()>)>,
    is_hint_shown: Arc<AtomicBool>,
}

impl Stalls {
    /// A client that gives up and asks again does not restart the wait.
    pub fn watch(&mut self, opening: Opening, server: &str, is_id_a_string: bool) {
        if self.unanswered.iter().any(|(earlier, _)| *earlier == opening) {
            return;
        }
        let mut hint = format!(
            "{server} has not answered {} in {} s. If it is Xcode, it may be waiting for your approval: \
             open a project, and allow the connection there.",
            if opening == Opening::Handshake { "the handshake" } else { LIST_TOOLS },
            STALL_TIMEOUT.as_secs()
        );
        if is_id_a_string {
            hint += " This client sends string ids, which Xcode cannot read; try `wrap --integer-ids`.";
        }
        let ((alive, dropped), is_shown) = (mpsc::channel(), Arc::clone(&self.is_hint_shown));
        thread::spawn(move || {
            let is_late = dropped.recv_timeout(STALL_TIMEOUT) == Err(RecvTimeoutError::Timeout);
            if is_late && !is_shown.swap(true, Ordering::Relaxed) {
                warn(hint);
            }
        });
        self.unanswered.push((opening, alive));
    }

    pub fn answered(&mut self, opening: Opening) {
        self.unanswered.retain(|(earlier, _)| *earlier != opening);
        self.is_hint_shown.store(false, Ordering::Relaxed);
    }
}
