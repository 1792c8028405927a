//! The history of calls. It has a file of its own, which Redline can do without.

use std::path::PathBuf;

use rusqlite::{Connection, OpenFlags, params};
use rusqlite_migration::{M, Migrations};

use super::connect;
use crate::model::ToolCall;
use crate::{Error, Result, Time};

const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("../../migrations/calls/001_initial.sql"))];
/// Keeps a runaway client from filling the disk.
pub(crate) const MAX_CALLS: u32 = 1_000_000;

pub(crate) struct History {
    path: PathBuf,
    db: Option<Connection>,
}

impl History {
    pub fn at(path: PathBuf) -> Self {
        Self { path, db: None }
    }

    /// Also deletes the calls from before `kept_since`.
    pub fn append(&mut self, calls: &[ToolCall], kept_since: Time) -> Result<()> {
        self.with_db(|db| {
            let transaction = db.transaction()?;
            for ToolCall { time, server, client, tool, duration_ms, outcome } in calls {
                transaction
                    .prepare_cached("INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?)")?
                    .execute(params![time, server, client, tool, duration_ms, outcome])?;
            }
            transaction
                .prepare_cached(
                    "DELETE FROM calls WHERE at < ? OR number <= (SELECT max(number) FROM calls) - ?",
                )?
                .execute(params![kept_since, MAX_CALLS])?;
            transaction.commit()
        })
    }

    /// Those of the `latest` calls that ended at `since` or later, oldest first.
    pub fn scan(&mut self, latest: u32, since: Time, mut each: impl FnMut(ToolCall)) -> Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        self.with_db(|db| {
            let mut select = db.prepare_cached(
                "SELECT at, server, client, tool, duration_ms, outcome FROM calls
                 WHERE number > (SELECT max(number) FROM calls) - ? AND at >= ? ORDER BY at, number",
            )?;
            let mut rows = select.query(params![latest, since])?;
            while let Some(row) = rows.next()? {
                let (time, server, client, tool, duration_ms, outcome) = row.try_into()?;
                each(ToolCall { time, server, client, tool, duration_ms, outcome });
            }
            Ok(())
        })
    }

    /// After a failure, or once the file is deleted, the next use opens it anew.
    fn with_db(&mut self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<()>) -> Result<()> {
        let attempt = || -> Result<Connection, rusqlite_migration::Error> {
            let mut db = match self.db.take().filter(|_| self.path.exists()) {
                Some(db) => db,
                None => {
                    let mut db = connect(&self.path, OpenFlags::default())?;
                    // A power cut may lose the last calls, and in return no call costs a flush.
                    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")?;
                    Migrations::from_slice(MIGRATIONS).to_latest(&mut db)?;
                    db
                }
            };
            work(&mut db)?;
            Ok(db)
        };
        self.db = Some(attempt().map_err(|error| {
            let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
            let problem = format!("{cause}. It holds only the history of calls, so you can delete it");
            Error::Unreadable { path: self.path.clone(), problem }
        })?);
        Ok(())
    }
}
