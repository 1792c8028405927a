//! The files in which each annotation's element was sought, as they were when it arrived.

use std::sync::Arc;

use redline_source::Snapshot;
use rusqlite::{Connection, params};

use super::Sql;
use crate::{ProjectId, Result};

pub(crate) fn projects_with_due(db: &Connection) -> Result<Vec<ProjectId>> {
    db.all("SELECT DISTINCT project_id FROM annotations WHERE is_snapshot_due", [], |row| row.get(0))
}

/// Replaces any earlier one. `scan` is that of the project's other files.
pub(crate) fn put(db: &Connection, annotation: i64, snapshot: &Snapshot, scan: Option<i64>) -> Result<()> {
    db.run("DELETE FROM snapshot_files WHERE annotation = ?", [annotation])?;
    for (name, text) in snapshot {
        db.run(
            "INSERT INTO snapshot_files VALUES (?, ?, ?)",
            params![annotation, name, version_of(db, text)?],
        )?;
    }
    let sql = "UPDATE annotations SET is_snapshot_due = FALSE, scan = ? WHERE number = ?";
    db.run(sql, params![scan, annotation]).map(drop)
}

/// Stores the text unless it is there already.
pub(super) fn version_of(db: &Connection, text: &str) -> Result<i64> {
    let hash: [u8; 32] = blake3::hash(text.as_bytes()).into();
    if let Some(known) = db.first("SELECT id FROM file_versions WHERE hash = ?", [hash], |row| row.get(0))? {
        return Ok(known);
    }
    let sql = "INSERT INTO file_versions (hash, text) VALUES (?, ?) RETURNING id";
    db.one(sql, params![hash, text], |row| row.get(0))
}

/// Empty if it has just been pruned.
pub(crate) fn text(db: &Connection, version: i64) -> Result<String> {
    Ok(db
        .first("SELECT text FROM file_versions WHERE id = ?", [version], |row| row.get(0))?
        .unwrap_or_default())
}

/// Empty if it has none.
pub(crate) fn get(db: &Connection, annotation: i64) -> Result<Snapshot> {
    let sql = "SELECT name, text FROM snapshot_files JOIN file_versions ON id = version WHERE annotation = ?";
    let files = db.all(sql, [annotation], |row| Ok((row.get(0)?, row.get::<_, Arc<str>>(1)?)))?;
    Ok(files.into_iter().collect())
}
