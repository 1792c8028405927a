//! Opens the store for writing. Nothing is written to one that is damaged, newer or not Redline's.

use std::path::Path;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as KEEP_LOG_ON_CLOSE;
use rusqlite::{Connection, MAIN_DB, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::connect;
use super::file::{self, beside};
use crate::{Error, Result};

/// Append only: a released migration is never edited.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../../migrations/001_initial.sql")),
    M::up(include_str!("../../migrations/002_evidence_and_replies.sql")),
    M::up(include_str!("../../migrations/003_wakes.sql")),
    M::up(include_str!("../../migrations/004_pins_checks_and_scans.sql")),
    M::up(include_str!("../../migrations/005_deliveries.sql")),
    M::up(include_str!("../../migrations/006_projects.sql")),
    M::up(include_str!("../../migrations/007_review.sql")),
];
/// Checking a larger one would delay every start. Its damage is reported when it is read, and by `doctor`.
const MAX_CHECKED_BYTES: u64 = 16 * 1024 * 1024;

pub(super) fn open(path: &Path) -> Result<Connection> {
    let refused = |problem: String| Error::Open { path: path.into(), problem };
    let unusable = |error: rusqlite::Error| file::unusable(path, &error);
    let has_log = beside(path, "-wal").exists();
    let mut db = connect(path, OpenFlags::default()).map_err(unusable)?;
    // Closing a refused store would otherwise fold its log into it.
    db.set_db_config(KEEP_LOG_ON_CLOSE, has_log).map_err(unusable)?;
    let format = format_of(&db, path)?;
    if db.is_readonly(MAIN_DB).map_err(unusable)? {
        return Err(refused("it is read-only. Make it and its folder writable".to_owned()));
    }
    let is_outdated = (1..MIGRATIONS.len()).contains(&format);
    if is_outdated || path.metadata().is_ok_and(|file| file.len() <= MAX_CHECKED_BYTES) {
        file::check(&db, path, "quick_check")?;
    }
    if is_outdated {
        let backup = path.with_extension(format!("format-{format}.db"));
        file::copy(&db, &backup).and_then(|copy| file::put(copy, &backup)).map_err(|error| {
            refused(format!(
                "it is upgraded only after a backup, which failed ({error}). Free some space beside it"
            ))
        })?;
    }
    db.set_db_config(KEEP_LOG_ON_CLOSE, false).map_err(unusable)?;
    // Without `fullfsync`, macOS may leave a commit in the drive's cache.
    // A burst rewrites the same index pages, so a log of 16 MB, not 4, copies them into the store less often.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 4000;",
    )
    .map_err(unusable)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut db).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => unusable(err),
        other => file::damaged(path, &other),
    })?;
    Ok(db)
}

/// How many migrations it has had.
pub(super) fn format_of(db: &Connection, path: &Path) -> Result<usize> {
    let sql = "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version";
    let (format, tables): (i64, u32) =
        db.query_row(sql, [], |row| row.try_into()).map_err(|error| file::unusable(path, &error))?;
    match usize::try_from(format) {
        Ok(format) if format > MIGRATIONS.len() => {
            let problem = "a newer Redline wrote it. Update Redline; the store is untouched".to_owned();
            Err(Error::Open { path: path.into(), problem })
        }
        Ok(format) if format > 0 || tables == 0 => Ok(format),
        _ => Err(file::damaged(path, &"its tables are not Redline's")),
    }
}
