//! Queries across all projects, for the user's review.

use rusqlite::{Connection, params};

use super::Sql;
use crate::model::{Content, Shelf};
use crate::{AgentId, AnnotationId, ProjectId, Result, SessionId};

pub(crate) fn newest_first(db: &Connection, shelf: Shelf) -> Result<Vec<(SessionId, AnnotationId)>> {
    let rows = match shelf {
        Shelf::Open => "INDEXED BY annotations_open WHERE is_open",
        Shelf::Resolved => "WHERE status = 'resolved'",
        Shelf::Dismissed => "WHERE status = 'dismissed'",
    };
    db.all(&format!("SELECT session_id, id FROM annotations {rows} ORDER BY number DESC"), [], |row| {
        Ok((row.get(0)?, row.get(1)?))
    })
}

pub(crate) fn content(db: &Connection, id: &AnnotationId) -> Result<Content> {
    let sql = "SELECT content FROM bodies JOIN annotations ON number = annotation WHERE id = ?";
    db.one(sql, [id], |row| row.get(0))
}

pub(crate) fn claim_holders(db: &Connection) -> Result<Vec<AgentId>> {
    let sql = "SELECT DISTINCT claim_agent FROM annotations INDEXED BY annotations_claimed
               WHERE status = 'acknowledged' AND claim_agent IS NOT NULL";
    db.all(sql, [], |row| row.get(0))
}

/// The agents that have taken some of a project's annotations, with their names.
pub(crate) fn claim_holders_in(db: &Connection, project: &ProjectId) -> Result<Vec<(AgentId, String)>> {
    let sql = "SELECT claim_agent, claim_name FROM annotations INDEXED BY annotations_claimed
               WHERE project_id = ? AND status = 'acknowledged' AND claim_agent IS NOT NULL GROUP BY claim_agent";
    db.all(sql, [project], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// How many of a session's annotations each agent holds, and with no agent, how many are pending.
pub(crate) fn open_by_holder(
    db: &Connection,
    project: &ProjectId,
    session: &SessionId,
) -> Result<Vec<(Option<AgentId>, u32)>> {
    let sql = "SELECT iif(status = 'acknowledged', claim_agent, NULL) AS holder, count(*)
               FROM annotations INDEXED BY annotations_open
               WHERE project_id = ? AND is_open AND session_id = ? GROUP BY holder";
    db.all(sql, params![project, session], |row| Ok((row.get(0)?, row.get(1)?)))
}
