//! Deletes closed annotations. Nothing else ever deletes one.

use super::Review;
use crate::model::Pruned;
use crate::store::projects::{self, Project};
use crate::store::prune;
use crate::{Caller, Event, Result};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

impl Review {
    /// Covers the caller's project, or all of them if it has none. Each batch is its own transaction.
    pub async fn prune(&self, caller: &Caller, older_than_days: u32, dry_run: bool) -> Result<Pruned> {
        let project = caller.projects.first();
        let closed_by_ms = self.context.now().epoch_ms() - i64::from(older_than_days) * DAY_MS;
        let mut pruned = Pruned { project: project.map(Project::to_name), deleted: 0, dry_run };
        let mut next = Some(0);
        while let Some(after) = next {
            let project = project.map(|project| project.id.clone());
            let batch = self.context.store.write(move |change| {
                let numbers = prune::closed(change.db, project.as_ref(), closed_by_ms, after)?;
                if !dry_run {
                    numbers.iter().try_for_each(|number| prune::delete(change.db, *number))?;
                    if numbers.is_empty() && after > 0 {
                        prune::forget_deleted(change.db)?;
                        let affected = projects::with_sessions(change.db)?;
                        affected.into_iter().for_each(|project| change.publish(Event::Changed(project.id)));
                    }
                }
                Ok(numbers)
            });
            let numbers = batch.await?;
            pruned.deleted += numbers.len();
            next = numbers.last().copied();
        }
        Ok(pruned)
    }
}
