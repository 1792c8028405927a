//! Moves unlinked sessions, with all they hold, into their project.

use std::collections::HashSet;
use std::path::Path;

use rusqlite::Connection;

use super::Projects;
use super::bootstrap::{home_for, session_of};
use super::sources::{Names, rename_sources, source_paths};
use crate::machine::detect::{Detection, FoundBy, Link};
use crate::machine::folder::{Folder, Proof};
use crate::model::Linked;
use crate::store::sessions::{self, Session, SessionHome};
use crate::store::{self, Change, annotations, idempotency, projects};
use crate::{Error, Event, Origin, Result};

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
        let name = origin.to_string();
        let names =
            self.find_moving_sources(&folder, found_by, move |db| unlinked_sessions(db, &name)).await?;
        let linked = self.context.store.write(move |change| {
            store::origins::set_link(change.db, &origin, &Link { folder: folder.path.clone(), forced })?;
            let home = home_for(change.db, origin.as_str(), &Detection::Found(folder, found_by))?;
            let moved = relocate(change, &unlinked_sessions(change.db, origin.as_str())?, &home, &names)?;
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

    /// Moves a session whose bootstrap could not wait for `detection`.
    pub(super) async fn settle_search(&self, session: Session, detection: Detection) -> Result<()> {
        let names = match &detection {
            Detection::Found(folder, found_by) => {
                let moving = vec![session.clone()];
                self.find_moving_sources(folder, *found_by, |_| Ok(moving)).await?
            }
            Detection::Unlinked { .. } => Names::default(),
        };
        let settled = self.context.store.write(move |change| {
            // The user may have linked it meanwhile.
            if session_of(change.db, &session.id)?.home.found_by == FoundBy::Searching {
                let home = home_for(change.db, &session.browser.origin, &detection)?;
                relocate(change, &[session], &home, &names)?;
            }
            Ok(())
        });
        settled.await?;
        self.baselines.resume().await
    }

    /// Resolves the paths before the transaction, so that the writer never waits on a project's files.
    async fn find_moving_sources(
        &self,
        folder: &Folder,
        found_by: FoundBy,
        moving: impl FnOnce(&Connection) -> Result<Vec<Session>> + Send + 'static,
    ) -> Result<Names> {
        let paths = self.context.store.read(move |db| {
            let mut paths = HashSet::new();
            for session in moving(db)? {
                for annotation in annotations::of_session(db, &session.id)? {
                    paths.extend(source_paths(&mut annotations::content(db, &annotation)?));
                }
            }
            Ok(paths)
        });
        let paths = paths.await?;
        Ok(self
            .find_sources(folder.root.clone(), folder.path.clone(), found_by, paths)
            .await
            .unwrap_or_default())
    }
}

fn unlinked_sessions(db: &Connection, origin: &str) -> Result<Vec<Session>> {
    projects::unlinked(db, origin)?.map_or(Ok(Vec::new()), |project| sessions::of_project(db, &project.id))
}

/// Returns how many open annotations moved.
fn relocate(
    change: &mut Change<'_>,
    moving: &[Session],
    home: &SessionHome,
    source_names: &Names,
) -> Result<u32> {
    let mut open = 0;
    for session in moving {
        let session_id = sessions::relocate(change.db, session, home)?;
        for annotation in annotations::of_session(change.db, &session.id)? {
            let mut content = annotations::content(change.db, &annotation)?;
            rename_sources(&mut content, source_names);
            annotations::relocate(change, &annotation, &home.project_id, &session_id, &content)?;
            open += u32::from(annotation.status.is_open());
        }
        idempotency::follow_annotations(change.db, &session.home.project_id)?;
    }
    let project = home.project_id.clone();
    change.publish(if open > 0 { Event::Queued(project) } else { Event::Changed(project) });
    Ok(open)
}
