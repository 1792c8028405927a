//! The projects that Redline knows, and their pages and agents.

use super::Review;
use super::project_names::DistinctNames;
use crate::model::{AgentStatus, ConnectedAgent, Overview, ProjectOverview, Projects, UnlinkedPage};
use crate::render::glance;
use crate::store::projects::{self, Project};
use crate::store::{attention, claims, sessions};
use crate::{Caller, Origin, Result};

impl Review {
    /// The projects that a browser has reached, and the caller's own.
    pub async fn projects(&self, caller: Option<&Caller>) -> Result<Projects> {
        let mut own = caller.map(|caller| caller.projects.clone()).unwrap_or_default();
        let overview = self.context.store.read(move |db| {
            let known = projects::with_sessions(db)?;
            own.retain(|project| known.iter().all(|other| other.id != project.id));
            let describe = |project: &Project| {
                let sessions = sessions::most_recent(db, &project.id)?;
                Ok(ProjectOverview { project: project.to_name(), open: project.open, sessions })
            };
            Ok(Projects { projects: known.iter().chain(&own).map(describe).collect::<Result<_>>()? })
        });
        overview.await
    }

    pub async fn overview(&self) -> Result<Overview> {
        let (status, agents) = (self.agent_statuses.clone(), self.agents.connected());
        let (refused, allowed) = self.origins.by_name();
        let overview = self.context.store.read(move |db| {
            let known = projects::with_sessions(db)?;
            let names = DistinctNames::among(&known);
            let (needs_you, closed_needing_you) = attention::count_all(db)?;
            let holders = if agents.is_empty() { Vec::new() } else { claims::holders(db)? };
            let agents = agents.iter().map(|agent| {
                let project = agent.project().map(|id| projects::get(db, &id)).transpose()?;
                let working = holders.contains(&agent.id);
                Ok(ConnectedAgent {
                    name: agent.name(),
                    project: project.map(|own| names.of(own.to_name()).name),
                    working,
                })
            });
            let linkable =
                |project: &&Project| project.root.is_none() && Origin::parse(&project.name).is_some();
            let unlinked = known.iter().filter(linkable).map(|project| UnlinkedPage {
                origin: project.name.clone(),
                because: project.unlinked_because.clone().unwrap_or_default(),
                open: project.open,
            });
            Ok(Overview {
                unfinished: closed_needing_you + known.iter().map(|project| project.open).sum::<u32>(),
                needs_you,
                last_page: sessions::last_seen(db)?
                    .map(|session| glance::page_name(session.browser.origin, &session.browser.user_agent)),
                agents: agents.collect::<Result<_>>()?,
                projects: status
                    .of_projects(db, &known)?
                    .into_iter()
                    .filter(AgentStatus::is_active)
                    .map(|active| AgentStatus { project: names.of(active.project), ..active })
                    .collect(),
                unlinked: unlinked.collect(),
                refused,
                allowed,
            })
        });
        overview.await
    }
}
