//! The user's say in who gets a project's work, and when.

use super::Queue;
use crate::model::Pausing;
use crate::store::{dispatch, projects};
use crate::{Caller, Event, ProjectId, Result};

impl Queue {
    /// Holds the caller's project's work back from waits and watches, or releases it.
    pub async fn set_paused(&self, caller: &Caller, paused: bool) -> Result<Pausing> {
        let caller = caller.clone();
        let pausing = self.context.store.write(move |change| {
            let project = projects::get(change.db, &caller.view(change.db, None)?.project.id)?;
            let changed = dispatch::get(change.db, &project.id)?.is_paused != paused;
            dispatch::set_paused(change.db, &project.id, paused)?;
            // An agent that was woken just before the pause could take nothing.
            if changed && !paused {
                dispatch::announce_again_from(change.db, &project.id, 1)?;
            }
            change.publish(if paused {
                Event::Changed(project.id.clone())
            } else {
                Event::Queued(project.id.clone())
            });
            Ok(Pausing { project: project.to_name(), paused, changed, open: project.open })
        });
        pausing.await
    }

    /// That listener gets the project's work whenever it listens. With `None`, the newest does.
    pub async fn pick_listener(&self, project: ProjectId, id: Option<String>) -> Result<()> {
        let picked = self.context.store.write(move |change| {
            dispatch::pick(change.db, &project, id.as_deref())?;
            change.publish(Event::Listeners(project));
            Ok(())
        });
        picked.await
    }
}
