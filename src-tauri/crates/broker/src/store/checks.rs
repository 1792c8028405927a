//! The resolved edits that a page has yet to measure.

use rusqlite::{Connection, Row, params};

use super::Sql;
use super::sessions::Session;
use crate::{AnnotationId, Result, SessionId, Time};

#[derive(Debug, Clone)]
pub(crate) struct DueCheck {
    pub number: i64,
    pub annotation: AnnotationId,
    pub session: SessionId,
    pub saved_at: Option<Time>,
    pub awaits_merge: bool,
    /// False for a comment, of which the page only takes a picture.
    pub is_measured: bool,
}

macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT checks.number, annotations.id, session_id, saved_at, awaits_merge, kind = 'edit' FROM checks
             CROSS JOIN annotations ON annotations.number = annotation AND status = 'resolved' ",
            $rest
        )
    };
}

impl DueCheck {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            number: row.get(0)?,
            annotation: row.get(1)?,
            session: row.get(2)?,
            saved_at: row.get(3)?,
            awaits_merge: row.get(4)?,
            is_measured: row.get(5)?,
        })
    }
}

/// Takes the place of any earlier one, whose answer then counts for nothing. Returns its number.
pub(crate) fn add(
    db: &Connection,
    annotation: i64,
    saved_at: Option<Time>,
    awaits_merge: bool,
) -> Result<i64> {
    let sql = "REPLACE INTO checks (annotation, saved_at, awaits_merge) VALUES (?, ?, ?) RETURNING number";
    let number = db.one(sql, params![annotation, saved_at, awaits_merge], |row| row.get(0))?;
    db.run("UPDATE resolutions SET last_check = ? WHERE annotation = ?", [number, annotation])?;
    Ok(number)
}

pub(crate) fn remove(db: &Connection, number: i64) -> Result<()> {
    db.run("DELETE FROM checks WHERE number = ?", [number]).map(drop)
}

pub(crate) fn find(db: &Connection, number: i64) -> Result<Option<DueCheck>> {
    db.first(select!("WHERE checks.number = ?"), [number], DueCheck::read)
}

/// The newest of those that a page of this session could make.
pub(crate) fn for_app_of(db: &Connection, session: &Session, limit: u32) -> Result<Vec<DueCheck>> {
    let sql = select!(
        "JOIN sessions ON sessions.id = session_id WHERE sessions.project_id = ? AND origin = ? AND folder IS ?
         ORDER BY checks.number DESC LIMIT ?"
    );
    let Session { home, browser, .. } = session;
    db.all(sql, params![home.project_id, browser.origin, home.folder_text(), limit], DueCheck::read)
}

pub(crate) fn awaits_merge(db: &Connection, annotation: i64) -> Result<bool> {
    db.one("SELECT count(*) FROM checks WHERE annotation = ? AND awaits_merge", [annotation], |row| {
        row.get(0)
    })
}
