//! The latest evidence on each resolved annotation.

use rusqlite::{Connection, params};

use super::Sql;
use super::values::Diffs;
use crate::Result;
use crate::model::{Evidence, Resolution, Verdict};

/// One without a message keeps the earlier message.
pub(crate) fn put(
    db: &Connection,
    annotation: i64,
    resolution: &Resolution,
    is_unchanged: bool,
) -> Result<()> {
    let Resolution { message, evidence, diffs } = resolution;
    db.run(
        "INSERT INTO resolutions VALUES (?1, ?2, ?3, ?4, NULL)
         ON CONFLICT DO UPDATE SET message = coalesce(?2, message), evidence = ?3, diffs = ?4, last_check = NULL",
        params![annotation, message, evidence, Diffs(diffs.clone())],
    )?;
    db.run("UPDATE annotations SET is_unchanged = ? WHERE number = ?", params![is_unchanged, annotation])?;
    set_verdict(db, annotation, Some(evidence.verdict))
}

pub(crate) fn set_evidence(db: &Connection, annotation: i64, evidence: &Evidence) -> Result<()> {
    db.run("UPDATE resolutions SET evidence = ? WHERE annotation = ?", params![evidence, annotation])?;
    set_verdict(db, annotation, Some(evidence.verdict))
}

pub(crate) fn evidence(db: &Connection, annotation: i64) -> Result<Option<Evidence>> {
    db.first("SELECT evidence FROM resolutions WHERE annotation = ?", [annotation], |row| row.get(0))
}

pub(crate) fn message(db: &Connection, annotation: i64) -> Result<Option<String>> {
    Ok(db
        .first("SELECT message FROM resolutions WHERE annotation = ?", [annotation], |row| row.get(0))?
        .flatten())
}

pub(crate) fn last_check(db: &Connection, annotation: i64) -> Result<Option<i64>> {
    Ok(db
        .first("SELECT last_check FROM resolutions WHERE annotation = ?", [annotation], |row| row.get(0))?
        .flatten())
}

pub(crate) fn get(db: &Connection, annotation: i64) -> Result<Option<Resolution>> {
    db.first("SELECT message, evidence, diffs FROM resolutions WHERE annotation = ?", [annotation], |row| {
        Ok(Resolution { message: row.get(0)?, evidence: row.get(1)?, diffs: row.get::<_, Diffs>(2)?.0 })
    })
}

pub(super) fn forget(db: &Connection, annotation: i64) -> Result<()> {
    db.run("DELETE FROM resolutions WHERE annotation = ?", [annotation])?;
    set_verdict(db, annotation, None)
}

fn set_verdict(db: &Connection, annotation: i64, verdict: Option<Verdict>) -> Result<()> {
    db.run("UPDATE annotations SET verdict = ? WHERE number = ?", params![verdict, annotation]).map(drop)
}
