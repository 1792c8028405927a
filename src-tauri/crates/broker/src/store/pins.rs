//! What pages noted about edits' elements.

use rusqlite::{Connection, params};

use super::Sql;
use crate::model::Pin;
use crate::{Result, SessionId, Time};

/// Returns false if it has one already. The first stays, as only that is sure to precede the agent's work.
pub(crate) fn put(db: &Connection, annotation: i64, pin: &Pin) -> Result<bool> {
    Ok(db.run("INSERT INTO pins VALUES (?, ?) ON CONFLICT DO NOTHING", params![annotation, pin])? > 0)
}

pub(crate) fn get(db: &Connection, annotation: i64) -> Result<Option<Pin>> {
    db.first("SELECT pin FROM pins WHERE annotation = ?", [annotation], |row| row.get(0))
}

pub(crate) struct Pinned {
    pub annotation: i64,
    /// When an agent resolved it.
    pub closed_at: Option<Time>,
    pub pin: Pin,
}

/// The session's newest pins, without those of dismissed edits.
pub(crate) fn newest(db: &Connection, session: &SessionId, limit: u32) -> Result<Vec<Pinned>> {
    db.all(
        "SELECT number, closed_at, pin FROM pins JOIN annotations ON number = annotation
         WHERE session_id = ? AND status != 'dismissed' ORDER BY number DESC LIMIT ?",
        params![session, limit],
        |row| Ok(Pinned { annotation: row.get(0)?, closed_at: row.get(1)?, pin: row.get(2)? }),
    )
}
