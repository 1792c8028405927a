//! Compares a project's source files with a scan of them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use redline_source::{SourceFile, Tree};

use crate::Time;
use crate::store::scans::{KnownFiles, Scan, ScanUpdate};

/// A scan holds this much of a project, the files nearest to the app first.
const MAX_SCANNED_FILES: usize = 2_000;
const MAX_SCANNED_BYTES: u64 = 16 * 1024 * 1024;
const MAX_CHANGED_FILES: usize = 20;
const NS_IN_MS: i64 = 1_000_000;
/// The clock that stamps files moves in steps, so two saves this close may have one change time.
const CLOCK_STEP_MS: i64 = 20;

/// Reads the files that differ from `known`. Those in `also` are kept even if they are far from the app.
pub(crate) fn update(tree: &Tree, folder: &str, known: &KnownFiles, mut also: HashSet<String>) -> ScanUpdate {
    let taken_at = Time::now();
    let mut update = ScanUpdate { taken_at, is_whole: true, texts: Vec::new(), dropped: Vec::new() };
    let (mut kept, mut bytes) = (HashSet::new(), 0);
    for file in tree.walk(folder) {
        bytes += file.bytes;
        if kept.len() == MAX_SCANNED_FILES || bytes > MAX_SCANNED_BYTES {
            update.is_whole = false;
            break;
        }
        also.remove(&file.name);
        if known.get(&file.name).is_none_or(|known| known.changed_ns != Some(file.changed_ns)) {
            let Some(text) = tree.text(&file.name) else { continue };
            let changed_ns = if is_since(&file, taken_at) { None } else { Some(file.changed_ns) };
            update.texts.push((file.name.clone(), changed_ns, text));
        }
        kept.insert(file.name);
    }
    for name in also {
        if let Some(text) = tree.text(&name) {
            update.texts.push((name.clone(), None, text));
            kept.insert(name);
        }
    }
    update.dropped.extend(known.keys().filter(|name| !kept.contains(*name)).cloned());
    update
}

#[derive(Default)]
pub(crate) struct Comparison {
    pub files: Vec<ChangedFile>,
    /// When a file was last saved, even if with its old text.
    pub saved_at: Option<Time>,
}

pub(crate) struct ChangedFile {
    pub name: String,
    pub before: Before,
    /// Empty if it was deleted.
    pub text: Arc<str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Before {
    Version(i64),
    Absent,
    /// It lies beyond the scan.
    Unknown,
}

/// `listing` is a walk of `tree`. If that is another worktree, `served` is the one that was scanned.
pub(crate) fn compare(
    tree: &Tree,
    served: Option<&Tree>,
    listing: &[SourceFile],
    scan: &Scan,
    deadline: Instant,
) -> Comparison {
    let saves = listing.iter().filter(|file| is_since(file, scan.taken_at)).map(|file| file.changed_ns);
    let saved_at = saves.max().and_then(|ns| Time::from_epoch_ms(ns / NS_IN_MS));
    let mut comparison = Comparison { files: Vec::new(), saved_at };
    for file in listing {
        if comparison.files.len() == MAX_CHANGED_FILES || Instant::now() > deadline {
            return comparison;
        }
        comparison.files.extend(changed(tree, served, file, scan));
    }
    // Another worktree also lacks what was never committed.
    if served.is_none() {
        let listed: HashSet<&String> = listing.iter().map(|file| &file.name).collect();
        let mut gone: Vec<_> =
            scan.files.iter().filter(|(name, _)| !listed.contains(name) && tree.is_gone(name)).collect();
        gone.sort_by_key(|(name, _)| *name);
        for (name, known) in gone.into_iter().take(MAX_CHANGED_FILES - comparison.files.len()) {
            let before = Before::Version(known.version);
            comparison.files.push(ChangedFile { name: name.clone(), before, text: Arc::default() });
            comparison.saved_at.get_or_insert_with(Time::now);
        }
    }
    comparison
}

fn changed(tree: &Tree, served: Option<&Tree>, file: &SourceFile, scan: &Scan) -> Option<ChangedFile> {
    let known = scan.files.get(&file.name);
    let may_differ = match known {
        _ if served.is_some() => is_since(file, scan.taken_at),
        Some(known) => known.changed_ns != Some(file.changed_ns),
        None => scan.is_whole || file.changed_ns / NS_IN_MS >= scan.taken_at.epoch_ms(),
    };
    if !may_differ {
        return None;
    }
    let text = tree.text(&file.name)?;
    let before = match known {
        Some(known) if blake3::hash(text.as_bytes()) == known.hash => return None,
        Some(known) => Before::Version(known.version),
        None if scan.is_whole => Before::Absent,
        None if served.is_some_and(|served| served.text(&file.name).as_ref() == Some(&text)) => return None,
        None => Before::Unknown,
    };
    Some(ChangedFile { name: file.name.clone(), before, text })
}

fn is_since(file: &SourceFile, time: Time) -> bool {
    file.changed_ns / NS_IN_MS >= time.epoch_ms() - CLOCK_STEP_MS
}
