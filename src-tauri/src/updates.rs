//! Keeps the tray and the window in step with the broker.

use std::time::Duration;

use tauri::{AppHandle, Manager};

use crate::host::Host;
use crate::popover::{self, Signal};
use crate::tray::{self, Look};

/// Merges a burst of events into one redraw.
const PAUSE: Duration = Duration::from_millis(50);
/// Figures that move faster cannot be read.
const CALLS_PAUSE: Duration = Duration::from_millis(500);

pub async fn follow(app: AppHandle) {
    let mut states = app.state::<Host>().subscribe();
    let mut drawn = None;
    loop {
        let (condition, broker) = states.borrow_and_update().clone();
        // Subscribed before reading, so that no change falls between the two.
        let events = broker.as_ref().map(|broker| broker.subscribe());
        let overview = async { broker?.review().overview().await.ok() }.await;
        let look = Look::of(&condition, overview.as_ref());
        if drawn.as_ref() != Some(&look) {
            tray::draw(&app, &look, drawn.as_ref());
            drawn = Some(look);
        }
        popover::tell_if_shown(&app, Signal::Changed);
        tokio::select! {
            _ = states.changed() => {}
            Some(_) = async { Some(events?.recv().await) } => tokio::time::sleep(PAUSE).await,
        }
    }
}

pub async fn follow_calls(app: AppHandle) -> Option<()> {
    let mut calls = app.state::<Host>().started().await?.calls().subscribe();
    loop {
        calls.changed().await.ok()?;
        popover::tell_if_shown(&app, Signal::Called);
        tokio::time::sleep(CALLS_PAUSE).await;
    }
}
