//! Each annotation's steps, in order. Rows are only ever added.

use rusqlite::{Connection, Row, params};

use super::{Change, Sql};
use crate::model::{Status, Step};
use crate::{AgentId, Result};

/// Who took a step.
#[derive(Debug, Clone)]
pub(crate) struct By {
    pub name: String,
    pub agent: Option<AgentId>,
    pub conversation: Option<String>,
}

impl By {
    pub fn user() -> Self {
        Self { name: "user".to_owned(), agent: None, conversation: None }
    }

    pub fn redline() -> Self {
        Self { name: "redline".to_owned(), agent: None, conversation: None }
    }
}

pub(crate) fn record(
    change: &Change<'_>,
    annotation: i64,
    status: Status,
    by: &By,
    note: Option<&str>,
) -> Result<()> {
    let sql = "INSERT INTO history (annotation, step, status, at, by, agent, note)
               VALUES (?1, (SELECT coalesce(max(step), 0) + 1 FROM history WHERE annotation = ?1), ?2, ?3, ?4, ?5, ?6)";
    change.db.run(sql, params![annotation, status, change.now, by.name, by.agent, note]).map(drop)
}

/// The status before the last action, if the user took that. An agent may call itself `user`.
pub(crate) fn before_users_last_action(db: &Connection, annotation: i64) -> Result<Option<Status>> {
    // Resolving what is pending records an acknowledgement too.
    db.first(
        "SELECT earlier.status FROM (SELECT * FROM history WHERE annotation = ?1 ORDER BY step DESC LIMIT 1) AS last
         JOIN history AS earlier ON earlier.annotation = ?1 AND earlier.step < last.step
         WHERE last.by = ?2 AND last.agent IS NULL
         AND earlier.status NOT IN ('dismissed', last.status)
         AND NOT (earlier.status = 'acknowledged' AND earlier.agent IS NULL AND earlier.note IS NULL)
         ORDER BY earlier.step DESC LIMIT 1",
        params![annotation, By::user().name],
        |row| row.get(0),
    )
}

pub(crate) fn of(db: &Connection, annotation: i64) -> Result<Vec<Step>> {
    db.all("SELECT status, at, by, note FROM history WHERE annotation = ? ORDER BY step", [annotation], step)
}

pub(crate) fn last_by_agent(db: &Connection, annotation: i64) -> Result<Option<Step>> {
    let sql = "SELECT status, at, by, note FROM history WHERE annotation = ? AND agent IS NOT NULL ORDER BY step DESC";
    db.first(sql, [annotation], step)
}

fn step(row: &Row<'_>) -> rusqlite::Result<Step> {
    Ok(Step { status: row.get(0)?, at: row.get(1)?, by: row.get(2)?, note: row.get(3)? })
}
