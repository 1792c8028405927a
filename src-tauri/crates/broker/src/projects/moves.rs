//! Recognises a folder's project, and follows one that was moved.

use std::path::{Path, PathBuf};

use super::Projects;
use crate::machine::detect::dev_servers;
use crate::machine::disk::DISK_TIMEOUT;
use crate::machine::folder::{Folder, Proof};
use crate::machine::place::{Place, rebase};
use crate::machine::process::working_directory;
use crate::store::projects::{self, Project};
use crate::{Event, Origin, ProjectId, Result};

impl Projects {
    /// Reads the folders of projects that an older Redline stored, so that their next move is followed.
    pub async fn mark_older_projects(self) {
        let unmarked = self.context.store.read(projects::unmarked).await.unwrap_or_default();
        for project in unmarked {
            if let Some(place) = &project.place
                && let Ok(Some(folder)) = self.inspect(&place.root, Proof::None).await
                && (&folder.root, &folder.remote) == (&place.root, &project.remote)
                && let Err(error) = self.store_folder(folder).await
            {
                tracing::warn!(%error, "a project's folder stays unmarked");
            }
        }
    }

    /// The project that `folder` lies in, stored now if it is new or has changed.
    pub(super) async fn project_of(&self, folder: Folder) -> Result<Project> {
        // Every tool call asks this, and waking a thread costs more than the lookup.
        let stored = match self.context.store.try_read(|db| projects::current(db, &folder))? {
            Some(stored) => stored,
            None => {
                let sought = folder.clone();
                self.context.store.read(move |db| projects::current(db, &sought)).await?
            }
        };
        if let Some(project) = stored {
            return Ok(project);
        }
        let (project, moved_from) = self.store_folder(folder.clone()).await?;
        if let Some(old_root) = moved_from {
            tracing::info!(project = %project.id, "project moved");
            self.follow_nested(old_root, &folder.root).await?;
        }
        Ok(project)
    }

    /// The projects that resemble `folder`'s and are no longer at their roots.
    pub(super) async fn missing_lookalikes(&self, folder: &Folder) -> Result<Vec<ProjectId>> {
        let sought = folder.clone();
        let lookalikes = self.context.store.read(move |db| projects::lookalikes(db, &sought)).await?;
        let deadline = tokio::time::Instant::now() + DISK_TIMEOUT;
        let mut missing = Vec::new();
        for Project { id, place, .. } in lookalikes {
            let Some(place) = place else { continue };
            let (root, is_same_folder) = (place.root.clone(), folder.was_at(&place));
            let look = self
                .context
                .disk
                .run(&root, move || Ok(place.is_left() || is_same_folder && !place.holds_original()));
            // If the old root hangs, the same folder at a new one is proof enough.
            if tokio::time::timeout_at(deadline, look).await.unwrap_or(Ok(is_same_folder))? {
                missing.push(id);
            }
        }
        Ok(missing)
    }

    /// Looks for a project that has left its root where its page's dev server now runs.
    pub(super) async fn follow_dev_server(
        &self,
        project: ProjectId,
        place: &Place,
        origin: &str,
    ) -> Result<()> {
        let (origin, user_home) = (Origin::parse(origin), self.context.user_home.clone());
        let servers =
            self.context.disk.run_briefly(&place.root, move || dev_servers(origin.as_ref(), &user_home));
        let folders = servers.await.map(|servers| servers.folders).unwrap_or_default();
        if let Some(folder) = folders.into_iter().find(|folder| folder.was_at(place)) {
            return self.project_of(folder).await.map(drop);
        }
        let root = place.root.clone();
        self.context.store.write(move |change| projects::set_missing(change.db, &project, &root)).await
    }

    /// Where the project is now that a running process started in, if it has moved since.
    ///
    /// An agent in a container or over SSH gives a process id that means nothing here. So the process's folder
    /// counts only if it is a known project that used to be at `started_in`.
    pub(super) async fn follow_process(&self, pid: u32, started_in: &Path) -> Result<Option<Place>> {
        let now = working_directory(&self.context.disk, pid).await;
        let Some(now) = now.filter(|now| now != started_in) else { return Ok(None) };
        let Ok(Some(folder)) = self.inspect(&now, Proof::None).await else { return Ok(None) };
        let sought = folder.clone();
        let known = self.context.store.read(move |db| projects::lookalikes(db, &sought)).await?;
        if !known.iter().flat_map(|project| &project.place).any(|place| folder.was_at(place)) {
            return Ok(None);
        }
        let place = self.project_of(folder).await?.place;
        Ok(place.filter(|place| !started_in.starts_with(&place.root) && place.follow(started_in).is_some()))
    }

    /// Where `path` went, if it lay in exactly one project that has moved away.
    pub(super) async fn moved_path(&self, path: &Path) -> Result<Option<PathBuf>> {
        let moved = self.context.store.read(projects::moved).await?;
        let mut paths: Vec<PathBuf> =
            moved.iter().filter_map(|project| project.place.as_ref()?.follow(path)).collect();
        // A nested project went along with the one around it.
        paths.dedup();
        Ok(if paths.len() == 1 { paths.pop() } else { None })
    }

    /// Also returns the root that the project had, if this moved it.
    async fn store_folder(&self, folder: Folder) -> Result<(Project, Option<PathBuf>)> {
        let missing = self.missing_lookalikes(&folder).await?;
        let stored = self.context.store.write(move |change| {
            let known = projects::recognise(change.db, &folder, &missing)?;
            let old_root = known.as_ref().and_then(|known| Some(known.place.as_ref()?.root.clone()));
            for id in &missing {
                if let Some(place) = projects::get(change.db, id)?.place
                    && place.mark != folder.mark
                {
                    projects::set_missing(change.db, id, &place.root)?;
                }
            }
            let project = projects::store(change.db, known, &folder)?;
            change.publish(Event::Changed(project.id.clone()));
            Ok((project, old_root.filter(|old_root| *old_root != folder.root)))
        });
        stored.await
    }

    /// Submodules and worktrees inside a project move with it.
    async fn follow_nested(&self, old_root: PathBuf, new_root: &Path) -> Result<()> {
        let sought = old_root.clone();
        let nested = self.context.store.read(move |db| projects::under(db, &sought)).await?;
        for place in nested.into_iter().filter_map(|project| project.place) {
            if let Some(path) = rebase(&place.root, &old_root, new_root)
                && let Ok(Some(folder)) = self.inspect(&path, Proof::None).await
                && folder.was_at(&place)
            {
                self.store_folder(folder).await?;
            }
        }
        Ok(())
    }
}
