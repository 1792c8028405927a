//! Lets the user drag a picture from another app onto a reply.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use redline_broker::model::PictureData;
use redline_broker::{MAX_ATTACHMENTS_IN_REPLY, read_attachment};
use tauri::AppHandle;
use tokio::sync::oneshot;

use super::window;

const LOOK_EVERY: Duration = Duration::from_millis(50);

/// A press in another app takes the focus, and may be the start of a drag. Returns whether it ended on the window.
pub(super) async fn is_released_inside(app: &AppHandle) -> bool {
    loop {
        let (reply, answer) = oneshot::channel();
        let own = app.clone();
        let _ = app.run_on_main_thread(move || {
            let _ = reply.send((is_button_down(), window::has_pointer(&own)));
        });
        match answer.await {
            Ok((true, _)) => tokio::time::sleep(LOOK_EVERY).await,
            ended => return ended.is_ok_and(|(_, is_inside)| is_inside),
        }
    }
}

#[cfg(target_os = "macos")]
pub(super) use crate::macos::is_button_down;

#[cfg(target_os = "linux")]
pub(super) fn is_button_down() -> bool {
    use gtk::gdk::prelude::SeatExt;
    use gtk::gdk::{Display, ModifierType};

    let Some(display) = Display::default() else { return false };
    let (pointer, root) =
        (display.default_seat().and_then(|seat| seat.pointer()), display.default_screen().root_window());
    root.zip(pointer)
        .is_some_and(|(root, pointer)| root.device_position(&pointer).3.contains(ModifierType::BUTTON1_MASK))
}

pub async fn read_attachments(files: Vec<PathBuf>) -> Result<Vec<PictureData>> {
    anyhow::ensure!(
        files.len() <= MAX_ATTACHMENTS_IN_REPLY,
        "A reply takes up to {MAX_ATTACHMENTS_IN_REPLY} pictures."
    );
    tokio::task::spawn_blocking(move || files.iter().map(|file| Ok(read_attachment(file)?)).collect()).await?
}
