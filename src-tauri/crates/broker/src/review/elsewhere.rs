//! What waits outside the project that a caller is looking at.

use rusqlite::Connection;

use crate::model::{Related, Surroundings};
use crate::store::projects::{self, Project};
use crate::store::sessions;
use crate::text::{clip, count, inline, shell_word};
use crate::{Origin, Result};

const RELATED_LISTED: usize = 10;
const NAMED_IN_HINT: usize = 5;
const ROOT_CHARS: usize = 300;

/// The projects with open work that a caller in one project is told about.
pub(crate) struct Elsewhere {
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
    if project.is_missing {
        return format!(
            "The project that was at {} (projectId {}) has {}, and its folder is gone. If the user confirms that \
             this folder has taken its place, run `redline link` here with the page's origin, from list_projects.",
            inline(project.root.as_deref().unwrap_or_default(), ROOT_CHARS),
            project.id,
            open_count(project),
        );
    }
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
