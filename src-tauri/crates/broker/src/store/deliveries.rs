//! What each agent has been given. Nothing else records that.

use rusqlite::{Connection, params};

use super::{Change, Sql};
use crate::{AgentId, AnnotationId, Result, Time};

pub(crate) struct Delivery<'a> {
    pub annotation: i64,
    pub agent: &'a AgentId,
    pub call: &'a str,
    pub is_watch: bool,
    pub position: i64,
    /// The user's latest reply that the answer holds whole, or 0.
    pub turn: i64,
    pub took_claim: bool,
}

impl<'a> Delivery<'a> {
    pub fn of_reply(annotation: i64, turn: i64, agent: &'a AgentId, call: &'a str) -> Self {
        Self { annotation, agent, call, is_watch: false, position: 0, turn, took_claim: false }
    }
}

pub(crate) fn add(change: &Change<'_>, delivery: &Delivery<'_>) -> Result<()> {
    let Delivery { annotation, agent, call, is_watch, position, turn, took_claim } = delivery;
    let sql = "INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    change
        .db
        .run(sql, params![annotation, agent, is_watch, position, turn, took_claim, call, change.now])
        .map(drop)
}

/// Whether one of the agent's watches has returned it since it was last new work.
pub(crate) fn is_watched(db: &Connection, annotation: i64, agent: &AgentId, position: i64) -> Result<bool> {
    let sql =
        "SELECT count(*) FROM deliveries WHERE annotation = ? AND agent = ? AND is_watch AND position = ?";
    db.one(sql, params![annotation, agent, position], |row| row.get(0))
}

pub(crate) fn is_watched_by_any(db: &Connection, annotation: i64, position: i64) -> Result<bool> {
    let sql = "SELECT count(*) > 0 FROM deliveries WHERE annotation = ? AND is_watch AND position = ?";
    db.one(sql, params![annotation, position], |row| row.get(0))
}

/// The user's latest reply that the agent has been given, or 0.
pub(crate) fn turn_given(db: &Connection, annotation: i64, agent: &AgentId) -> Result<i64> {
    let sql = "SELECT coalesce(max(turn), 0) FROM deliveries WHERE annotation = ? AND agent = ?";
    db.one(sql, params![annotation, agent], |row| row.get(0))
}

/// Forgets what a call delivered. Returns those annotations, each with whether the call claimed it.
pub(crate) fn forget_call(
    db: &Connection,
    agent: &AgentId,
    call: &str,
    since: Time,
) -> Result<Vec<(AnnotationId, bool)>> {
    let sql = "SELECT id, took_claim FROM deliveries JOIN annotations ON number = annotation
               WHERE agent = ? AND call = ? AND at >= ? ORDER BY position";
    let delivered = db.all(sql, params![agent, call, since], |row| Ok((row.get(0)?, row.get(1)?)))?;
    db.run("DELETE FROM deliveries WHERE agent = ? AND call = ? AND at >= ?", params![agent, call, since])?;
    Ok(delivered)
}

pub(super) fn forget(db: &Connection, annotation: i64) -> Result<()> {
    db.run("DELETE FROM deliveries WHERE annotation = ?", [annotation]).map(drop)
}
