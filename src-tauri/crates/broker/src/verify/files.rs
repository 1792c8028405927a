//! Which source files have changed since an annotation arrived, and how.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use redline_source::{SourceFile, Tree};
use rusqlite::Connection;
use tokio::time::{Instant, timeout_at};

use super::Verifier;
use crate::model::FileDiff;
use crate::scan::{self, Before, ChangedFile};
use crate::source_query::app_folder;
use crate::store::annotations::Annotation;
use crate::store::{scans, snapshots};
use crate::{AnnotationId, Result, Time};

/// A walk of a huge repository is cut short here. It has passed the files near the app by then.
const WALK_TIMEOUT: Duration = Duration::from_millis(1500);
const FILES_TIMEOUT: Duration = Duration::from_millis(3000);
/// A comparison stops this long before the deadline, so that what it has found is not lost.
const DIFF_TIME: Duration = Duration::from_millis(500);
const MAX_DIFF_BYTES: usize = 64 * 1024;

pub(crate) struct Roots {
    /// The project's own, which the page shows.
    pub served: PathBuf,
    /// Another worktree of it, in which the agent runs or which it has named.
    pub worktree: Option<PathBuf>,
    pub is_named: bool,
}

/// Where to look for an annotation's changes.
pub(crate) struct Workplace {
    annotation: Annotation,
    app_folder: String,
    roots: Roots,
}

impl Workplace {
    pub fn read(db: &Connection, annotation: Annotation, roots: Roots) -> Result<Self> {
        Ok(Self { app_folder: app_folder(db, &annotation)?, annotation, roots })
    }
}

#[derive(Default)]
pub(crate) struct Changes {
    pub files: Vec<String>,
    pub diffs: Vec<FileDiff>,
    pub saved_at: Option<Time>,
    pub is_in_other_worktree: bool,
    /// The files were read, and none differs.
    pub is_unchanged: bool,
}

impl Changes {
    /// With no word from the files, any of them may have just been saved.
    pub(super) fn unread(is_in_other_worktree: bool) -> Self {
        Self { saved_at: Some(Time::now()), is_in_other_worktree, ..Self::default() }
    }
}

/// What the annotations of one call share.
struct Search {
    deadline: Instant,
    listings: HashMap<(PathBuf, String), Arc<[SourceFile]>>,
    by_scan: HashMap<i64, Arc<Changes>>,
}

impl Verifier {
    /// Names no files for those whose files gave no answer in time.
    pub async fn changed_files(
        &self,
        workplaces: Vec<Workplace>,
    ) -> Result<HashMap<AnnotationId, Arc<Changes>>> {
        let deadline = Instant::now() + FILES_TIMEOUT;
        let mut search = Search { deadline, listings: HashMap::new(), by_scan: HashMap::new() };
        let mut found = HashMap::new();
        for workplace in workplaces {
            let Annotation { id, scan, .. } = &workplace.annotation;
            if let Some(changes) = scan.and_then(|scan| search.by_scan.get(&scan)) {
                found.insert(id.clone(), Arc::clone(changes));
                continue;
            }
            let mut changes = Changes::unread(workplace.roots.worktree.is_some());
            if Instant::now() < deadline
                && let Ok(read) = timeout_at(deadline, self.changes(&workplace, &mut search)).await
            {
                changes = read?;
            }
            let changes = Arc::new(changes);
            search.by_scan.extend(scan.map(|scan| (scan, Arc::clone(&changes))));
            found.insert(id.clone(), changes);
        }
        Ok(found)
    }

    async fn changes(&self, workplace: &Workplace, search: &mut Search) -> Result<Changes> {
        let Roots { served, worktree, is_named } = &workplace.roots;
        let Some(worktree) = worktree else { return self.changes_in(served, workplace, search).await };
        let elsewhere =
            Changes { is_in_other_worktree: true, ..self.changes_in(worktree, workplace, search).await? };
        if *is_named || !elsewhere.files.is_empty() {
            return Ok(elsewhere);
        }
        // An agent in a worktree may still have edited the page's own files.
        let own = self.changes_in(served, workplace, search).await?;
        Ok(if own.files.is_empty() { elsewhere } else { own })
    }

    async fn changes_in(&self, root: &Path, workplace: &Workplace, search: &mut Search) -> Result<Changes> {
        let listing = self.listing(root, &workplace.app_folder, search).await?;
        let annotation = workplace.annotation.clone();
        let scan = self.store.read(move |db| scans::of(db, &annotation)).await?;
        let (own_root, served) = (root.to_owned(), workplace.roots.served.clone());
        let deadline = (search.deadline - DIFF_TIME).into_std();
        let compare = move || {
            let served = if served == own_root { None } else { Some(Tree::on_disk(&served)) };
            Ok(scan::compare(&Tree::on_disk(&own_root), served.as_ref(), &listing, &scan, deadline))
        };
        let comparison = self.disk.run(root, compare).await?;
        let described = self.store.read(move |db| {
            Ok(Changes {
                is_unchanged: comparison.files.is_empty(),
                diffs: diffs(db, &comparison.files)?,
                files: comparison.files.into_iter().map(|file| file.name).collect(),
                saved_at: comparison.saved_at,
                is_in_other_worktree: false,
            })
        });
        described.await
    }

    async fn listing(&self, root: &Path, app_folder: &str, search: &mut Search) -> Result<Arc<[SourceFile]>> {
        let key = (root.to_owned(), app_folder.to_owned());
        if let Some(listing) = search.listings.get(&key) {
            return Ok(Arc::clone(listing));
        }
        let (own_root, app_folder) = key.clone();
        let walk = move || {
            let (tree, started) = (Tree::on_disk(&own_root), std::time::Instant::now());
            Ok(tree.walk(&app_folder).take_while(|_| started.elapsed() < WALK_TIMEOUT).collect())
        };
        let listing: Arc<[SourceFile]> = self.disk.run(root, walk).await?;
        search.listings.insert(key, Arc::clone(&listing));
        Ok(listing)
    }
}

fn diffs(db: &Connection, files: &[ChangedFile]) -> Result<Vec<FileDiff>> {
    let (mut diffs, mut bytes) = (Vec::new(), 0);
    for file in files {
        let before = match file.before {
            Before::Version(version) => snapshots::text(db, version)?,
            Before::Absent => String::new(),
            Before::Unknown => continue,
        };
        let hunks = redline_source::diff(&before, &file.text);
        bytes += hunks.len();
        if bytes > MAX_DIFF_BYTES {
            break;
        }
        if !hunks.is_empty() {
            diffs.push(FileDiff { file: file.name.clone(), hunks });
        }
    }
    Ok(diffs)
}
