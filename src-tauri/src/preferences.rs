//! The app's own settings: the editor, the global shortcut, notifications and launch at login.

use std::time::Duration;

use anyhow::{Context, Result};
use redline_broker::json;
use redline_ipc::Home;
use redline_server::settings;
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Manager};
use tauri_plugin_autostart::ManagerExt;
use tauri_plugin_global_shortcut::GlobalShortcutExt;

use crate::editor::Editor;
use crate::host::{Host, lasting_path};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preferences {
    pub editor: Editor,
    /// Empty for none.
    shortcut: String,
    /// False when another program has it.
    shortcut_works: bool,
    launch_at_login: bool,
    notifications: bool,
    pictures: bool,
    /// `REDLINE_PORT` outranks the stored port at the next start.
    port_is_overridden: bool,
}

#[derive(Deserialize)]
struct Stored {
    editor: Option<Editor>,
    #[serde(default = "default_shortcut")]
    shortcut: String,
    #[serde(default)]
    welcomed: bool,
    notifications: Option<bool>,
    free_window_after: Option<u32>,
}

fn default_shortcut() -> String {
    "Control+Alt+R".to_owned()
}

impl Preferences {
    pub fn read(app: &AppHandle) -> Result<Self> {
        let stored: Stored = settings::read(&app.state::<Host>().home)?;
        let shortcut = stored.shortcut;
        Ok(Self {
            editor: stored.editor.unwrap_or_else(Editor::installed),
            shortcut_works: shortcut.is_empty() || app.global_shortcut().is_registered(shortcut.as_str()),
            shortcut,
            launch_at_login: app.autolaunch().is_enabled().unwrap_or_default(),
            notifications: wants_notifications(&app.state::<Host>().home),
            pictures: settings::takes_pictures(&app.state::<Host>().home)?,
            port_is_overridden: std::env::var("REDLINE_PORT").is_ok_and(|port| !port.trim().is_empty()),
        })
    }

    /// True once for each home folder.
    pub fn take_first_run(home: &Home) -> bool {
        let is_first = !settings::read::<Stored>(home).is_ok_and(|stored| stored.welcomed);
        if is_first && let Err(error) = settings::write(home, "welcomed", true) {
            tracing::warn!(%error, "the first run is not noted");
        }
        is_first
    }
}

pub fn set_editor(home: &Home, editor: Editor) -> Result<()> {
    Ok(settings::write(home, "editor", json::to_value(&editor).as_str().unwrap_or_default())?)
}

pub fn wants_notifications(home: &Home) -> bool {
    settings::read::<Stored>(home).ok().and_then(|stored| stored.notifications).unwrap_or(true)
}

/// How long a hidden window keeps its web view.
pub fn window_lifetime(home: &Home) -> Duration {
    let seconds = settings::read::<Stored>(home).ok().and_then(|stored| stored.free_window_after);
    Duration::from_secs(seconds.unwrap_or(600).into())
}

pub fn set_notifications(home: &Home, wanted: bool) -> Result<()> {
    Ok(settings::write(home, "notifications", wanted)?)
}

pub fn shortcut(home: &Home) -> Result<String> {
    Ok(settings::read::<Stored>(home)?.shortcut)
}

pub fn set_launch_at_login(app: &AppHandle, launch: bool) -> Result<()> {
    if !launch {
        return Ok(app.autolaunch().disable()?);
    }
    // The login item holds the path.
    lasting_path()?;
    app.autolaunch().enable().context("cannot add the login item")
}
