//! Takes each annotation's baseline: the page's pin, the source as it is, the real places in that, and advice for its values.
//!
//! That happens after the post is answered, and before any agent is told of it. Being due is
//! stored with the annotation, so a crash in between loses nothing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use redline_source::{Advice, Tree};
use rusqlite::Connection;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, timeout, timeout_at};

use crate::context::Context;
use crate::machine::crash_marks::CrashMarks;
use crate::scan;
use crate::source_query::{Findings, SourceQuery, app_folder};
use crate::store::annotations::{self, Annotation};
use crate::store::scans::{self, KnownFiles, ScanUpdate};
use crate::store::{Change, projects, settings, snapshots};
use crate::verify::Verifier;
use crate::{AnnotationId, Event, ProjectId, Result};

const BATCH: u32 = 64;
/// How long a batch goes on after its first annotation, whose parsed files the others share.
const BATCH_TIME: Duration = Duration::from_millis(200);
/// While posts keep coming, baselines give way for this long between batches, unless an answer waits.
const REST: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct Baselines {
    context: Context,
    verifier: Verifier,
    crash_marks: CrashMarks,
    tasks: Arc<Mutex<HashMap<ProjectId, Task>>>,
}

/// The work for one project.
#[derive(Default)]
struct Task {
    /// More may have become due since the last batch began.
    has_news: bool,
    /// Ends a rest.
    hurry: Arc<Notify>,
    progress: watch::Sender<()>,
}

/// Notes whether an answer holds an annotation whose baseline is still to come.
pub(crate) struct Due {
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

impl Baselines {
    pub(crate) fn new(context: &Context, verifier: &Verifier, crash_marks: CrashMarks) -> Self {
        Self { context: context.clone(), verifier: verifier.clone(), crash_marks, tasks: Default::default() }
    }

    /// Reads once the annotations in the answer have their baselines, or else at `deadline`.
    pub(crate) async fn read_after<T: Send + 'static>(
        &self,
        deadline: Instant,
        query: impl Fn(&Connection, &mut Due) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let query = Arc::new(query);
        let (mut may_wait, mut first_end) = (true, None);
        loop {
            let query = Arc::clone(&query);
            let read = self.context.store.read(move |db| {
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

    pub(crate) fn start(&self, project: ProjectId) {
        self.with_task(project, |_| ());
    }

    fn with_task<T>(&self, project: ProjectId, act: impl FnOnce(&Task) -> T) -> T {
        let mut tasks = self.tasks.lock();
        let task =
            tasks.entry(project.clone()).and_modify(|task| task.has_news = true).or_insert_with(|| {
                tokio::spawn(self.clone().take_baselines(project));
                Task::default()
            });
        act(task)
    }

    /// Takes all that are due, in any project.
    pub(crate) async fn resume(&self) -> Result<()> {
        for project in self.context.store.read(snapshots::projects_with_due).await? {
            self.start(project);
        }
        Ok(())
    }

    async fn take_baselines(self, project: ProjectId) {
        loop {
            let taken = self.take_batch(project.clone()).await;
            let has_more =
                taken.inspect_err(|error| tracing::warn!(%error, "a baseline is still due")).unwrap_or(false);
            let rest_until = {
                let mut tasks = self.tasks.lock();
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
        let Some(batch) = self.batch_with_pins(&project).await? else { return Ok(false) };
        let batch = Arc::new(batch);
        let mut reading = Reading::default();
        if let Some(root) = &batch.root {
            let (shared, marks, own_root) = (Arc::clone(&batch), self.crash_marks.clone(), root.clone());
            let read = self.context.disk.run(root, move || Ok(shared.read_files(&own_root, &marks)));
            reading = read.await.unwrap_or_default();
        }
        // One whose files cannot be read must not hold up the rest.
        if reading.baselines.is_empty() {
            let skipped = if batch.root.is_some() { 1 } else { batch.due.len() };
            reading.baselines.resize_with(skipped, Findings::default);
        }
        let kept = self.context.store.write(move |change| {
            // A scan is stored as its difference from the last. If that was just pruned, the batch is read again.
            if scans::latest(change.db, &project, &batch.app_folder)? != batch.last_scan {
                return Ok(true);
            }
            let scan = reading.scan.map(|update| scans::add(change.db, &project, &batch.app_folder, &update));
            let scan = scan.transpose()?;
            for ((annotation, query), findings) in batch.due.iter().zip(reading.baselines) {
                keep(change, annotation, query.as_ref(), findings, scan)?;
            }
            Ok(true)
        });
        kept.await
    }

    /// A pin says where to look in the source.
    async fn batch_with_pins(&self, project: &ProjectId) -> Result<Option<Batch>> {
        let read = |project: ProjectId| self.context.store.read(move |db| Batch::read(db, &project));
        let Some(batch) = read(project.clone()).await? else { return Ok(None) };
        let mut has_waited = false;
        for (annotation, _) in &batch.due {
            has_waited |= self.verifier.wait_for_pin(&annotation.id).await;
        }
        if has_waited { read(project.clone()).await } else { Ok(Some(batch)) }
    }

    /// For an annotation whose pin has come after its baseline. The baseline itself stays.
    pub(crate) async fn locate_again(&self, id: AnnotationId) -> Result<()> {
        let own = id.clone();
        let read = self.context.store.read(move |db| {
            let Some(annotation) = annotations::find(db, own.as_str())? else { return Ok(None) };
            Ok(projects::get(db, &annotation.project_id)?.root.zip(SourceQuery::read(db, &annotation)?))
        });
        let Some((root, query)) = read.await? else { return Ok(()) };
        let (root, marks) = (PathBuf::from(root), self.crash_marks.clone());
        let folder = root.clone();
        let find = move || {
            let mark = marks.begin();
            mark.set(&query.id);
            Ok(query.baseline(&Tree::on_disk(&root)))
        };
        let findings = self.context.disk.run(&folder, find).await?;
        let kept = self.context.store.write(move |change| {
            let Some(annotation) = annotations::find(change.db, id.as_str())? else { return Ok(()) };
            let mut content = annotations::content(change.db, &annotation)?;
            findings.correct(&mut content);
            change.publish(Event::Changed(annotation.project_id.clone()));
            annotations::set_content(change.db, &annotation, &content)
        });
        kept.await
    }
}

/// The oldest annotations of one app that are due.
struct Batch {
    root: Option<PathBuf>,
    app_folder: String,
    due: Vec<(Annotation, Option<SourceQuery>)>,
    last_scan: Option<i64>,
    known: KnownFiles,
}

#[derive(Default)]
struct Reading {
    /// For as many of the batch as there was time for.
    baselines: Vec<Findings>,
    scan: Option<ScanUpdate>,
}

impl Batch {
    fn read(db: &Connection, project: &ProjectId) -> Result<Option<Self>> {
        let oldest = annotations::with_snapshot_due(db, project, BATCH)?;
        let Some(first) = oldest.first() else { return Ok(None) };
        let (folder, mut due) = (app_folder(db, first)?, Vec::new());
        for annotation in oldest {
            if app_folder(db, &annotation)? == folder {
                let query = SourceQuery::read(db, &annotation)?;
                due.push((annotation, query));
            }
        }
        let (root, known) = (projects::get(db, project)?.root, scans::latest_files(db, project, &folder)?);
        let last_scan = scans::latest(db, project, &folder)?;
        Ok(Some(Self { root: root.map(PathBuf::from), app_folder: folder, due, last_scan, known }))
    }

    fn read_files(&self, root: &Path, marks: &CrashMarks) -> Reading {
        let (tree, mark) = (Tree::on_disk(root), marks.begin());
        let (mut baselines, mut first_done) = (Vec::new(), None);
        for (annotation, query) in &self.due {
            mark.set(&annotation.id);
            baselines.push(query.as_ref().map(|query| query.baseline(&tree)).unwrap_or_default());
            if first_done.get_or_insert_with(std::time::Instant::now).elapsed() > BATCH_TIME {
                break;
            }
        }
        drop(mark);
        let named =
            baselines.iter().flat_map(|found: &Findings| found.baseline.snapshot.keys().cloned()).collect();
        Reading { scan: Some(scan::update(&tree, &self.app_folder, &self.known, named)), baselines }
    }
}

fn keep(
    change: &mut Change<'_>,
    annotation: &Annotation,
    query: Option<&SourceQuery>,
    findings: Findings,
    scan: Option<i64>,
) -> Result<()> {
    // It may have been pruned, or linked to another project, while its files were read.
    let is_in_place = |now: &Annotation| now.project_id == annotation.project_id;
    if !annotations::find(change.db, annotation.id.as_str())?.as_ref().is_some_and(is_in_place) {
        return Ok(());
    }
    let mut content = annotations::content(change.db, annotation)?;
    // Its pin has come meanwhile, so it stays due.
    if query.is_some_and(|query| query.trail != content.trail) {
        return Ok(());
    }
    let has_moved = findings.correct(&mut content);
    let baseline = findings.baseline;
    snapshots::put(change.db, annotation.number, &baseline.snapshot, scan)?;
    if !has_moved && baseline.advice.iter().all(|advice| *advice == Advice::default()) {
        return Ok(());
    }
    let styles = content.changes.iter_mut().filter(|change| change.asks_for_something());
    for (style, Advice { token, class }) in styles.zip(baseline.advice) {
        style.token = token;
        content.classes.extend(class.map(|class| (style.css_property.clone(), class)));
    }
    annotations::set_content(change.db, annotation, &content)?;
    change.publish(Event::Changed(annotation.project_id.clone()));
    Ok(())
}
