//! Works out what each project's agent is doing.

use rusqlite::Connection;

use super::listeners::at_work;
use super::{Agents, Listeners};
use crate::Result;
use crate::context::Context;
use crate::model::{AgentState, AgentStatus, ListenerChoice};
use crate::store::projects::{self, Project};
use crate::store::{attention, claims, dispatch, queue};

#[derive(Clone)]
pub struct AgentStatuses {
    context: Context,
    agents: Agents,
    listeners: Listeners,
}

impl AgentStatuses {
    pub(crate) fn new(context: &Context, agents: &Agents, listeners: &Listeners) -> Self {
        Self { context: context.clone(), agents: agents.clone(), listeners: listeners.clone() }
    }

    /// For each project that a page has reached or that an agent listens in, the most recently seen first.
    pub async fn all(&self) -> Result<Vec<AgentStatus>> {
        let status = self.clone();
        self.context.store.read(move |db| status.of_projects(db, &projects::with_sessions(db)?)).await
    }

    pub(crate) fn of_projects(&self, db: &Connection, reached: &[Project]) -> Result<Vec<AgentStatus>> {
        let mut known = reached.to_vec();
        for id in self.listeners.projects_listened_in() {
            if known.iter().all(|project| project.id != id) {
                known.extend(projects::find(db, id.as_str())?);
            }
        }
        known.iter().map(|project| self.of_project(db, project)).collect()
    }

    pub(crate) fn of_project(&self, db: &Connection, project: &Project) -> Result<AgentStatus> {
        let (audience, now) = (self.listeners.audience(&project.id), self.context.now());
        let dispatch = dispatch::get(db, &project.id)?;
        let mut holders = claims::holders_in(db, &project.id)?.into_iter();
        let next = audience.next(&dispatch, now).or(audience.listeners.first());
        let (state, agent) = if let Some((_, name)) = holders.find(|(id, _)| self.agents.is_present(id)) {
            (AgentState::Working, Some(name))
        } else if let Some(woken) = at_work(&dispatch, now).filter(|_| project.open > 0) {
            (AgentState::Woken, Some(woken.name.clone()))
        } else if let Some(listener) = next {
            (AgentState::Listening, Some(listener.name.clone()))
        } else if let Some(name) = self.agent_near(db, project)? {
            (AgentState::Idle, Some(name))
        } else {
            (AgentState::Absent, None)
        };
        let mut listeners: Vec<ListenerChoice> = Vec::new();
        for listener in &audience.listeners {
            if listeners.iter().all(|listed| listed.id != listener.key) {
                listeners.push(ListenerChoice {
                    id: listener.key.clone(),
                    name: listener.name.clone(),
                    pid: listener.pid,
                    picked: dispatch.picked.as_ref() == Some(&listener.key),
                });
            }
        }
        Ok(AgentStatus {
            project: project.to_name(),
            open: project.open,
            stuck: queue::count_stuck(db, &project.id)?,
            needs_you: attention::count(db, &project.id)?,
            paused: dispatch.is_paused,
            state,
            agent,
            listeners,
        })
    }

    /// The name of a connected agent that can be asked to do this project's edits, its own first.
    fn agent_near(&self, db: &Connection, project: &Project) -> Result<Option<String>> {
        let mut near = None;
        for agent in self.agents.connected() {
            match agent.project().map(|id| projects::get(db, &id)).transpose()? {
                Some(own) if own.id == project.id => return Ok(Some(agent.name())),
                Some(own) if !own.is_related_to(project) => {}
                _ => near = near.or(Some(agent.name())),
            }
        }
        Ok(near)
    }
}
