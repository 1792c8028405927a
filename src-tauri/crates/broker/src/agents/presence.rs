//! The agents that are connected now.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::broadcast;
use tokio::time::Instant;
use waitpid_any::WaitHandle;

use crate::model::AgentOverview;
use crate::{AgentId, Event, ProjectId, text};

pub(crate) const NAME_CHARS: usize = 60;
/// Several times an idle entrypoint's pause between redials.
const TIME_TO_REDIAL: Duration = Duration::from_secs(5);

/// One entrypoint process.
pub struct Agent {
    pub(crate) id: AgentId,
    pub(crate) pid: u32,
    name: Mutex<String>,
    /// Where its own folder last led.
    project: Mutex<Option<ProjectId>>,
    /// The process that started its entrypoint.
    parent_pid: Option<u32>,
    events: broadcast::Sender<Event>,
}

impl Agent {
    /// The MCP client's name, which the user and other agents see.
    pub fn set_name(&self, name: &str) {
        if !name.trim().is_empty() {
            self.learn(&self.name, text::inline(name, NAME_CHARS));
        }
    }

    pub(crate) fn set_project(&self, project: ProjectId) {
        self.learn(&self.project, Some(project));
    }

    pub(crate) fn project(&self) -> Option<ProjectId> {
        self.project.lock().clone()
    }

    pub fn name(&self) -> String {
        self.name.lock().clone()
    }

    /// Every call repeats these facts, so only news is published.
    fn learn<T: PartialEq>(&self, known: &Mutex<T>, fact: T) {
        let mut known = known.lock();
        if *known != fact {
            *known = fact;
            let _ = self.events.send(Event::AgentChanged);
        }
    }
}

/// Keeps an agent present, and its claims its own, until it is dropped.
pub struct AgentConnection {
    agents: Agents,
    agent: Arc<Agent>,
}

impl AgentConnection {
    pub fn agent(&self) -> Arc<Agent> {
        Arc::clone(&self.agent)
    }
}

impl Drop for AgentConnection {
    fn drop(&mut self) {
        self.agents.presence.lock().connected.retain(|agent| !Arc::ptr_eq(agent, &self.agent));
        self.agents.miss(self.agent.id.clone());
    }
}

#[derive(Clone)]
pub struct Agents {
    presence: Arc<Mutex<Presence>>,
    events: broadcast::Sender<Event>,
}

#[derive(Default)]
struct Presence {
    connected: Vec<Arc<Agent>>,
    /// While the last broker's agents may still be redialling, those that have done so.
    returned: Option<HashSet<AgentId>>,
    /// Those that may hold claims, and since when each has been away.
    missed: HashMap<AgentId, Instant>,
}

impl Agents {
    pub(crate) fn new(events: broadcast::Sender<Event>) -> Self {
        Self { presence: Arc::default(), events }
    }

    fn publish(&self, event: Event) {
        let _ = self.events.send(event);
    }

    pub(crate) fn connected(&self) -> Vec<Arc<Agent>> {
        self.presence.lock().connected.clone()
    }

    /// Whether it is connected, or about to be again.
    pub(crate) fn is_present(&self, id: &AgentId) -> bool {
        let Presence { connected, returned, .. } = &*self.presence.lock();
        connected.iter().any(|agent| agent.id == *id)
            || returned
                .as_ref()
                .is_some_and(|returned| !returned.contains(id) && process_of(id).is_some_and(is_running))
    }

    /// The connected agents that a wait speaks for. `pid` is its agent's process, and `name` its hook's.
    pub(crate) fn belonging_to(&self, pid: u32, name: &str) -> Vec<AgentId> {
        let agents = self.connected();
        let has_name = |agent: &&Arc<Agent>| agent.name().to_lowercase().starts_with(name);
        let children: Vec<_> = agents.iter().filter(|agent| agent.parent_pid == Some(pid)).collect();
        let named_children: Vec<_> = children.iter().copied().filter(has_name).collect();
        let named: Vec<_> = agents.iter().filter(has_name).collect();
        let own = match (named_children.len(), children.len(), named.len()) {
            (1.., _, _) => named_children,
            (0, 1.., _) => children,
            // An editor runs its hooks and its MCP servers from different processes.
            (0, 0, 1) => named,
            _ => Vec::new(),
        };
        own.into_iter().map(|agent| agent.id.clone()).collect()
    }

    pub(crate) fn miss(&self, id: AgentId) {
        self.presence.lock().missed.insert(id, Instant::now());
        self.publish(Event::AgentLeft);
    }

    pub(crate) fn longest_missed(&self) -> Option<(AgentId, Instant)> {
        self.presence
            .lock()
            .missed
            .iter()
            .min_by_key(|(_, since)| **since)
            .map(|(id, since)| (id.clone(), *since))
    }

    /// False if it has been back since then, and has left again.
    pub(crate) fn stop_missing(&self, id: &AgentId, since: Instant) -> bool {
        let missed = &mut self.presence.lock().missed;
        missed.get(id) == Some(&since) && missed.remove(id).is_some()
    }

    pub fn connect(&self, id: AgentId, pid: u32, parent_pid: Option<u32>) -> AgentConnection {
        let project = Mutex::default();
        let (name, events) = (Mutex::new("agent".to_owned()), self.events.clone());
        let agent = Arc::new(Agent { id, pid, name, project, parent_pid, events });
        let mut presence = self.presence.lock();
        presence.returned.iter_mut().for_each(|returned| returned.extend([agent.id.clone()]));
        presence.connected.push(Arc::clone(&agent));
        self.publish(Event::AgentChanged);
        AgentConnection { agents: self.clone(), agent }
    }

    /// From this call until the future ends, the last broker's agents keep their claims if they still run.
    /// Otherwise the first to redial would be offered the others' work.
    pub fn await_returning_agents(&self) -> impl Future<Output = ()> + use<> {
        self.presence.lock().returned = Some(HashSet::new());
        let agents = self.clone();
        async move {
            tokio::time::sleep(TIME_TO_REDIAL).await;
            agents.presence.lock().returned = None;
            agents.publish(Event::AgentLeft);
        }
    }

    pub fn overview(&self) -> Vec<AgentOverview> {
        let overview = |agent: &Arc<Agent>| AgentOverview {
            name: agent.name(),
            pid: agent.pid,
            project_id: agent.project(),
        };
        self.connected().iter().map(overview).collect()
    }
}

/// An agent's id starts with its process id.
fn process_of(id: &AgentId) -> Option<u32> {
    id.as_str().split('-').next()?.parse().ok()
}

/// Unlike a signal, this also tells a process that has ended and is not reaped yet.
pub(crate) fn is_running(pid: u32) -> bool {
    let process = i32::try_from(pid).ok().and_then(|pid| WaitHandle::open(pid).ok());
    process.is_some_and(|mut process| matches!(process.wait_timeout(Duration::ZERO), Ok(None)))
}
