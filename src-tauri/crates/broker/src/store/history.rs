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
}

impl By {
    pub fn user() -> Self {
        Self { name: "user".to_owned(), agent: None }
    }

    pub fn redline() -> Self {
        Self { name: "redline".to_owned(), agent: None }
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

pub(crate) fn of(db: &Connection, annotation: i64) -> Result<Vec<Step>> {
    db.all(
        "SELECT status, at, by, note FROM history WHERE annotation = ? ORDER BY step",
        [annotation],
        |row| Ok(Step { status: row.get(0)?, at: row.get(1)?, by: row.get(2)?, note: row.get(3)? }),
    )
}
