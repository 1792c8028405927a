//! The projects that Redline knows, and what waits outside the one a caller is looking at.

use rusqlite::Connection;

use super::{Broker, Caller};
use crate::model::{
    Attendance, ConnectedAgent, Overview, ProjectOverview, Projects, Related, Surroundings, UnlinkedPage,
};
use crate::render::glance;
use crate::store::projects::{self, Project};
use crate::store::{sessions, shelves};
use crate::text::{clip, count, inline, shell_word};
use crate::{Origin, Result};

const RELATED_LISTED: usize = 10;
const NAMED_IN_HINT: usize = 5;
const ROOT_CHARS: usize = 300;

impl Broker {
    /// The projects that a browser has reached, and the caller's own.
    pub async fn projects(&self, caller: Option<&Caller>) -> Result<Projects> {
        let mut own = caller.map(|caller| caller.projects.clone()).unwrap_or_default();
        let overview = self.0.store.read(move |db| {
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
        let (broker, agents) = (self.clone(), self.0.agents.connected());
        let (refused, allowed) = self.0.origins.lock().by_name();
        let overview = self.0.store.read(move |db| {
            let known = projects::with_sessions(db)?;
            let holders = if agents.is_empty() { Vec::new() } else { shelves::claim_holders(db)? };
            let agents = agents.iter().map(|agent| {
                let project = agent.project().map(|id| projects::get(db, &id)).transpose()?;
                let working = holders.contains(&agent.id);
                Ok(ConnectedAgent { name: agent.name(), project: project.map(|own| own.name), working })
            });
            let linkable =
                |project: &&Project| project.root.is_none() && Origin::parse(&project.name).is_some();
            let unlinked = known.iter().filter(linkable).map(|project| UnlinkedPage {
                origin: project.name.clone(),
                because: project.unlinked_because.clone().unwrap_or_default(),
                open: project.open,
            });
            Ok(Overview {
                open: known.iter().map(|project| project.open).sum(),
                last_page: sessions::last_seen(db)?.map(|session| glance::page_name(session.browser)),
                agents: agents.collect::<Result<_>>()?,
                projects: broker
                    .attendance_of_all(db, &known)?
                    .into_iter()
                    .filter(Attendance::is_active)
                    .collect(),
                unlinked: unlinked.collect(),
                refused,
                allowed,
            })
        });
        overview.await
    }
}

/// The projects with open work that a caller in one project is told about.
pub(super) struct Elsewhere {
    related: Vec<Project>,
    unlinked: Vec<Project>,
}

impl Elsewhere {
    pub fn than(db: &Connection, project: &Project) -> Result<Self> {
        let (related, mut unlinked): (Vec<_>, Vec<_>) =
            projects::with_open_work(db)?.into_iter().partition(|other| other.is_related_to(project));
        unlinked.retain(|other| other.root.is_none() && other.id != project.id);
        Ok(Self { related, unlinked })
    }

    /// For an answer that holds annotations.
    pub fn without_hint(&self) -> Surroundings {
        let related = self.related.iter().take(RELATED_LISTED).map(|other| Related {
            project_id: other.id.clone(),
            root: clip(other.root.as_deref().unwrap_or_default(), ROOT_CHARS),
            open: other.open,
        });
        Surroundings { related: (!self.related.is_empty()).then(|| related.collect()), hint: None }
    }

    /// Says why an answer is empty, and where else edits wait.
    pub fn hint(&self, db: &Connection, project: &Project) -> Result<String> {
        let sentences: Vec<String> = (self.unlinked.iter().take(NAMED_IN_HINT).map(unlinked_sentence))
            .chain(self.related.iter().take(NAMED_IN_HINT).map(related_sentence))
            .collect();
        Ok(if !sentences.is_empty() {
            format!("Nothing here, but edits wait elsewhere. {}", sentences.join(" "))
        } else if sessions::any_in(db, &project.id)? {
            "Nothing new. Edits appear when the user sends them from the page.".to_owned()
        } else {
            "No browser has ever connected to this project. The user can point its overlay at Redline with \
             `redline init`; `redline doctor` finds what is missing."
                .to_owned()
        })
    }
}

fn unlinked_sentence(project: &Project) -> String {
    let link = Origin::parse(&project.name)
        .map(|origin| format!("run `redline link {}` in this folder, or ", shell_word(origin.as_str())))
        .unwrap_or_default();
    format!(
        "The unlinked project {} (projectId {}) has {}: {}. If the user confirms that the page is this project's, \
         {link}pass that projectId.",
        project.name,
        project.id,
        open_count(project),
        inline(project.unlinked_because.as_deref().unwrap_or_default(), 500),
    )
}

fn related_sentence(project: &Project) -> String {
    format!(
        "The related project at {} (projectId {}) has {}; pass that projectId if the user wants them done here.",
        inline(project.root.as_deref().unwrap_or_default(), ROOT_CHARS),
        project.id,
        open_count(project),
    )
}

fn open_count(project: &Project) -> String {
    count(project.open as usize, "open annotation", "open annotations")
}
