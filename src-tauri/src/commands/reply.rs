//! Commands for writing a reply.

use anyhow::anyhow;
use parking_lot::Mutex;
use redline_broker::model::PictureData;
use serde_json::Value;
use tauri::ipc::{InvokeBody, Request};
use tauri::{AppHandle, State, WebviewWindow};
use tokio::sync::oneshot;

use super::Answer;
use crate::host::Host;
use crate::popover;

/// The page's unsent replies, which outlast its web view.
#[derive(Default)]
pub struct Drafts(Mutex<Value>);

#[tauri::command]
pub async fn reply(
    host: State<'_, Host>,
    id: String,
    message: String,
    attachments: Vec<PictureData>,
) -> Answer {
    let broker = host.broker()?;
    let outcome = broker.queue().reply_with(&broker.user(), id, message, attachments).await?;
    super::review::changed_by(outcome).map(drop)
}

/// The body is a pasted file.
#[tauri::command]
pub async fn scale_attachment(request: Request<'_>) -> Answer<PictureData> {
    let InvokeBody::Raw(file) = request.body() else {
        return Err(anyhow!("The pasted file did not arrive.").into());
    };
    Ok(redline_broker::scale_attachment("What you pasted".to_owned(), file.clone()).await?)
}

#[tauri::command]
pub async fn choose_attachments(app: AppHandle, window: WebviewWindow) -> Answer<Vec<PictureData>> {
    let dialog = async {
        let (reply, answer) = oneshot::channel();
        popover::file_dialog(&window)
            .set_title("Choose a picture to attach")
            .add_filter("PNG, JPEG or WebP", &["png", "jpg", "jpeg", "webp", "PNG", "JPG", "JPEG", "WEBP"])
            .pick_files(|files| drop(reply.send(files)));
        answer.await
    };
    let chosen = popover::under_dialog(&app, dialog).await.ok().flatten().unwrap_or_default();
    Ok(popover::read_attachments(chosen.into_iter().filter_map(|file| file.into_path().ok()).collect())
        .await?)
}

#[tauri::command]
pub fn set_takes_drops(app: AppHandle, wanted: bool) {
    popover::set_takes_drops(&app, wanted);
}

#[tauri::command]
pub fn keep_drafts(kept: State<'_, Drafts>, drafts: Value) {
    *kept.0.lock() = drafts;
}

#[tauri::command]
pub fn drafts(kept: State<'_, Drafts>) -> Value {
    kept.0.lock().clone()
}
