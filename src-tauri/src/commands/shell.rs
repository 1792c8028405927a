//! Commands about the app itself.

use std::num::NonZeroU16;

use anyhow::anyhow;
use redline_server::settings;
use redline_setup::AGENTS;
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{AppHandle, State, WebviewWindow};
use tokio::sync::oneshot;

use super::Answer;
use crate::clipboard;
use crate::editor::Editor;
use crate::host::{Condition, Host};
use crate::popover::{self, Signal};
use crate::preferences::{self as stored, Preferences};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AgentForm {
    name: &'static str,
    title: &'static str,
}

#[tauri::command]
pub fn subscribe(app: AppHandle, page: Channel<Signal>) {
    popover::page_loaded(&app, page);
}

#[tauri::command]
pub fn ready(app: AppHandle) {
    popover::page_ready(&app);
}

#[tauri::command]
pub fn painted(app: AppHandle) {
    popover::page_painted(&app);
}

#[tauri::command]
pub fn resize(window: WebviewWindow, height: f64) -> Answer {
    Ok(popover::resize(&window, height)?)
}

#[tauri::command]
pub fn hide(app: AppHandle) {
    popover::hide(&app);
}

#[tauri::command]
pub fn quit(app: AppHandle) {
    app.exit(0);
}

#[tauri::command]
pub fn condition(host: State<'_, Host>) -> Condition {
    host.condition()
}

/// A failure shows as the condition.
#[tauri::command]
pub async fn retry(host: State<'_, Host>) -> Answer<bool> {
    Ok(host.start().await.is_ok())
}

#[tauri::command]
pub async fn set_port(host: State<'_, Host>, port: String) -> Answer {
    let port: NonZeroU16 = port.trim().parse().map_err(|_| anyhow!("A port is a number from 1 to 65535."))?;
    Ok(host.set_port(port.get()).await?)
}

#[tauri::command]
pub fn agent_forms() -> Vec<AgentForm> {
    AGENTS.iter().map(|agent| AgentForm { name: agent.name, title: agent.title }).collect()
}

#[tauri::command]
pub async fn copy_config(app: AppHandle, agent: Option<String>) -> Answer {
    Ok(clipboard::copy_config(&app, agent.as_deref())?)
}

#[tauri::command]
pub async fn copy_text(app: AppHandle, text: String) -> Answer {
    Ok(clipboard::copy(&app, text)?)
}

#[tauri::command]
pub async fn choose_folder(app: AppHandle, window: WebviewWindow) -> Option<String> {
    let dialog = async {
        let (reply, answer) = oneshot::channel();
        popover::file_dialog(&window)
            .set_directory(std::env::home_dir().unwrap_or_default())
            .set_title("Choose the app's folder")
            .pick_folder(|folder| drop(reply.send(folder)));
        answer.await
    };
    popover::under_dialog(&app, dialog).await.ok().flatten().map(|folder| folder.to_string())
}

#[tauri::command]
pub async fn preferences(app: AppHandle) -> Answer<Preferences> {
    Ok(Preferences::read(&app)?)
}

#[tauri::command]
pub fn set_editor(host: State<'_, Host>, editor: Editor) -> Answer {
    Ok(stored::set_editor(&host.home, editor)?)
}

#[tauri::command]
pub async fn set_shortcut(app: AppHandle, shortcut: String) -> Answer {
    Ok(crate::shortcut::set(&app, &shortcut)?)
}

#[tauri::command]
pub async fn set_launch_at_login(app: AppHandle, launch: bool) -> Answer {
    Ok(stored::set_launch_at_login(&app, launch)?)
}

#[tauri::command]
pub fn set_notifications(host: State<'_, Host>, wanted: bool) -> Answer {
    Ok(stored::set_notifications(&host.home, wanted)?)
}

#[tauri::command]
pub fn set_pictures(host: State<'_, Host>, wanted: bool) -> Answer {
    Ok(settings::write(&host.home, "pictures", wanted)?)
}
