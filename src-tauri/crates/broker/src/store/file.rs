//! The store as a file. These only read it, so they work whether or not a broker has it open.

use std::fs::File;
use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use tempfile::{NamedTempFile, TempPath};

use super::{Sql, connect, opening};
use crate::error::fault_of;
use crate::{Error, Result};

type Failure = Box<dyn std::error::Error>;

/// Runs SQLite's integrity checks, and returns the number of annotations.
pub fn check_store(store: &Path) -> Result<u32> {
    let db = open(store)?;
    check(&db, store, "integrity_check")?;
    if db.first("PRAGMA foreign_key_check", [], |_| Ok(()))?.is_some() {
        return Err(damaged(store, &"a row refers to one that is gone"));
    }
    db.query_row("SELECT count(*) FROM annotations", [], |row| row.get(0))
        .map_err(|error| unusable(store, &error))
}

pub(super) fn check(db: &Connection, store: &Path, pragma: &str) -> Result<()> {
    let verdict: String = db
        .query_row(&format!("PRAGMA {pragma}(1)"), [], |row| row.get(0))
        .map_err(|error| unusable(store, &error))?;
    if verdict == "ok" { Ok(()) } else { Err(damaged(store, &verdict.lines().last().unwrap_or_default())) }
}

/// Writes one consistent copy, for its owner alone. It never replaces a file.
pub fn back_up_store(store: &Path, backup: &Path) -> Result<()> {
    let db = open(store)?;
    let write = || -> Result<(), Failure> {
        if backup.exists() {
            return Err("it exists already".into());
        }
        copy(&db, backup)?.persist_noclobber(backup).map_err(|failure| failure.error)?;
        flush_name(backup)
    };
    write().map_err(|error| {
        Error::Conflict(format!("cannot write {} ({error}); name a new file", backup.display()))
    })
}

/// A flushed copy, under a temporary name beside `place`.
pub(super) fn copy(db: &Connection, place: &Path) -> Result<TempPath, Failure> {
    let copy = NamedTempFile::new_in(place.parent().unwrap_or(place))
        .map_err(|_| "its folder is missing, full, or not yours")?;
    db.execute("VACUUM INTO ?", [copy.path().to_str().ok_or("its name is not UTF-8")?])?;
    copy.as_file().sync_all()?;
    Ok(copy.into_temp_path())
}

/// Gives a copy its name, durably.
pub(super) fn put(copy: TempPath, place: &Path) -> Result<(), Failure> {
    copy.persist(place)?;
    flush_name(place)
}

fn flush_name(place: &Path) -> Result<(), Failure> {
    Ok(File::open(place.parent().unwrap_or(place))?.sync_all()?)
}

fn open(store: &Path) -> Result<Connection> {
    if !store.exists() {
        return Err(Error::Open {
            path: store.into(),
            problem: "there is none yet. Redline makes it when it first starts".to_owned(),
        });
    }
    let db = connect(store, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(|error| unusable(store, &error))?;
    opening::format_of(&db, store).map(|_| db)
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
