//! Tells the user of an agent's question, a doubtful verdict or a stuck edit, with one notification for a burst.

use std::time::Duration;

use notify_rust::Notification;
use redline_broker::model::{Row, Verdict};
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
    let _ = notify_rust::set_application(&app.config().identifier);
    loop {
        let mut ids = vec![next(&mut events, &host.home).await?];
        let latest = Instant::now() + LONGEST_BURST;
        while let Ok(id) = timeout_at(latest.min(Instant::now() + QUIET), next(&mut events, &host.home)).await
        {
            ids.extend(id.filter(|id| !ids.contains(id)));
        }
        let rows = broker.review().rows(ids).await.unwrap_or_default();
        if let Some((title, body)) = words(&rows) {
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
fn words(rows: &[Row]) -> Option<(String, String)> {
    let questions: Vec<String> = rows
        .iter()
        .filter_map(|row| Some(format!("{}: {}", row.component, row.question.as_ref()?)))
        .collect();
    let doubted =
        rows.iter().filter(|row| row.question.is_none() && row.verdict.is_some_and(Verdict::is_doubtful));
    let doubts: Vec<String> = doubted.map(|row| format!("{}: {}", row.component, row.change)).collect();
    let stuck = rows.iter().filter(|row| row.is_stuck);
    let stuck: Vec<String> = stuck.map(|row| format!("{}: {}", row.component, row.change)).collect();
    let title = match (questions.len(), doubts.len()) {
        (0, 0) if stuck.is_empty() => return None,
        (0, 0) => format!("Your agent has left {} undone", count(stuck.len(), "edit", "edits")),
        (1, 0) => "Your agent has a question".to_owned(),
        (asked, 0) => format!("Your agent has {asked} questions"),
        (0, doubted) => format!("The page does not show {} as asked", count(doubted, "edit", "edits")),
        (asked, doubted) => format!(
            "{}, and {} not shown as asked",
            count(asked, "question", "questions"),
            count(doubted, "edit", "edits")
        ),
    };
    let lines =
        questions.iter().chain(&doubts).chain(&stuck).take(LINES).map(|line| inline(line, LINE_CHARS));
    Some((title, lines.collect::<Vec<_>>().join("\n")))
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
