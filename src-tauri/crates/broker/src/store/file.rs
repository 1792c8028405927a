//! Copies and checks the store's file, and says what is wrong with one.

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode};
use tempfile::{NamedTempFile, TempPath};

use crate::error::fault_of;
use crate::{Error, Result};

pub(super) type Failure = Box<dyn std::error::Error>;

pub(super) fn check(db: &Connection, store: &Path, pragma: &str) -> Result<()> {
    let verdict: String = db
        .query_row(&format!("PRAGMA {pragma}(1)"), [], |row| row.get(0))
        .map_err(|error| unusable(store, &error))?;
    if verdict == "ok" { Ok(()) } else { Err(damaged(store, &verdict.lines().last().unwrap_or_default())) }
}

/// A flushed copy, under a temporary name beside `place`.
pub(super) fn copy(db: &Connection, place: &Path) -> Result<TempPath, Failure> {
    let copy = NamedTempFile::new_in(place.parent().unwrap_or(place))
        .map_err(|_| "its folder is missing, full, or not yours")?;
    db.execute("VACUUM INTO ?", [copy.path().to_str().ok_or("its name is not UTF-8")?])?;
    // On macOS, `sync_all` fails on a network share, where a backup may go.
    rustix::fs::fsync(&copy)?;
    Ok(copy.into_temp_path())
}

/// Gives a copy its name, durably.
pub(super) fn put(copy: TempPath, place: &Path) -> Result<(), Failure> {
    copy.persist(place)?;
    Ok(File::open(place.parent().unwrap_or(place))?.sync_all()?)
}

/// Only damage gets the advice to move the store away.
pub(super) fn unusable(store: &Path, error: &rusqlite::Error) -> Error {
    let is_damage =
        matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase));
    match fault_of(error).filter(|_| !is_damage) {
        Some((cause, fix)) => Error::Open { path: store.into(), problem: format!("{cause}. {fix}") },
        None => damaged(store, error),
    }
}

pub(super) fn damaged(store: &Path, cause: &dyn std::fmt::Display) -> Error {
    let problem = format!(
        "{cause}. If it is damaged, move it away and Redline starts a new one, or put a backup in its place"
    );
    Error::Open { path: store.into(), problem }
}

pub(super) fn beside(store: &Path, suffix: &str) -> PathBuf {
    let mut name = store.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
