use anyhow::{Context, Result};
use parking_lot::Mutex;
use redline_setup::Agent;
use tauri::{AppHandle, Manager};

use crate::host::Host;

/// Kept for the app's life: on Linux, what was copied goes away with its owner.
#[derive(Default)]
pub struct Clipboard(Mutex<Option<arboard::Clipboard>>);

pub fn copy(app: &AppHandle, text: String) -> Result<()> {
    let mut kept = app.state::<Clipboard>().inner().0.lock();
    let clipboard = kept.take().map_or_else(arboard::Clipboard::new, Ok);
    clipboard.and_then(|clipboard| kept.insert(clipboard).set_text(text)).context("cannot use the clipboard")
}

/// The config in the form of the agent named, or in the common one.
pub fn copy_config(app: &AppHandle, agent: Option<&str>) -> Result<()> {
    copy(app, Agent::named(agent).config_text(&app.state::<Host>().entry()?))
}
