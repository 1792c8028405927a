//! The store as a file. These only read it, so they work whether or not a broker has it open.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::{Sql, connect, refuse_newer};
use crate::{Error, Result};

/// Runs SQLite's integrity checks, and returns the number of annotations.
pub fn check_store(store: &Path) -> Result<u32> {
    let db = open(store)?;
    let failed = |problem: &dyn std::fmt::Display| damaged(store, problem);
    let verdict: String =
        db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)).map_err(|error| failed(&error))?;
    if verdict != "ok" {
        return Err(failed(&verdict.lines().last().unwrap_or_default()));
    }
    if db.first("PRAGMA foreign_key_check", [], |_| Ok(()))?.is_some() {
        return Err(failed(&"a row refers to one that is gone"));
    }
    db.query_row("SELECT count(*) FROM annotations", [], |row| row.get(0)).map_err(|error| failed(&error))
}

/// Writes one consistent copy, for its owner alone. It never replaces a file.
pub fn back_up_store(store: &Path, copy: &Path) -> Result<()> {
    let db = open(store)?;
    let write = || -> Result<(), Box<dyn std::error::Error>> {
        if copy.exists() {
            return Err("it exists already".into());
        }
        let unfinished = tempfile::NamedTempFile::new_in(copy.parent().unwrap_or(copy))
            .map_err(|_| "its folder is missing, or not yours")?;
        db.execute("VACUUM INTO ?", [unfinished.path().to_str().ok_or("its name is not UTF-8")?])?;
        unfinished.as_file().sync_all()?;
        Ok(unfinished.into_temp_path().persist_noclobber(copy).map_err(|failure| failure.error)?)
    };
    write().map_err(|error| {
        Error::Conflict(format!("cannot write {} ({error}); name a new file", copy.display()))
    })
}

fn open(store: &Path) -> Result<Connection> {
    if !store.exists() {
        return Err(Error::Open {
            path: store.into(),
            problem: "there is none yet. Redline makes it when it first starts".to_owned(),
        });
    }
    let db = connect(store, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(|error| damaged(store, &error))?;
    refuse_newer(&db, store).map(|()| db)
}

pub(super) fn damaged(store: &Path, cause: &dyn std::fmt::Display) -> Error {
    let problem = format!(
        "{cause}. If it is damaged, move it away and Redline starts a new one, or put a backup in its place"
    );
    Error::Open { path: store.into(), problem }
}
