//! The agents that are connected now.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::broadcast;
use tokio::time::Instant;
use waitpid_any::WaitHandle;

use super::watch::Seen;
use super::{Broker, Event};
use crate::model::AgentOverview;
use crate::{AgentId, ProjectId, text};

pub(super) const NAME_CHARS: usize = 60;
/// Several times an idle entrypoint's pause between redials.
const TIME_TO_REDIAL: Duration = Duration::from_secs(5);

/// One entrypoint process.
pub struct Agent {
    pub(super) id: AgentId,
    pub(super) pid: u32,
    name: Mutex<String>,
    /// Where its own folder last led.
    project: Mutex<Option<ProjectId>>,
    pub(super) seen: Mutex<HashMap<ProjectId, Seen>>,
    /// The marks of what earlier brokers' watches returned to it.
    pub(super) memo: HashSet<String>,
    events: broadcast::Sender<Event>,
}

impl Agent {
    /// The MCP client's name, which the user and other agents see.
    pub fn set_name(&self, name: &str) {
        if !name.trim().is_empty() {
            self.learn(&self.name, text::inline(name, NAME_CHARS));
        }
    }

    pub(super) fn set_project(&self, project: ProjectId) {
        self.learn(&self.project, Some(project));
    }

    pub(super) fn project(&self) -> Option<ProjectId> {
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
    broker: Broker,
    agent: Arc<Agent>,
}

impl AgentConnection {
    pub fn agent(&self) -> Arc<Agent> {
        Arc::clone(&self.agent)
    }
}

impl Drop for AgentConnection {
    fn drop(&mut self) {
        self.broker.0.agents.0.lock().connected.retain(|agent| !Arc::ptr_eq(agent, &self.agent));
        self.broker.0.agents.miss(self.agent.id.clone());
        self.broker.publish(Event::AgentLeft);
    }
}

#[derive(Clone, Default)]
pub(super) struct Agents(Arc<Mutex<Presence>>);

#[derive(Default)]
struct Presence {
    connected: Vec<Arc<Agent>>,
    /// While the last broker's agents may still be redialling, those that have done so.
    returned: Option<HashSet<AgentId>>,
    /// Those that may hold claims, and since when each has been away.
    missed: HashMap<AgentId, Instant>,
}

impl Agents {
    pub fn connected(&self) -> Vec<Arc<Agent>> {
        self.0.lock().connected.clone()
    }

    /// Whether it is connected, or about to be again.
    pub fn is_present(&self, id: &AgentId) -> bool {
        let Presence { connected, returned, .. } = &*self.0.lock();
        connected.iter().any(|agent| agent.id == *id)
            || returned
                .as_ref()
                .is_some_and(|returned| !returned.contains(id) && process_of(id).is_some_and(is_running))
    }

    pub fn miss(&self, id: AgentId) {
        self.0.lock().missed.insert(id, Instant::now());
    }

    pub fn longest_missed(&self) -> Option<(AgentId, Instant)> {
        self.0.lock().missed.iter().min_by_key(|(_, since)| **since).map(|(id, since)| (id.clone(), *since))
    }

    /// False if it has been back since then, and has left again.
    pub fn stop_missing(&self, id: &AgentId, since: Instant) -> bool {
        let missed = &mut self.0.lock().missed;
        missed.get(id) == Some(&since) && missed.remove(id).is_some()
    }
}

/// An agent's id starts with its process id.
fn process_of(id: &AgentId) -> Option<u32> {
    id.as_str().split('-').next()?.parse().ok()
}

/// Unlike a signal, this also tells a process that has ended and is not reaped yet.
pub(super) fn is_running(pid: u32) -> bool {
    let process = i32::try_from(pid).ok().and_then(|pid| WaitHandle::open(pid).ok());
    process.is_some_and(|mut process| matches!(process.wait_timeout(Duration::ZERO), Ok(None)))
}

impl Broker {
    /// `memo` is the latest [`Watch::memo`](crate::model::Watch::memo)s that it got, with spaces between them.
    pub fn connect_agent(&self, id: AgentId, pid: u32, memo: &str) -> AgentConnection {
        let (project, seen) = Default::default();
        let (name, events) = (Mutex::new("agent".to_owned()), self.0.events.clone());
        let memo = memo.split_whitespace().map(str::to_owned).collect();
        let agent = Arc::new(Agent { id, pid, name, project, seen, memo, events });
        let mut presence = self.0.agents.0.lock();
        presence.returned.iter_mut().for_each(|returned| returned.extend([agent.id.clone()]));
        presence.connected.push(Arc::clone(&agent));
        self.publish(Event::AgentChanged);
        AgentConnection { broker: self.clone(), agent }
    }

    /// From this call until the future ends, the last broker's agents keep their claims if they still run.
    /// Otherwise the first to redial would be offered the others' work.
    pub fn await_returning_agents(&self) -> impl Future<Output = ()> + use<> {
        self.0.agents.0.lock().returned = Some(HashSet::new());
        let broker = self.clone();
        async move {
            tokio::time::sleep(TIME_TO_REDIAL).await;
            broker.0.agents.0.lock().returned = None;
            broker.publish(Event::AgentLeft);
        }
    }

    pub fn agents(&self) -> Vec<AgentOverview> {
        let overview = |agent: &Arc<Agent>| AgentOverview {
            name: agent.name(),
            pid: agent.pid,
            project_id: agent.project(),
        };
        self.0.agents.connected().iter().map(overview).collect()
    }
}
