//! The global shortcut that shows and hides the window.

use anyhow::{Context, Result};
use redline_server::settings;
use tauri::{AppHandle, Manager};
use tauri_plugin_global_shortcut::{GlobalShortcutExt, ShortcutState};

use crate::host::Host;
use crate::{popover, preferences};

pub fn register_stored(app: &AppHandle) -> Result<()> {
    register(app, &preferences::shortcut(&app.state::<Host>().home)?)
}

/// The old shortcut stays if the new one cannot be had.
pub fn set(app: &AppHandle, shortcut: &str) -> Result<()> {
    app.global_shortcut().unregister_all()?;
    register(app, shortcut).inspect_err(|_| drop(register_stored(app)))?;
    Ok(settings::write(&app.state::<Host>().home, "shortcut", shortcut)?)
}

fn register(app: &AppHandle, shortcut: &str) -> Result<()> {
    if shortcut.is_empty() {
        return Ok(());
    }
    let registered = app.global_shortcut().on_shortcut(shortcut, |app, _, event| {
        if event.state == ShortcutState::Pressed {
            popover::toggle(app);
        }
    });
    registered.ok().context("That shortcut is taken or cannot be used. Choose another.")
}
