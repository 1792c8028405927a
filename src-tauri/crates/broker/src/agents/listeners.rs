//! The waits and watches that are open now, and which of them gets a project's work.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::broadcast;

use super::presence::is_running;
use crate::store::dispatch::{Dispatch, Woken};
use crate::{Event, ProjectId, Time};

/// An agent that is interrupted runs no hook, so it cannot keep a project for ever.
pub(crate) const LONGEST_TURN: Duration = Duration::from_secs(600);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Hook,
    Script,
    Watch,
}

#[derive(Debug)]
pub(crate) struct Listener {
    /// The same for each wait of one session or script, and for each watch of one agent.
    pub key: String,
    pub name: String,
    pub pid: u32,
    pub way: Way,
    /// Orders waits, also after a restart.
    pub started: u64,
    pub projects: Vec<ProjectId>,
}

#[derive(Clone)]
pub(crate) struct Listeners {
    open: Arc<Mutex<Open>>,
    events: broadcast::Sender<Event>,
}

#[derive(Default)]
struct Open {
    all: Vec<Arc<Listener>>,
    /// Those that are handing a wake to their agent, each for one project.
    waking: Vec<(Arc<Listener>, ProjectId)>,
}

/// Keeps a listener listed until it is dropped.
pub(crate) struct Listening {
    listeners: Listeners,
    pub listener: Arc<Listener>,
}

/// One project's listeners at one moment.
pub(crate) struct Audience {
    /// The newest first.
    pub listeners: Vec<Arc<Listener>>,
    pub is_being_woken: bool,
}

impl Listeners {
    pub fn new(events: broadcast::Sender<Event>) -> Self {
        Self { open: Arc::default(), events }
    }

    /// Of a session's hooks, only the newest stays listed.
    pub(crate) fn listen(&self, listener: Listener) -> Listening {
        let listening = Listening { listeners: self.clone(), listener: Arc::new(listener) };
        let (new, all) = (&listening.listener, &mut self.open.lock().all);
        let earlier = all.iter().position(|other| new.way == Way::Hook && other.key == new.key);
        if earlier.is_none_or(|earlier| all[earlier].started <= new.started) {
            earlier.into_iter().for_each(|earlier| self.tell_of(&all.remove(earlier)));
            all.push(Arc::clone(new));
            self.tell_of(new);
        }
        listening
    }

    /// Take it before reading the store: a wake that it does not show has then been committed.
    pub(crate) fn audience(&self, project: &ProjectId) -> Audience {
        let Open { all, waking } = &*self.open.lock();
        let mut listeners: Vec<_> =
            all.iter().filter(|one| one.projects.contains(project)).cloned().collect();
        listeners.sort_by_key(|listener| std::cmp::Reverse(listener.started));
        Audience { listeners, is_being_woken: waking.iter().any(|(_, woken_for)| woken_for == project) }
    }

    pub(crate) fn projects_listened_in(&self) -> Vec<ProjectId> {
        self.open.lock().all.iter().flat_map(|listener| listener.projects.clone()).collect()
    }

    fn tell_of(&self, listener: &Listener) {
        for project in &listener.projects {
            let _ = self.events.send(Event::Listeners(project.clone()));
        }
    }
}

impl Listening {
    pub fn is_listed(&self) -> bool {
        self.listeners.open.lock().all.iter().any(|listed| Arc::ptr_eq(listed, &self.listener))
    }

    /// False if another is being woken for that project.
    pub fn start_waking(&self, project: &ProjectId) -> bool {
        let waking = &mut self.listeners.open.lock().waking;
        let is_free = waking.iter().all(|(_, woken_for)| woken_for != project);
        waking.extend(is_free.then(|| (Arc::clone(&self.listener), project.clone())));
        is_free
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let Open { all, waking } = &mut *self.listeners.open.lock();
        all.retain(|listed| !Arc::ptr_eq(listed, &self.listener));
        waking.retain(|(listed, _)| !Arc::ptr_eq(listed, &self.listener));
        self.listeners.tell_of(&self.listener);
    }
}

impl Audience {
    pub fn picked(&self, dispatch: &Dispatch) -> Option<&Arc<Listener>> {
        self.listeners.iter().find(|listener| Some(&listener.key) == dispatch.picked.as_ref())
    }

    /// The one whose turn it is. Nobody's, while the agent that was woken last is at work.
    pub fn next(&self, dispatch: &Dispatch, now: Time) -> Option<&Arc<Listener>> {
        let mut waits = self.listeners.iter().filter(|listener| listener.way != Way::Watch);
        match at_work(dispatch, now) {
            Some(woken) => waits.find(|listener| listener.key == woken.key),
            None => self.picked(dispatch).or_else(|| waits.next()),
        }
    }

    /// The name of the listener that the user picked, if that keeps the work from this agent's watch.
    pub fn preferred_to(&self, key: &str, name: &str, dispatch: &Dispatch, now: Time) -> Option<String> {
        let woken = at_work(dispatch, now).filter(|woken| Some(&woken.key) == dispatch.picked.as_ref());
        let (picked, is_it) = match self.picked(dispatch) {
            Some(picked) if picked.way == Way::Watch => (&picked.name, picked.key == key),
            // Nothing ties a hook to its agent's MCP connection but the name, as in `cursor-vscode`.
            Some(picked) => (&picked.name, name.to_lowercase().starts_with(&picked.name)),
            None => woken.map(|woken| (&woken.name, name.to_lowercase().starts_with(&woken.name)))?,
        };
        (!is_it).then(|| picked.clone())
    }
}

/// The agent that a hook woke, while it keeps the project.
pub(crate) fn at_work(dispatch: &Dispatch, now: Time) -> Option<&Woken> {
    let is_recent = |woken: &&Woken| now.epoch_ms() - woken.at.epoch_ms() < LONGEST_TURN.as_millis() as i64;
    dispatch.woken.as_ref().filter(is_recent).filter(|woken| is_running(woken.pid))
}
