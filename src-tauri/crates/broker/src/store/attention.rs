//! What needs the user. The column `needs_user` has the rule.

use rusqlite::{Connection, params};

use super::annotations::{Annotation, select};
use super::sessions::Session;
use super::{Change, Sql};
use crate::{AnnotationId, Event, ProjectId, Result};

/// It has news for the user, whatever they have seen of it before.
pub(crate) fn raise(change: &mut Change<'_>, id: &AnnotationId) -> Result<()> {
    set_seen(change.db, id, false)?;
    change.publish(Event::NeedsUser(id.clone()));
    Ok(())
}

pub(crate) fn set_seen(db: &Connection, id: &AnnotationId, is_seen: bool) -> Result<()> {
    db.run("UPDATE annotations SET is_seen = ? WHERE id = ?", params![is_seen, id]).map(drop)
}

/// In every project: questions, then what went wrong, then what is held up.
pub(crate) fn all(db: &Connection) -> Result<Vec<Annotation>> {
    let sql = select!(
        "INDEXED BY annotations_needing_user WHERE needs_user ORDER BY awaits_answer DESC, is_open, number"
    );
    db.all(sql, [], Annotation::read)
}

/// Those from any tab of the session's app, its own first.
pub(crate) fn in_app_of(db: &Connection, session: &Session, limit: u32) -> Result<Vec<Annotation>> {
    let sql = select!(
        "INDEXED BY annotations_needing_user WHERE project_id = ?1 AND needs_user
         AND session_id IN (SELECT id FROM sessions WHERE project_id = ?1 AND origin = ?2 AND folder IS ?3)
         ORDER BY session_id = ?4 DESC, awaits_answer DESC, number DESC LIMIT ?5"
    );
    let Session { id, home, browser } = session;
    db.all(sql, params![home.project_id, browser.origin, home.folder_text(), id, limit], Annotation::read)
}

pub(crate) fn count(db: &Connection, project: &ProjectId) -> Result<u32> {
    let sql = "SELECT count(*) FROM annotations INDEXED BY annotations_needing_user WHERE project_id = ? AND needs_user";
    db.one(sql, [project], |row| row.get(0))
}

/// In every project: how many there are, and how many of those are closed.
pub(crate) fn count_all(db: &Connection) -> Result<(u32, u32)> {
    let sql = "SELECT count(*), count(*) FILTER (WHERE NOT is_open)
               FROM annotations INDEXED BY annotations_needing_user WHERE needs_user";
    db.one(sql, [], |row| row.try_into())
}
