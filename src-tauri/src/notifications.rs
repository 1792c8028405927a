//! Tells the user of what needs them, with one notification for a burst.

use std::time::Duration;

use notify_rust::Notification;
use redline_broker::model::{Row, RowState};
use redline_broker::text::{count, inline};
use redline_broker::{AnnotationId, Event};
use redline_ipc::Home;
use tauri::{AppHandle, Manager};
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;
use tokio::time::{Instant, timeout_at};

use crate::host::Host;
use crate::preferences::wants_notifications;

/// The quiet that ends a burst. It also gives an agent a moment to mend what it missed.
const QUIET: Duration = Duration::from_millis(1500);
const LONGEST_BURST: Duration = Duration::from_secs(8);
const LINES: usize = 3;
const LINE_CHARS: usize = 140;

pub async fn follow(app: AppHandle) -> Option<()> {
    let host = app.state::<Host>();
    let broker = host.started().await?;
    let mut events = broker.subscribe();
    // Without this, macOS shows them as Finder's.
    #[cfg(target_os = "macos")]
    if let Err(error) = notify_rust::set_application(&app.config().identifier) {
        tracing::warn!(%error, "macOS knows no Redline.app, so notifications carry another app's name");
    }
    loop {
        let mut ids = vec![next(&mut events, &host.home).await?];
        let latest = Instant::now() + LONGEST_BURST;
        while let Ok(id) = timeout_at(latest.min(Instant::now() + QUIET), next(&mut events, &host.home)).await
        {
            ids.extend(id.filter(|id| !ids.contains(id)));
        }
        let rows = broker.review().rows(ids).await.unwrap_or_default();
        if let Some((title, body)) = words(rows) {
            tokio::task::spawn_blocking(move || show(&title, &body));
        }
    }
}

async fn next(events: &mut Receiver<Event>, home: &Home) -> Option<AnnotationId> {
    loop {
        match events.recv().await {
            Ok(Event::NeedsUser(id)) if wants_notifications(home) => return Some(id),
            Err(RecvError::Closed) => return None,
            _ => {}
        }
    }
}

/// The title and the body. `None` if all of them have been answered or mended since.
fn words(mut rows: Vec<Row>) -> Option<(String, String)> {
    rows.retain(|row| row.needs_you && row.state != RowState::Checking);
    rows.sort_by_key(|row| row.state);
    let (first, last) = (rows.first()?, rows.last()?);
    let (agent, edits) = (first.agent.as_deref().unwrap_or("Your agent"), count(rows.len(), "edit", "edits"));
    let title = match (first.state, last.state) {
        (RowState::Question, RowState::Question) if rows.len() == 1 => "Your agent has a question".to_owned(),
        (RowState::Question, RowState::Question) => format!("Your agent has {} questions", rows.len()),
        (RowState::Failed | RowState::Partial, RowState::Failed | RowState::Partial) => {
            format!("The page does not show {edits} as asked")
        }
        (RowState::Unchanged, RowState::Unchanged) => format!("{agent} changed nothing for {edits}"),
        (RowState::Refused, RowState::Refused) => format!("{agent} declined {edits}"),
        (RowState::Stuck, RowState::Stuck) => format!("Your agent has left {edits} undone"),
        _ => format!("{} you", count(rows.len(), "edit needs", "edits need")),
    };
    let lines: Vec<String> = rows.iter().take(LINES).map(|row| inline(&line(row), LINE_CHARS)).collect();
    Some((inline(&title, LINE_CHARS), lines.join("\n")))
}

fn line(row: &Row) -> String {
    let why = match row.state {
        RowState::Failed | RowState::Partial => row.reason.clone(),
        RowState::Stuck => None,
        _ => row.words.clone(),
    };
    let changes = || row.changes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    format!("{}: {}", row.label, why.unwrap_or_else(changes))
}

fn show(title: &str, body: &str) {
    // Linux desktops read a body as markup.
    let body = if cfg!(target_os = "linux") { html_escape::encode_text(body) } else { body.into() };
    if let Err(error) =
        Notification::new().appname("Redline").icon("redline-app").summary(title).body(&body).show()
    {
        tracing::warn!(%error, "a notification was not shown");
    }
}
