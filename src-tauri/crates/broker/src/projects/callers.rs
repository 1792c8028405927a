//! Finds the project that an agent or a terminal works in.

use std::path::Path;

use super::Projects;
use crate::caller::{ID_CHARS, choices};
use crate::machine::folder::{Folder, Proof};
use crate::store::projects::{self, Project};
use crate::text::quote;
use crate::{Actor, Caller, Clue, Error, Event, Result};

impl Projects {
    /// A caller that named its project by id.
    pub async fn caller_in(&self, actor: Actor, project_id: String) -> Result<Caller> {
        let project = self.context.store.read(move |db| match projects::find(db, &project_id)? {
            Some(project) => Ok(project),
            None => Err(Error::NotFound(format!(
                "No project has the id {}. {}",
                quote(&project_id, ID_CHARS),
                choices(db, &[])?
            ))),
        });
        Ok(Caller::new(actor, vec![project.await?], &self.agents))
    }

    /// A caller whose project is given by the first clue that names a folder.
    ///
    /// The folder is read anew each time, so that a caller and its pages agree after a remote changes.
    pub async fn caller_from(&self, actor: Actor, clues: &[Clue]) -> Result<Caller> {
        let mut projects: Vec<Project> = Vec::new();
        for clue in clues {
            let (paths, proof) = match clue {
                Clue::Folders(paths) => (paths.as_slice(), Proof::None),
                Clue::WorkingDirectory(path) => (std::slice::from_ref(path), Proof::MarkerAtOrAbove),
            };
            for path in paths {
                if let Some(folder) = self.inspect(path, proof).await? {
                    let project = self.project_of(folder).await?;
                    projects.retain(|other| other.id != project.id);
                    projects.push(project);
                }
            }
            if !projects.is_empty() {
                break;
            }
        }
        if let (Actor::Agent(agent), [only]) = (&actor, projects.as_slice()) {
            agent.set_project(only.id.clone());
        }
        Ok(Caller::new(actor, projects, &self.agents))
    }

    pub(super) async fn inspect(&self, path: &Path, proof: Proof) -> Result<Option<Folder>> {
        let (owned, user_home) = (path.to_owned(), self.context.user_home.clone());
        self.context.disk.run_briefly(path, move || Folder::inspect(&owned, proof, &user_home)).await
    }

    async fn project_of(&self, folder: Folder) -> Result<Project> {
        let sought = folder.clone();
        if let Some(project) = self.context.store.read(move |db| projects::current(db, &sought)).await? {
            return Ok(project);
        }
        let stored = self.context.store.write(move |change| {
            let project = projects::ensure(change.db, &folder)?;
            change.publish(Event::Changed(project.id.clone()));
            Ok(project)
        });
        stored.await
    }
}
