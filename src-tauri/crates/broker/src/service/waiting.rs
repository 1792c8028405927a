//! Waits on the broker's events, for watches, waits and pages.

use std::time::Duration;

use tokio::sync::broadcast::Receiver;
use tokio::time::{Instant, timeout_at};

use super::Event;

/// Also returns after missed events, which could be anything.
pub(super) async fn next_event(events: &mut Receiver<Event>, matters: impl Fn(&Event) -> bool) {
    while events.recv().await.is_ok_and(|event| !matters(&event)) {}
}

/// "Send all" posts one annotation after another; this waits for the rest of them, for `longest` at most.
pub(super) async fn settle(
    events: &mut Receiver<Event>,
    quiet: Duration,
    longest: Duration,
    is_work: impl Fn(&Event) -> bool,
) {
    let latest = Instant::now() + longest;
    while !quiet.is_zero()
        && Instant::now() < latest
        && timeout_at(latest.min(Instant::now() + quiet), next_event(events, &is_work)).await.is_ok()
    {}
}
