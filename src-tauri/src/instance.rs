//! One app for each home folder. Tauri's plugin allows one for each user, and on Linux needs a session bus.

use std::fs::{self, File, TryLockError};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use redline_ipc::Home;

/// The app that holds the lock may not have opened its socket yet.
const KNOCKS: u32 = 40;
const KNOCK_PAUSE: Duration = Duration::from_millis(50);

pub enum Claim {
    First(Instance),
    Taken,
}

pub struct Instance {
    _lock: File,
    door: UnixListener,
}

pub fn claim(home: &Home) -> Result<Claim> {
    home.create()?;
    let cannot_write = || format!("cannot write in {}; check that it is your folder", home.path().display());
    let lock = File::create(home.path().join("app.lock")).with_context(cannot_write)?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => return Ok(Claim::Taken),
        locked => locked.with_context(cannot_write)?,
    }
    let _ = fs::remove_file(door(home));
    Ok(Claim::First(Instance {
        _lock: lock,
        door: UnixListener::bind(door(home)).with_context(cannot_write)?,
    }))
}

/// Asks the running app to show its window. Connecting is the whole message.
pub fn knock(home: &Home) -> Result<()> {
    for _ in 0..KNOCKS {
        if UnixStream::connect(door(home)).is_ok() {
            return Ok(());
        }
        thread::sleep(KNOCK_PAUSE);
    }
    bail!("Redline is running but does not answer; quit it and open it again")
}

impl Instance {
    pub fn on_knock(&self, answer: impl Fn() + Send + 'static) -> Result<()> {
        let door = self.door.try_clone()?;
        thread::spawn(move || {
            for knock in door.incoming() {
                knock.map_or_else(|_| thread::sleep(KNOCK_PAUSE), |_| answer());
            }
        });
        Ok(())
    }
}

fn door(home: &Home) -> PathBuf {
    home.path().join("app.sock")
}
