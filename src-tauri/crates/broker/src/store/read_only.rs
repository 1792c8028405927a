//! Checks and backs up the store. These only read it, so they work whether or not a broker has it open.

use std::fs::File;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::file::{Failure, check, copy, damaged, unusable};
use super::{Sql, connect, opening};
use crate::{Error, Result};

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

/// Writes one consistent copy, for its owner alone. It never replaces a file.
pub fn back_up_store(store: &Path, backup: &Path) -> Result<()> {
    let db = open(store)?;
    let write = || -> Result<(), Failure> {
        if backup.exists() {
            return Err("it exists already".into());
        }
        let copy = copy(&db, backup)?;
        // This takes the name. Not every disk has a rename that refuses to replace.
        File::create_new(backup)?;
        copy.persist(backup)?;
        Ok(rustix::fs::fsync(File::open(backup.parent().unwrap_or(backup))?)?)
    };
    write().map_err(|error| {
        Error::Conflict(format!("cannot write {} ({error}); name a new file", backup.display()))
    })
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
