//! The [`Broker`]'s operations, a file for each subject.

mod agents;
mod attendance;
mod baselines;
mod bootstrap;
mod caller;
mod claims;
mod details;
mod ingest;
mod lifecycle;
mod links;
mod listeners;
mod lists;
mod origins;
mod overview;
mod page;
mod paging;
mod prune;
mod replies;
mod resolve;
mod review;
mod sources;
mod taking;
mod waiting;
mod wake;
mod watch;
mod worktrees;

use std::path::PathBuf;
use std::sync::Arc;

use agents::Agents;
pub use agents::{Agent, AgentConnection};
use baselines::Baselines;
pub use bootstrap::{Credentials, Grant};
pub use caller::{Actor, Caller, Clue};
pub use ingest::Post;
pub use lifecycle::{Action, MAX_IDS};
use listeners::Listeners;
use origins::Origins;
pub use page::PageWatch;
pub use paging::{DEFAULT_LIMIT, MAX_LIMIT, Paging};
use parking_lot::Mutex;
use tokio::sync::broadcast;
pub use wake::{Waiter, Wake};
pub use watch::{WatchFrom, WatchRequest};

use crate::project::crash_marks::CrashMarks;
use crate::project::disk::Disk;
use crate::store::{self, Store};
use crate::verify::Verifier;
use crate::{AnnotationId, Calls, Clock, ProjectId, Result, Time};

/// A subscriber that falls further behind than this is told so, and reloads.
const EVENT_BACKLOG: usize = 256;

pub struct Files {
    pub store: PathBuf,
    pub call_history: PathBuf,
    /// A folder.
    pub audit: PathBuf,
    /// A folder, for notes on whose source is being read.
    pub crash_marks: PathBuf,
}

pub struct Options {
    pub files: Files,
    /// Searches for a project's root stop below it.
    pub user_home: PathBuf,
    pub clock: Clock,
    pub max_open_per_project: u32,
}

impl Options {
    pub fn new(files: Files, user_home: PathBuf) -> Self {
        Self { files, user_home, clock: Arc::new(Time::now), max_open_per_project: 50_000 }
    }
}

/// Says that something changed; a subscriber reads the new state from the broker.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// The project has new work for an agent.
    Queued(ProjectId),
    /// Its annotations or sessions changed in a way that wakes nobody.
    Changed(ProjectId),
    /// An agent asked about it, or it got a doubtful verdict. It comes beside `Changed`.
    NeedsUser(AnnotationId),
    /// A wait or a watch in the project began or ended, or the user picked one.
    Listeners(ProjectId),
    /// An agent connected, or its name or project became known.
    AgentChanged,
    AgentLeft,
    OriginsChanged,
}

/// A handle to the one service. Clones share it, and dropping the last closes the store.
#[derive(Clone)]
pub struct Broker(Arc<Shared>);

struct Shared {
    store: Arc<Store>,
    events: broadcast::Sender<Event>,
    disk: Arc<Disk>,
    crash_marks: CrashMarks,
    verifier: Verifier,
    agents: Agents,
    listeners: Listeners,
    baselines: Baselines,
    /// These two spare the next post a wait for other threads.
    last_sender: Mutex<Option<Arc<ingest::Sender>>>,
    last_lookup: Mutex<Option<sources::Lookup>>,
    calls: Calls,
    origins: Mutex<Origins>,
    token_key: [u8; 32],
    options: Options,
}

impl Broker {
    pub fn open(mut options: Options) -> Result<Self> {
        options.user_home = options.user_home.canonicalize().unwrap_or(options.user_home);
        let events = broadcast::Sender::new(EVENT_BACKLOG);
        let crash_marks = CrashMarks::new(&options.files.crash_marks);
        let (store, (token_key, allowed)) =
            Store::open(&options.files.store, options.clock.clone(), events.clone(), |db| {
                crash_marks
                    .left_behind()
                    .iter()
                    .try_for_each(|id| store::annotations::set_unreadable(db, id))?;
                Ok((store::settings::token_key(db)?, store::origins::allowed(db)?))
            })?;
        let origins = Mutex::new(Origins::new(allowed));
        crash_marks.clear();
        let (store, disk) = (Arc::new(store), Arc::<Disk>::default());
        let verifier = Verifier::new(Arc::clone(&store), Arc::clone(&disk), events.clone());
        let (agents, listeners, baselines, last_sender, last_lookup) = Default::default();
        let Files { call_history, audit, .. } = &options.files;
        let calls = Calls::open(call_history.clone(), audit.clone(), options.clock.clone());
        Ok(Self(Arc::new(Shared {
            store,
            events,
            disk,
            agents,
            listeners,
            baselines,
            crash_marks,
            verifier,
            last_sender,
            last_lookup,
            calls,
            origins,
            token_key,
            options,
        })))
    }

    pub fn calls(&self) -> &Calls {
        &self.0.calls
    }

    /// Subscribe first and then read, so that no change falls between the two.
    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.events.subscribe()
    }

    /// For state that is not in the store, whose writer publishes its own events.
    fn publish(&self, event: Event) {
        let _ = self.0.events.send(event);
    }

    fn now(&self) -> Time {
        (self.0.options.clock)()
    }
}
