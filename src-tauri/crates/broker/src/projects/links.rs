//! Moves sessions that have no folder, with all they hold, into their project.

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;

use super::Projects;
use super::bootstrap::{Destination, home_for, session_of};
use super::sources::{SourcePaths, Sources};
use crate::machine::detect::{FoundBy, Link};
use crate::machine::folder::Proof;
use crate::model::Linked;
use crate::store::sessions::{self, Session, SessionHome};
use crate::store::{self, Change, annotations, dispatch, idempotency, projects};
use crate::{Error, Event, Origin, ProjectId, Result};

impl Projects {
    /// Ties an origin to a dev server's folder. A forced link also outranks what Redline detects.
    pub async fn link(&self, origin: Origin, path: &Path, forced: bool) -> Result<Linked> {
        let folder = self.inspect(path, Proof::None).await?.ok_or_else(|| {
            Error::NotFound(format!(
                "{} is not a project's folder. Name the one that holds the app.",
                path.display()
            ))
        })?;
        let found_by = if forced { FoundBy::ForcedLink } else { FoundBy::Link };
        let home = self.home_in(folder.clone(), found_by).await?;
        let mut missing = self.missing_lookalikes(&folder).await?;
        missing.retain(|project| *project != home.project_id);
        let homeless = Homeless { origin: origin.to_string(), missing };
        let sought = homeless.clone();
        let sources = self.find_moving_sources(&home, origin.as_str(), move |db| sought.sessions(db)).await?;
        let linked = self.context.store.write(move |change| {
            store::origins::set_link(change.db, &origin, &Link { folder: folder.path, forced })?;
            let moving = homeless.sessions(change.db)?;
            for session in &moving {
                if dispatch::get(change.db, &session.home.project_id)?.is_paused {
                    dispatch::set_paused(change.db, &home.project_id, true)?;
                }
            }
            let moved = relocate(change, &moving, &home, &sources)?;
            Ok(Linked { project: projects::get(change.db, &home.project_id)?.to_name(), moved })
        });
        let linked = linked.await?;
        self.baselines.start(linked.project.id.clone());
        Ok(linked)
    }

    /// Forgets an origin's link, and returns whether it had one. What has arrived stays where it is.
    pub async fn unlink(&self, origin: Origin) -> Result<bool> {
        let removed = self.context.store.write(move |change| {
            change.publish(Event::OriginsChanged);
            store::origins::remove_link(change.db, &origin)
        });
        removed.await
    }

    /// Moves a session whose bootstrap could not wait for its `destination`.
    pub(super) async fn settle_search(&self, session: Session, destination: Destination) -> Result<()> {
        let sources = match &destination {
            Destination::Project(home) => {
                let moving = vec![session.clone()];
                self.find_moving_sources(home, &session.browser.origin, |_| Ok(moving)).await?
            }
            Destination::Unlinked { .. } => Arc::default(),
        };
        let settled = self.context.store.write(move |change| {
            // The user may have linked it meanwhile.
            if session_of(change.db, &session.id)?.home.found_by == FoundBy::Searching {
                let home = home_for(change.db, &session.browser.origin, destination)?;
                relocate(change, &[session], &home, &sources)?;
            }
            Ok(())
        });
        settled.await?;
        self.baselines.resume().await
    }

    /// Resolves the paths before the transaction, so that the writer never waits on a project's files.
    async fn find_moving_sources(
        &self,
        home: &SessionHome,
        origin: &str,
        moving: impl FnOnce(&Connection) -> Result<Vec<Session>> + Send + 'static,
    ) -> Result<Arc<Sources>> {
        let project = home.project_id.clone();
        let read = self.context.store.read(move |db| {
            let (mut paths, mut old_roots) = (SourcePaths::default(), Vec::new());
            for session in moving(db)? {
                old_roots.extend(projects::get(db, &session.home.project_id)?.place.map(|place| place.root));
                for annotation in annotations::of_session(db, &session.id)? {
                    paths.add(&mut annotations::content(db, &annotation)?);
                }
            }
            Ok((projects::get(db, &project)?.place, paths, old_roots))
        });
        let (Some(mut place), paths, old_roots) = read.await? else { return Ok(Arc::default()) };
        place.former_roots.extend(old_roots);
        Ok(self.find_sources(&place, home, origin, paths).await.unwrap_or_default())
    }
}

/// What a link gives a home: an origin's sessions that are unlinked, or in one of the `missing` projects.
#[derive(Clone)]
struct Homeless {
    origin: String,
    missing: Vec<ProjectId>,
}

impl Homeless {
    fn sessions(&self, db: &Connection) -> Result<Vec<Session>> {
        let unlinked = projects::unlinked(db, &self.origin)?.map(|project| project.id);
        let mut found = Vec::new();
        for project in self.missing.iter().chain(&unlinked) {
            found.extend(sessions::of_project(db, project)?);
        }
        found.retain(|session| session.browser.origin == self.origin);
        Ok(found)
    }
}

/// Returns how many open annotations moved.
fn relocate(
    change: &mut Change<'_>,
    moving: &[Session],
    home: &SessionHome,
    sources: &Sources,
) -> Result<u32> {
    let mut open = 0;
    for session in moving {
        let session_id = sessions::relocate(change.db, session, home)?;
        for annotation in annotations::of_session(change.db, &session.id)? {
            let mut content = annotations::content(change.db, &annotation)?;
            sources.rename(&mut content);
            annotations::relocate(change, &annotation, &home.project_id, &session_id, &content)?;
            open += u32::from(annotation.status.is_open());
        }
        idempotency::follow_annotations(change.db, &session.home.project_id)?;
        change.publish(Event::Changed(session.home.project_id.clone()));
    }
    let project = home.project_id.clone();
    change.publish(if open > 0 { Event::Queued(project) } else { Event::Changed(project) });
    Ok(open)
}
