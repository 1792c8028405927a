//! The only statements that delete annotations.

use rusqlite::{Connection, params};

use super::{Sql, scans};
use crate::{ProjectId, Result};

/// Small enough that an edit which arrives meanwhile is answered in time.
const BATCH: u32 = 500;

/// The next batch of those that were closed by `closed_by_ms`, in order of arrival.
pub(crate) fn closed(
    db: &Connection,
    project: Option<&ProjectId>,
    closed_by_ms: i64,
    after: i64,
) -> Result<Vec<i64>> {
    db.all(
        "SELECT number FROM annotations WHERE number > ?1 AND NOT is_open AND project_id = coalesce(?2, project_id)
         AND (SELECT max(at) FROM history WHERE annotation = number) <= ?3 ORDER BY number LIMIT ?4",
        params![after, project, closed_by_ms, BATCH],
        |row| row.get(0),
    )
}

pub(crate) fn delete(db: &Connection, number: i64) -> Result<()> {
    db.run("DELETE FROM annotations WHERE number = ?", [number]).map(drop)
}

/// So that no id is handed out which leads nowhere, and no source text outlives its last annotation.
pub(crate) fn forget_deleted(db: &Connection) -> Result<()> {
    db.run("DELETE FROM idempotency_keys WHERE annotation_id NOT IN (SELECT id FROM annotations)", [])?;
    scans::forget_unused(db)?;
    let unused = "DELETE FROM file_versions WHERE id NOT IN (SELECT version FROM snapshot_files)
                  AND NOT EXISTS (SELECT 1 FROM scanned_files WHERE version = id)";
    db.run(unused, [])?;
    db.run("UPDATE annotations SET follows = NULL WHERE follows NOT IN (SELECT id FROM annotations)", [])
        .map(drop)
}
