//! Keeps each edit's candidate files as they were, and names the tokens for its values.
//!
//! That happens after the post is answered, and before any agent is told of the edit. Being due is
//! stored with the annotation, so a crash in between loses nothing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use redline_source::{Study, Tree};
use rusqlite::Connection;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, timeout, timeout_at};

use super::{Broker, Event};
use crate::inquiry::Inquiry;
use crate::store::annotations::{self, Annotation};
use crate::store::{Change, projects, sessions, settings, snapshots};
use crate::{ProjectId, Result};

const BATCH: u32 = 64;
/// A batch reads each file once, so it must end before that reading is stale.
const BATCH_TIME: Duration = Duration::from_millis(200);
/// While posts keep coming, snapshots give way for this long between batches, unless an answer waits.
const REST: Duration = Duration::from_millis(100);

/// The projects that have a task at work, each with a signal after every batch.
#[derive(Default)]
pub(super) struct Snapshots(Mutex<HashMap<ProjectId, Task>>);

#[derive(Default)]
struct Task {
    /// More may have become due since the last batch began.
    has_news: bool,
    /// Ends a rest.
    hurry: Arc<Notify>,
    progress: watch::Sender<()>,
}

/// Notes whether an answer holds an annotation whose snapshot is still to come.
pub(super) struct Due {
    /// Those queued later are not waited for, or a steady stream of posts would hold every answer up.
    up_to_position: i64,
    project: Option<ProjectId>,
}

impl Due {
    pub fn note(&mut self, annotation: &Annotation) {
        if annotation.is_snapshot_due && annotation.queue_position <= self.up_to_position {
            self.project.get_or_insert_with(|| annotation.project_id.clone());
        }
    }
}

impl Broker {
    /// Reads once the annotations in the answer have their snapshots, or else at `deadline`.
    pub(super) async fn read_after_snapshots<T: Send + 'static>(
        &self,
        deadline: Instant,
        query: impl Fn(&Connection, &mut Due) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let query = Arc::new(query);
        let (mut may_wait, mut first_end) = (true, None);
        loop {
            let query = Arc::clone(&query);
            let read = self.0.store.read(move |db| {
                let up_to_position = first_end.map_or_else(|| settings::last_queue_position(db), Ok)?;
                let mut due = Due { up_to_position, project: None };
                Ok((query(db, &mut due)?, due))
            });
            match read.await? {
                (_, Due { project: Some(project), up_to_position }) if may_wait => {
                    first_end = Some(up_to_position);
                    let mut progress = self.with_task(project, |task| {
                        task.hurry.notify_one();
                        task.progress.subscribe()
                    });
                    // A task that ends with no batch has either failed or had nothing left to do.
                    may_wait = matches!(timeout_at(deadline, progress.changed()).await, Ok(Ok(())));
                }
                (answer, _) => return Ok(answer),
            }
        }
    }

    pub(super) fn start_snapshots(&self, project: ProjectId) {
        self.with_task(project, |_| ());
    }

    fn with_task<T>(&self, project: ProjectId, act: impl FnOnce(&Task) -> T) -> T {
        let mut tasks = self.0.snapshots.0.lock();
        let task =
            tasks.entry(project.clone()).and_modify(|task| task.has_news = true).or_insert_with(|| {
                tokio::spawn(self.clone().take_snapshots(project));
                Task::default()
            });
        act(task)
    }

    /// Takes all that are due, in any project.
    pub(super) async fn resume_snapshots(&self) -> Result<()> {
        for project in self.0.store.read(snapshots::projects_with_due).await? {
            self.start_snapshots(project);
        }
        Ok(())
    }

    async fn take_snapshots(self, project: ProjectId) {
        loop {
            let taken = self.take_batch(project.clone()).await;
            let has_more =
                taken.inspect_err(|error| tracing::warn!(%error, "a snapshot is still due")).unwrap_or(false);
            let rest_until = {
                let mut tasks = self.0.snapshots.0.lock();
                let Some(task) = tasks.get_mut(&project).filter(|task| has_more || task.has_news) else {
                    tasks.remove(&project);
                    return;
                };
                if has_more {
                    task.progress.send_replace(());
                }
                std::mem::take(&mut task.has_news).then(|| Arc::clone(&task.hurry))
            };
            if let Some(hurry) = rest_until {
                let _ = timeout(REST, hurry.notified()).await;
            }
        }
    }

    /// Returns whether any was due.
    async fn take_batch(&self, project: ProjectId) -> Result<bool> {
        let read = self.0.store.read(move |db| {
            let due = annotations::with_snapshot_due(db, &project, BATCH)?;
            let inquiries =
                due.iter().map(|annotation| inquiry(db, annotation)).collect::<Result<Vec<_>>>()?;
            Ok((projects::get(db, &project)?.root.map(PathBuf::from), due, inquiries))
        });
        let (root, due, inquiries) = read.await?;
        if due.is_empty() {
            return Ok(false);
        }
        let mut studies = match root {
            Some(root) => {
                self.0.disk.run(&root.clone(), move || Ok(study(&root, &inquiries))).await.unwrap_or_default()
            }
            None => due.iter().map(|_| Study::default()).collect(),
        };
        // One that cannot be studied must not hold up the rest.
        studies.extend(studies.is_empty().then(Study::default));
        let kept = self.0.store.write(move |change| {
            due.iter().zip(studies).try_for_each(|(annotation, study)| keep(change, annotation, study))
        });
        kept.await.map(|()| true)
    }
}

pub(super) fn inquiry(db: &Connection, annotation: &Annotation) -> Result<Inquiry> {
    let root = projects::get(db, &annotation.project_id)?.root.unwrap_or_default();
    let folder = sessions::get(db, &annotation.session_id)?.home.folder.unwrap_or_default();
    Ok(Inquiry::new(
        &annotations::content(db, annotation)?,
        folder.strip_prefix(root).unwrap_or(Path::new("")),
    ))
}

fn study(root: &Path, inquiries: &[Inquiry]) -> Vec<Study> {
    let (tree, started) = (Tree::on_disk(root), std::time::Instant::now());
    let in_time =
        inquiries.iter().enumerate().take_while(|(done, _)| *done == 0 || started.elapsed() < BATCH_TIME);
    in_time.map(|(_, inquiry)| inquiry.study(&tree)).collect()
}

fn keep(change: &mut Change<'_>, annotation: &Annotation, study: Study) -> Result<()> {
    // It may have been pruned, or linked to another project, while its files were read.
    let is_in_place = |now: &Annotation| now.project_id == annotation.project_id;
    if !annotations::find(change.db, annotation.id.as_str())?.as_ref().is_some_and(is_in_place) {
        return Ok(());
    }
    snapshots::put(change.db, annotation.number, &study.snapshot)?;
    if study.tokens.iter().any(Option::is_some) {
        let mut content = annotations::content(change.db, annotation)?;
        let styles = content.changes.iter_mut().filter(|change| change.asks_for_something());
        styles.zip(study.tokens).for_each(|(style, token)| style.token = token);
        annotations::set_content(change.db, annotation, &content)?;
        change.publish(Event::Changed(annotation.project_id.clone()));
    }
    Ok(())
}
