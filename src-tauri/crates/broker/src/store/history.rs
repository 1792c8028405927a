//! Each annotation's steps, in order. Rows are only ever added.

use rusqlite::{Connection, params};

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

pub(super) fn record(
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

/// The status before the last step, if the user took that step. An agent may call itself `user`.
pub(crate) fn before_users_last_step(db: &Connection, annotation: i64) -> Result<Option<Status>> {
    db.first(
        "SELECT earlier.status FROM (SELECT * FROM history WHERE annotation = ?1 ORDER BY step DESC LIMIT 1) AS last
         JOIN history AS earlier ON earlier.annotation = ?1 AND earlier.step = last.step - 1
         WHERE last.by = ?2 AND last.agent IS NULL",
        params![annotation, By::user().name],
        |row| row.get(0),
    )
}

pub(crate) fn of(db: &Connection, annotation: i64) -> Result<Vec<Step>> {
    db.all(
        "SELECT status, at, by, note FROM history WHERE annotation = ? ORDER BY step",
        [annotation],
        |row| Ok(Step { status: row.get(0)?, at: row.get(1)?, by: row.get(2)?, note: row.get(3)? }),
    )
}
