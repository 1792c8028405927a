//! Queries across all projects, for the user's review.

use rusqlite::Connection;

use super::Sql;
use crate::model::{Content, StatusFilter};
use crate::{AnnotationId, Result, SessionId};

pub(crate) fn newest_first(db: &Connection, filter: StatusFilter) -> Result<Vec<(SessionId, AnnotationId)>> {
    let rows = match filter {
        StatusFilter::Open => "INDEXED BY annotations_open WHERE is_open",
        StatusFilter::Resolved => "WHERE status = 'resolved'",
        StatusFilter::Dismissed => "WHERE status = 'dismissed'",
    };
    db.all(&format!("SELECT session_id, id FROM annotations {rows} ORDER BY number DESC"), [], |row| {
        Ok((row.get(0)?, row.get(1)?))
    })
}

pub(crate) fn content(db: &Connection, id: &AnnotationId) -> Result<Content> {
    let sql = "SELECT content FROM bodies JOIN annotations ON number = annotation WHERE id = ?";
    db.one(sql, [id], |row| row.get(0))
}
