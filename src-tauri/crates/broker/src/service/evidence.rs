//! Asks the project's files about annotations: where the element is, and whether the change was made.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use redline_source::{Snapshot, Tree};
use rusqlite::Connection;
use tokio::time::{Instant, timeout_at};

use super::snapshots::inquiry;
use super::{Broker, Caller, Event};
use crate::inquiry::{Inquiry, unjudged};
use crate::model::{Evidence, Resolution, SourceContext, Status, Verdict};
use crate::project::disk::PATIENCE;
use crate::project::folder::{Folder, Proof};
use crate::store::annotations::Annotation;
use crate::store::projects::{self, Project};
use crate::store::{Change, resolutions, snapshots};
use crate::text::inline;
use crate::{AnnotationId, Error, Result};

const PATH_CHARS: usize = 300;

pub(super) type Judged = HashMap<AnnotationId, Resolution>;

/// All that is needed to ask the files about one annotation.
pub(super) struct Case {
    id: AnnotationId,
    inquiry: Inquiry,
    snapshot: Snapshot,
    /// The likeliest first. None for an unlinked project.
    roots: Vec<PathBuf>,
}

impl Case {
    pub fn read(db: &Connection, caller: &Caller, annotation: &Annotation) -> Result<Self> {
        Ok(Self {
            id: annotation.id.clone(),
            inquiry: inquiry(db, annotation)?,
            snapshot: snapshots::get(db, annotation.number)?,
            roots: roots(caller, &projects::get(db, &annotation.project_id)?)?,
        })
    }

    /// An agent in a worktree may still have edited the page's own files.
    fn judge(&self, trees: &mut HashMap<PathBuf, Tree>) -> Resolution {
        let mut judged = self.roots.iter().map(|root| {
            self.inquiry
                .judge(trees.entry(root.clone()).or_insert_with(|| Tree::on_disk(root)), &self.snapshot)
        });
        let is_matched = |resolution: &Resolution| resolution.evidence.verdict == Verdict::Matched;
        match judged.next() {
            Some(first) if is_matched(&first) => first,
            Some(first) => judged.find(is_matched).unwrap_or(first),
            None => unjudged("the page is not linked to a project's folder"),
        }
    }
}

impl Broker {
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

    /// `None` also when the files give no answer in time.
    pub(super) async fn source_context(&self, case: Case, deadline: Instant) -> Option<SourceContext> {
        let root = case.roots.first().filter(|_| Instant::now() < deadline)?.clone();
        let find = move || {
            Ok(case.roots.iter().find_map(|root| case.inquiry.context(&Tree::on_disk(root), &case.snapshot)))
        };
        timeout_at(deadline, self.0.disk.run(&root, find)).await.ok()?.ok()?
    }

    /// Leaves out those that cannot be resolved, and those that there was no time for.
    pub(super) async fn judge(&self, caller: &Caller, ids: &[String]) -> Result<Judged> {
        let (caller, ids, deadline) = (caller.clone(), Arc::<[String]>::from(ids), Instant::now() + PATIENCE);
        let cases = self.read_after_snapshots(deadline, move |db, due| {
            let known = ids.iter().filter_map(|id| caller.annotation(db, id).ok());
            let open = known.filter(|annotation| annotation.status != Status::Dismissed);
            open.inspect(|annotation| due.note(annotation))
                .map(|annotation| Case::read(db, &caller, &annotation))
                .collect()
        });
        let cases: Vec<Case> = cases.await?;
        let folder = cases.iter().find_map(|case| case.roots.first().cloned()).unwrap_or_default();
        let (sender, judged) = mpsc::channel();
        let judging = self.0.disk.run(&folder, move || {
            let mut trees = HashMap::new();
            // Sending fails once the deadline has passed.
            Ok(cases.iter().all(|case| sender.send((case.id.clone(), case.judge(&mut trees))).is_ok()))
        });
        let _ = timeout_at(deadline, judging).await;
        Ok(judged.try_iter().collect())
    }
}

/// One that there was no time for keeps its earlier verdict.
pub(super) fn keep_evidence(
    change: &mut Change<'_>,
    annotation: &Annotation,
    judged: &Judged,
    message: Option<&str>,
) -> Result<Evidence> {
    let latest = match judged.get(&annotation.id) {
        Some(judged) => Some(judged.clone()),
        None => resolutions::get(change.db, annotation.number)?,
    };
    let resolution = Resolution {
        message: message.map(str::to_owned),
        ..latest.unwrap_or_else(|| {
            unjudged("the project's files gave no answer in a second; resolving again checks again")
        })
    };
    resolutions::put(change.db, annotation.number, &resolution)?;
    change.publish(Event::Changed(annotation.project_id.clone()));
    if resolution.evidence.verdict.is_doubtful() && !annotation.verdict.is_some_and(Verdict::is_doubtful) {
        change.publish(Event::NeedsUser(annotation.id.clone()));
    }
    Ok(resolution.evidence)
}

fn roots(caller: &Caller, project: &Project) -> Result<Vec<PathBuf>> {
    let Some(own) = project.root.as_deref().map(Path::new) else { return Ok(Vec::new()) };
    let is_worktree = |repository: Option<&Path>| {
        repository.is_some() && repository == project.repository.as_deref().map(Path::new)
    };
    match &caller.root {
        Some(Folder { root, repository, .. })
            if is_worktree(repository.as_deref()) || root.starts_with(own) || own.starts_with(root) =>
        {
            Ok(vec![root.clone()])
        }
        Some(Folder { root, .. }) => {
            let (root, name) =
                (inline(&root.to_string_lossy(), PATH_CHARS), inline(&project.name, PATH_CHARS));
            Err(Error::invalid(
                "root",
                format!("is {root}, which is no worktree of {name}. Name one that is, or leave it out"),
            ))
        }
        None => {
            let others = caller.workplaces.iter().filter(|other| other.id != project.id);
            let worktrees = others.filter(|other| is_worktree(other.repository.as_deref().map(Path::new)));
            Ok(worktrees
                .filter_map(|other| other.root.as_ref())
                .map(PathBuf::from)
                .take(1)
                .chain([own.into()])
                .collect())
        }
    }
}
