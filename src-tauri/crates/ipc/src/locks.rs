//! Who runs the broker, and whose turn it is to start one.

use std::fs::{self, File};
use std::io;

use serde::{Deserialize, Serialize};

use crate::Home;

/// What the latest broker wrote in its lock file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Holder {
    pub pid: u32,
    /// Its `REDLINE_PORT`. Agents drop that variable, and a broker that one restarts must not move.
    pub port: Option<String>,
}

impl Holder {
    pub fn read(home: &Home) -> Option<Self> {
        serde_json::from_str(&fs::read_to_string(home.lock()).ok()?).ok()
    }
}

/// Whether a broker runs. Asking takes the lock for an instant, which would turn away one that is starting.
pub fn is_held(home: &Home) -> bool {
    File::open(home.lock()).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

/// Waits for the turn to start a broker, which lasts until the file is dropped.
pub fn launch_turn(home: &Home) -> io::Result<File> {
    let file = File::create(home.launch_lock())?;
    file.lock().map(|()| file)
}
