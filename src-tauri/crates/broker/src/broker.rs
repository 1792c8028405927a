//! Puts the parts together. Adapters reach each through the [`Broker`].

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::broadcast;

use crate::agents::{AgentStatuses, Agents, Listeners};
use crate::baselines::Baselines;
use crate::context::{Context, Setting};
use crate::intake::Intake;
use crate::machine::crash_marks::CrashMarks;
use crate::projects::{Origins, Projects};
use crate::queue::Queue;
use crate::review::Review;
use crate::store::{self, Store};
use crate::tabs::Tabs;
use crate::verify::Verifier;
use crate::{Caller, Calls, Clock, Event, Result, Time};

/// A subscriber that falls further behind than this is told so, and reloads.
const EVENT_BACKLOG: usize = 256;
pub const MAX_PAGES: usize = 256;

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
    /// One more disconnects the page that has been idle longest.
    pub max_pages: usize,
    pub takes_pictures: Setting,
}

impl Options {
    pub fn new(files: Files, user_home: PathBuf) -> Self {
        Self {
            files,
            user_home,
            clock: Arc::new(Time::now),
            max_open_per_project: 50_000,
            max_pages: MAX_PAGES,
            takes_pictures: Arc::new(|| true),
        }
    }
}

/// A handle to the one service. Clones share it, and dropping the last closes the store.
#[derive(Clone)]
pub struct Broker(Arc<Parts>);

struct Parts {
    store: Arc<Store>,
    events: broadcast::Sender<Event>,
    agents: Agents,
    agent_statuses: AgentStatuses,
    origins: Origins,
    projects: Projects,
    intake: Intake,
    review: Review,
    queue: Queue,
    tabs: Tabs,
    calls: Calls,
}

impl Broker {
    pub fn open(options: Options) -> Result<Self> {
        let Options { files, user_home, clock, max_open_per_project, max_pages, takes_pictures } = options;
        let user_home = user_home.canonicalize().unwrap_or(user_home);
        let events = broadcast::Sender::new(EVENT_BACKLOG);
        let crash_marks = CrashMarks::new(&files.crash_marks);
        let (store, (token_key, allowed)) = Store::open(&files.store, clock.clone(), events.clone(), |db| {
            crash_marks.left_behind().iter().try_for_each(|id| store::annotations::set_unreadable(db, id))?;
            Ok((store::settings::token_key(db)?, store::origins::allowed(db)?))
        })?;
        crash_marks.clear();
        let calls = Calls::open(files.call_history, files.audit, clock.clone());
        let context = Context {
            store: Arc::new(store),
            disk: Arc::default(),
            events: events.clone(),
            clock,
            user_home,
        };

        // Each part uses only those above it.
        let (agents, listeners) = (Agents::new(events.clone()), Listeners::new(events.clone()));
        let agent_statuses = AgentStatuses::new(&context, &agents, &listeners);
        let verifier = Verifier::new(&context, takes_pictures, max_pages);
        let baselines = Baselines::new(&context, &verifier, crash_marks.clone());
        let origins = Origins::new(&context, allowed);
        let projects = Projects::new(&context, &agents, &baselines, token_key);
        let intake = Intake::new(&context, &projects, &baselines, &verifier, max_open_per_project);
        let review =
            Review::new(&context, &agents, &agent_statuses, &origins, &baselines, &verifier, crash_marks);
        let queue = Queue::new(&context, &agents, &listeners, &baselines, &review, &verifier);
        let tabs = Tabs::new(&context, &agents, &agent_statuses, &projects, &queue, &review, &verifier);
        let parts = Parts {
            store: context.store,
            events,
            agents,
            agent_statuses,
            origins,
            projects,
            intake,
            review,
            queue,
            tabs,
            calls,
        };
        Ok(Self(Arc::new(parts)))
    }

    pub fn agents(&self) -> &Agents {
        &self.0.agents
    }

    pub fn agent_statuses(&self) -> &AgentStatuses {
        &self.0.agent_statuses
    }

    pub fn origins(&self) -> &Origins {
        &self.0.origins
    }

    pub fn projects(&self) -> &Projects {
        &self.0.projects
    }

    pub fn intake(&self) -> &Intake {
        &self.0.intake
    }

    pub fn review(&self) -> &Review {
        &self.0.review
    }

    pub fn queue(&self) -> &Queue {
        &self.0.queue
    }

    pub fn tabs(&self) -> &Tabs {
        &self.0.tabs
    }

    pub fn calls(&self) -> &Calls {
        &self.0.calls
    }

    /// The user, in no one project: every whole id is in reach.
    pub fn user(&self) -> Caller {
        Caller::user(&self.0.agents)
    }

    /// Waits until some work has been followed by `quiet`, and then frees the store's caches.
    pub async fn release_memory_after(&self, quiet: Duration) -> Result<()> {
        self.0.store.quiet_after_use(quiet).await;
        self.0.store.release_memory().await
    }

    /// Subscribe first and then read, so that no change falls between the two.
    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.events.subscribe()
    }
}
