use std::path::{Path, PathBuf};

use rusqlite::{Connection, Row, params};

use super::{Change, Sql};
use crate::machine::detect::FoundBy;
use crate::model::{ReportedPage, SessionOverview};
use crate::{ProjectId, Result, SessionId, ids};

const SESSIONS_LISTED: u32 = 50;
/// Any page can bootstrap under new names without end. One whose session is forgotten bootstraps again.
const UNUSED_KEPT: u32 = 1000;
const FORGET_EVERY: i64 = 64;

/// One browser on one dev server.
#[derive(Debug, Clone)]
pub(crate) struct Session {
    pub id: SessionId,
    pub home: SessionHome,
    pub browser: Browser,
}

/// Where a session's annotations go.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SessionHome {
    pub project_id: ProjectId,
    pub folder: Option<PathBuf>,
    pub found_by: FoundBy,
}

#[derive(Debug, Clone)]
pub(crate) struct Browser {
    pub origin: String,
    /// A hash of the workspace id and the whole User-Agent.
    pub identity: [u8; 32],
    pub user_agent: String,
}

impl Session {
    /// Whether both show one app: the same origin, served from the same folder.
    pub fn is_same_app(&self, other: &Self) -> bool {
        self.browser.origin == other.browser.origin
            && self.home.project_id == other.home.project_id
            && self.home.folder == other.home.folder
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get(0)?,
            home: SessionHome {
                project_id: row.get(1)?,
                folder: row.get::<_, Option<String>>(2)?.map(PathBuf::from),
                found_by: row.get(3)?,
            },
            browser: Browser { origin: row.get(4)?, identity: row.get(5)?, user_agent: row.get(6)? },
        })
    }
}

impl SessionHome {
    pub(super) fn folder_text(&self) -> Option<String> {
        self.folder.as_ref().map(|folder| folder.to_string_lossy().into_owned())
    }
}

macro_rules! select {
    ($rest:literal) => {
        concat!("SELECT id, project_id, folder, found_by, origin, browser, user_agent FROM sessions ", $rest)
    };
}

/// The session with this id, or the one that it was merged into.
pub(crate) fn find(db: &Connection, id: &str) -> Result<Option<Session>> {
    db.first(
        select!("WHERE id = (SELECT coalesce(merged_into, id) FROM sessions WHERE id = ?)"),
        [id],
        Session::read,
    )
}

pub(crate) fn get(db: &Connection, id: &SessionId) -> Result<Session> {
    db.one(select!("WHERE id = ?"), [id], Session::read)
}

pub(crate) fn last_seen(db: &Connection) -> Result<Option<Session>> {
    db.first(select!("ORDER BY last_seen_at DESC, rowid DESC LIMIT 1"), [], Session::read)
}

pub(crate) fn of_project(db: &Connection, project: &ProjectId) -> Result<Vec<Session>> {
    db.all(select!("WHERE project_id = ? AND merged_into IS NULL"), [project], Session::read)
}

pub(crate) fn any_in(db: &Connection, project: &ProjectId) -> Result<bool> {
    db.one("SELECT EXISTS (SELECT 1 FROM sessions WHERE project_id = ?)", [project], |row| row.get(0))
}

pub(crate) fn most_recent(db: &Connection, project: &ProjectId) -> Result<Vec<SessionOverview>> {
    db.all(
        "SELECT id, origin, last_seen_at FROM sessions WHERE project_id = ? AND merged_into IS NULL
         ORDER BY last_seen_at DESC, rowid DESC LIMIT ?",
        params![project, SESSIONS_LISTED],
        |row| Ok(SessionOverview { id: row.get(0)?, origin: row.get(1)?, last_seen_at: row.get(2)? }),
    )
}

/// This browser's session in `home`, started now if it has none.
pub(crate) fn ensure(change: &Change<'_>, home: &SessionHome, browser: &Browser) -> Result<SessionId> {
    let known = same_browser(change.db, home, browser)?;
    let id = known.clone().unwrap_or_else(ids::random);
    change.db.run(
        "INSERT INTO sessions (id, project_id, folder, found_by, origin, browser, user_agent, last_seen_at)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (id) DO UPDATE SET found_by = excluded.found_by, last_seen_at = excluded.last_seen_at",
        params![
            id,
            home.project_id,
            home.folder_text(),
            home.found_by,
            browser.origin,
            browser.identity,
            browser.user_agent,
            change.now
        ],
    )?;
    if known.is_none() && change.db.last_insert_rowid() % FORGET_EVERY == 0 {
        forget_unused(change.db)?;
    }
    Ok(id)
}

/// Deletes the oldest sessions that hold no annotation, those of the origin with the most first, and
/// then the unlinked projects that have nothing left.
fn forget_unused(db: &Connection) -> Result<()> {
    db.run(
        "DELETE FROM sessions WHERE id IN (
            SELECT id FROM sessions AS own WHERE NOT EXISTS (SELECT 1 FROM annotations WHERE session_id = own.id)
            AND id NOT IN (SELECT merged_into FROM sessions WHERE merged_into IS NOT NULL)
            ORDER BY row_number() OVER (PARTITION BY origin ORDER BY last_seen_at DESC, rowid DESC),
            last_seen_at DESC, rowid DESC LIMIT -1 OFFSET ?)",
        [UNUSED_KEPT],
    )?;
    let sql = "DELETE FROM projects WHERE root IS NULL AND id NOT IN (SELECT project_id FROM sessions)
               AND NOT EXISTS (SELECT 1 FROM idempotency_keys WHERE project_id = projects.id)
               AND id NOT IN (SELECT project_id FROM dispatch)";
    db.run(sql, []).map(drop)
}

pub(crate) fn touch(change: &Change<'_>, id: &SessionId) -> Result<()> {
    change.db.run("UPDATE sessions SET last_seen_at = ? WHERE id = ?", params![change.now, id]).map(drop)
}

pub(crate) fn page(db: &Connection, id: &SessionId) -> Result<Option<ReportedPage>> {
    db.one("SELECT page FROM sessions WHERE id = ?", [id], |row| row.get(0))
}

pub(crate) fn set_page(db: &Connection, id: &SessionId, page: &ReportedPage) -> Result<()> {
    db.run("UPDATE sessions SET page = ?1 WHERE id = ?2 AND page IS NOT ?1", params![page, id]).map(drop)
}

/// Moves the session to `home`. Returns its id there, which differs if the browser was already known there.
pub(crate) fn relocate(db: &Connection, session: &Session, home: &SessionHome) -> Result<SessionId> {
    let twin = same_browser(db, home, &session.browser)?.filter(|twin| *twin != session.id);
    db.run(
        "UPDATE sessions SET project_id = ?2, folder = ?3, found_by = ?4, merged_into = coalesce(?5, merged_into)
         WHERE id = ?1 OR merged_into = ?1",
        params![session.id, home.project_id, home.folder_text(), home.found_by, twin],
    )?;
    Ok(twin.unwrap_or_else(|| session.id.clone()))
}

/// The dev servers' folders of a project that has moved.
pub(super) fn follow_move(db: &Connection, project: &ProjectId, old: &Path, new: &Path) -> Result<()> {
    let sql = "UPDATE sessions SET folder = ?2 || substr(folder, length(?1) + 1)
               WHERE project_id = ?3 AND substr(folder || '/', 1, length(?1) + 1) = ?1 || '/'";
    db.run(sql, params![old.to_string_lossy(), new.to_string_lossy(), project]).map(drop)
}

/// A session that is still searching is never shared: what it holds will move with it.
fn same_browser(db: &Connection, home: &SessionHome, browser: &Browser) -> Result<Option<SessionId>> {
    db.first(
        "SELECT id FROM sessions WHERE project_id = ?1 AND origin = ?2 AND browser = ?3 AND folder IS ?4
         AND merged_into IS NULL AND ?5 NOT IN (found_by, ?6)",
        params![
            home.project_id,
            browser.origin,
            browser.identity,
            home.folder_text(),
            FoundBy::Searching,
            home.found_by
        ],
        |row| row.get(0),
    )
}
