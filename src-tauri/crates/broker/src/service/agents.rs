//! The agents that are connected now.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::broadcast;

use super::watch::Seen;
use super::{Broker, Event};
use crate::model::AgentOverview;
use crate::{AgentId, ProjectId, text};

const NAME_CHARS: usize = 60;

/// One entrypoint process.
pub struct Agent {
    pub(super) id: AgentId,
    pid: u32,
    name: Mutex<String>,
    /// Where its own folder last led.
    project: Mutex<Option<ProjectId>>,
    pub(super) seen: Mutex<HashMap<ProjectId, Seen>>,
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

    pub(super) fn name(&self) -> String {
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
        self.broker.0.agents.0.lock().retain(|agent| !Arc::ptr_eq(agent, &self.agent));
        self.broker.publish(Event::AgentLeft);
    }
}

#[derive(Clone, Default)]
pub(super) struct Agents(Arc<Mutex<Vec<Arc<Agent>>>>);

impl Agents {
    pub fn connected(&self) -> Vec<Arc<Agent>> {
        self.0.lock().clone()
    }

    pub fn is_connected(&self, id: &AgentId) -> bool {
        self.0.lock().iter().any(|agent| agent.id == *id)
    }
}

impl Broker {
    pub fn connect_agent(&self, id: AgentId, pid: u32) -> AgentConnection {
        let (project, seen) = Default::default();
        let (name, events) = (Mutex::new("agent".to_owned()), self.0.events.clone());
        let agent = Arc::new(Agent { id, pid, name, project, seen, events });
        self.0.agents.0.lock().push(Arc::clone(&agent));
        self.publish(Event::AgentChanged);
        AgentConnection { broker: self.clone(), agent }
    }

    pub fn agents(&self) -> Vec<AgentOverview> {
        let overview = |agent: &Arc<Agent>| AgentOverview {
            name: agent.name(),
            pid: agent.pid,
            project_id: agent.project(),
        };
        self.0.agents.0.lock().iter().map(overview).collect()
    }
}
