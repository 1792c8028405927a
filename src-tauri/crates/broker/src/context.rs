//! What every part of the broker works with.

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::broadcast;

use crate::machine::disk::Disk;
use crate::store::Store;
use crate::{Clock, Event, Time};

/// Asked each time, so that a change needs no restart.
pub type Setting = Arc<dyn Fn() -> bool + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Context {
    pub store: Arc<Store>,
    pub disk: Arc<Disk>,
    pub events: broadcast::Sender<Event>,
    pub clock: Clock,
    /// Searches for a project's root stop below it.
    pub user_home: PathBuf,
}

impl Context {
    /// For state that is not in the store, whose writer publishes its own events.
    pub fn publish(&self, event: Event) {
        let _ = self.events.send(event);
    }

    pub fn now(&self) -> Time {
        (self.clock)()
    }
}
