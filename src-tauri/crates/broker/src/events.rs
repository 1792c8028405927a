//! The broker's events, and ways to wait on them.

use std::time::Duration;

use tokio::sync::broadcast::Receiver;
use tokio::time::{Instant, timeout_at};

use crate::{AnnotationId, ProjectId};

/// Says that something changed; a subscriber reads the new state from the broker.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// The project has new work for an agent.
    Queued(ProjectId),
    /// Its annotations or sessions changed in a way that wakes nobody.
    Changed(ProjectId),
    /// An agent asked about it, refused it, failed at it or left it undone. It comes beside `Changed`.
    NeedsUser(AnnotationId),
    /// A wait or a watch in the project began or ended, or the user picked one.
    Listeners(ProjectId),
    /// A page of the project connected or left.
    Tabs(ProjectId),
    /// An agent connected, or its name or project became known.
    AgentChanged,
    AgentLeft,
    OriginsChanged,
}

/// Also returns after missed events, which could be anything.
pub(crate) async fn next_event(events: &mut Receiver<Event>, matters: impl Fn(&Event) -> bool) {
    while events.recv().await.is_ok_and(|event| !matters(&event)) {}
}

/// "Send all" posts one annotation after another; this waits for the rest of them, for `longest` at most.
pub(crate) async fn settle(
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
