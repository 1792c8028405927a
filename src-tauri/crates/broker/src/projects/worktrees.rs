//! Which copy of a project's files an agent works in.

use std::path::{Path, PathBuf};

use super::Projects;
use crate::machine::folder::{Folder, Proof};
use crate::store::projects::Project;
use crate::text::inline;
use crate::verify::Roots;
use crate::{Caller, Error, Result};

const PATH_CHARS: usize = 300;

impl Projects {
    /// The same caller, reading source from the worktree that `root` lies in.
    pub async fn reading_from(&self, caller: Caller, root: &str) -> Result<Caller> {
        let folder = if Path::new(root).is_absolute() {
            self.inspect(root.as_ref(), Proof::None).await?
        } else {
            None
        };
        let problem = || {
            format!(
                "is {}, which is not a project's folder. Give the worktree's absolute path",
                inline(root, PATH_CHARS)
            )
        };
        Ok(Caller { root: Some(folder.ok_or_else(|| Error::invalid("root", problem()))?), ..caller })
    }
}

impl Caller {
    /// `None` for an unlinked project.
    pub(crate) fn roots(&self, project: &Project) -> Result<Option<Roots>> {
        let Some(served) = project.root.as_deref().map(PathBuf::from) else { return Ok(None) };
        let is_worktree = |repository: Option<&Path>| {
            repository.is_some() && repository == project.repository.as_deref().map(Path::new)
        };
        let worktree = match &self.root {
            Some(Folder { root, .. }) if *root == served => None,
            Some(Folder { root, repository, .. }) if is_worktree(repository.as_deref()) => Some(root.clone()),
            Some(Folder { root, .. }) if root.starts_with(&served) || served.starts_with(root) => None,
            Some(Folder { root, .. }) => {
                let (root, name) =
                    (inline(&root.to_string_lossy(), PATH_CHARS), inline(&project.name, PATH_CHARS));
                let problem =
                    format!("is {root}, which is no worktree of {name}. Name one that is, or leave it out");
                return Err(Error::invalid("root", problem));
            }
            None => (self.workplaces.iter())
                .filter(|other| {
                    other.id != project.id && is_worktree(other.repository.as_deref().map(Path::new))
                })
                .find_map(|other| other.root.as_ref().map(PathBuf::from)),
        };
        Ok(Some(Roots { served, worktree, is_named: self.root.is_some() }))
    }
}
