use rusqlite::{Connection, ToSql, params};

use super::Sql;
use crate::{ProjectId, Result, Time};

#[derive(Debug, Clone, Default)]
pub(crate) struct Dispatch {
    pub is_paused: bool,
    pub announced: i64,
    pub picked: Option<String>,
    pub woken: Option<Woken>,
}

#[derive(Debug, Clone)]
pub(crate) struct Woken {
    pub key: String,
    pub name: String,
    pub pid: u32,
    pub at: Time,
}

pub(crate) fn get(db: &Connection, project: &ProjectId) -> Result<Dispatch> {
    let sql = "SELECT is_paused, announced, picked, woken, woken_name, woken_pid, woken_at
               FROM dispatch WHERE project_id = ?";
    let stored = db.first(sql, [project], |row| {
        let woken = |key| {
            Ok::<_, rusqlite::Error>(Woken { key, name: row.get(4)?, pid: row.get(5)?, at: row.get(6)? })
        };
        Ok(Dispatch {
            is_paused: row.get(0)?,
            announced: row.get(1)?,
            picked: row.get(2)?,
            woken: row.get::<_, Option<String>>(3)?.map(woken).transpose()?,
        })
    });
    Ok(stored?.unwrap_or_default())
}

pub(crate) fn set_paused(db: &Connection, project: &ProjectId, is_paused: bool) -> Result<()> {
    update(db, "is_paused = ?2", params![project, is_paused])
}

/// The user's word outranks an earlier wake.
pub(crate) fn pick(db: &Connection, project: &ProjectId, key: Option<&str>) -> Result<()> {
    update(db, "picked = ?2, woken = NULL", params![project, key])
}

pub(crate) fn announce(
    db: &Connection,
    project: &ProjectId,
    up_to: i64,
    woken: Option<&Woken>,
) -> Result<()> {
    update(db, "announced = ?2, woken = NULL", params![project, up_to])?;
    let Some(Woken { key, name, pid, at }) = woken else { return Ok(()) };
    update(
        db,
        "woken = ?2, woken_name = ?3, woken_pid = ?4, woken_at = ?5",
        params![project, key, name, pid, at],
    )
}

/// Returns the projects that the listener kept.
pub(crate) fn release(db: &Connection, key: &str) -> Result<Vec<ProjectId>> {
    db.all("UPDATE dispatch SET woken = NULL WHERE woken = ? RETURNING project_id", [key], |row| row.get(0))
}

/// Returns the projects that agents woken at `time` or before have kept.
pub(crate) fn release_woken_by(db: &Connection, time: Time) -> Result<Vec<ProjectId>> {
    let sql =
        "UPDATE dispatch SET woken = NULL WHERE woken IS NOT NULL AND woken_at <= ? RETURNING project_id";
    db.all(sql, [time], |row| row.get(0))
}

pub(crate) fn oldest_wake(db: &Connection) -> Result<Option<Time>> {
    db.one("SELECT min(woken_at) FROM dispatch WHERE woken IS NOT NULL", [], |row| row.get(0))
}

/// Lets the work from that queue position on wake an agent, though it may have done so before.
pub(crate) fn announce_again_from(db: &Connection, project: &ProjectId, position: i64) -> Result<()> {
    update(db, "announced = min(announced, ?2 - 1)", params![project, position])
}

/// The first of `values` is the project.
fn update(db: &Connection, assignments: &str, values: &[&dyn ToSql]) -> Result<()> {
    db.run("INSERT OR IGNORE INTO dispatch (project_id) VALUES (?)", &values[..1])?;
    db.run(&format!("UPDATE dispatch SET {assignments} WHERE project_id = ?1"), values).map(drop)
}
