//! Finds the project that an agent or a terminal works in.

use std::path::Path;

use super::Projects;
use crate::caller::{ID_CHARS, choices};
use crate::machine::folder::{Folder, Proof};
use crate::store::projects::{self, Project};
use crate::text::quote;
use crate::{Actor, Caller, Clue, Error, Result};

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
    /// The folder is read anew each time, so that a caller and its pages agree after it moves or is replaced.
    pub async fn caller_from(&self, actor: Actor, clues: &[Clue]) -> Result<Caller> {
        let mut moved = None;
        for clue in clues {
            if let Clue::Process { pid, started_in } = clue {
                moved = self.follow_process(*pid, started_in).await?;
            }
        }
        let mut projects: Vec<Project> = Vec::new();
        for clue in clues {
            let (paths, proof) = match clue {
                Clue::Folders(paths) => (paths.as_slice(), Proof::None),
                Clue::WorkingDirectory(path) => (std::slice::from_ref(path), Proof::MarkerAtOrAbove),
                Clue::Process { .. } => continue,
            };
            for path in paths {
                let followed = moved.as_ref().filter(|place| !path.starts_with(&place.root));
                let followed = followed.and_then(|place| place.follow(path));
                if let Some(project) =
                    self.project_at_or_from(followed.as_ref().unwrap_or(path), proof).await?
                {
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

    /// The project at `path`, or else the one that has moved away from there.
    async fn project_at_or_from(&self, path: &Path, proof: Proof) -> Result<Option<Project>> {
        if let Some(project) = self.project_at(path, proof).await? {
            return Ok(Some(project));
        }
        match self.moved_path(path).await? {
            Some(moved) => self.project_at(&moved, proof).await,
            None => Ok(None),
        }
    }

    async fn project_at(&self, path: &Path, proof: Proof) -> Result<Option<Project>> {
        let Some(folder) = self.inspect(path, proof).await? else { return Ok(None) };
        self.project_of(folder).await.map(Some)
    }

    pub(super) async fn inspect(&self, path: &Path, proof: Proof) -> Result<Option<Folder>> {
        let (owned, user_home) = (path.to_owned(), self.context.user_home.clone());
        self.context.disk.run_briefly(path, move || Folder::inspect(&owned, proof, &user_home)).await
    }
}
