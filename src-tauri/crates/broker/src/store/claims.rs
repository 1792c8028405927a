//! Which agent is at work on what, and since when. A claim whose agent has asked a question waits for the user.

use rusqlite::{Connection, params};

use super::annotations::{self, Annotation, select};
use super::history::{self, By};
use super::{Change, Sql};
use crate::model::Status;
use crate::{AgentId, ProjectId, Result, Time};

/// An annotation wakes an agent again after this many claims that came to nothing, and then no more.
const MAX_LAPSES: u32 = 1;

pub(crate) fn held_by(db: &Connection, agent: &AgentId) -> Result<Vec<Annotation>> {
    let sql = select!(
        "INDEXED BY annotations_claimed WHERE status = 'acknowledged' AND NOT awaits_answer AND claim_agent = ?
         ORDER BY number"
    );
    db.all(sql, [agent], Annotation::read)
}

/// In every project, those that no agent has touched after `time`.
pub(crate) fn untouched_since(db: &Connection, time: Time) -> Result<Vec<Annotation>> {
    let sql = select!(
        "INDEXED BY annotations_claimed WHERE status = 'acknowledged' AND NOT awaits_answer AND claimed_at <= ?
         ORDER BY number"
    );
    db.all(sql, [time], Annotation::read)
}

pub(crate) fn oldest(db: &Connection) -> Result<Option<Time>> {
    let sql = "SELECT min(claimed_at) FROM annotations INDEXED BY annotations_claimed
               WHERE status = 'acknowledged' AND NOT awaits_answer";
    db.one(sql, [], |row| row.get(0))
}

pub(crate) fn renew(change: &Change<'_>, agent: &AgentId) -> Result<()> {
    let sql = "UPDATE annotations INDEXED BY annotations_claimed SET claimed_at = ?
               WHERE status = 'acknowledged' AND claim_agent = ?";
    change.db.run(sql, params![change.now, agent]).map(drop)
}

/// The agents that are at work in any project.
pub(crate) fn holders(db: &Connection) -> Result<Vec<AgentId>> {
    let sql = "SELECT DISTINCT claim_agent FROM annotations INDEXED BY annotations_claimed
               WHERE status = 'acknowledged' AND NOT awaits_answer AND claim_agent IS NOT NULL";
    db.all(sql, [], |row| row.get(0))
}

/// The agents that are at work in one project, with their names.
pub(crate) fn holders_in(db: &Connection, project: &ProjectId) -> Result<Vec<(AgentId, String)>> {
    let sql = "SELECT claim_agent, claim_name FROM annotations INDEXED BY annotations_claimed
               WHERE project_id = ? AND status = 'acknowledged' AND NOT awaits_answer AND claim_agent IS NOT NULL
               GROUP BY claim_agent";
    db.all(sql, [project], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// Makes it `pending` again. Returns false if it has lapsed too often, and so is stuck and not new work.
pub(crate) fn lapse(change: &Change<'_>, annotation: &Annotation, why: &str) -> Result<bool> {
    let is_stuck = annotation.lapses >= MAX_LAPSES;
    if !is_stuck {
        annotations::requeue(change, annotation)?;
    }
    let sql = "UPDATE annotations SET status = 'pending', lapses = ?, is_stuck = ? WHERE number = ?";
    change.db.run(sql, params![annotation.lapses + 1, is_stuck, annotation.number])?;
    history::record(change, annotation.number, Status::Pending, &By::redline(), Some(why))?;
    Ok(!is_stuck)
}

/// Makes it new work again, at no cost to its chances: its agent never saw it.
pub(crate) fn undo(change: &Change<'_>, annotation: &Annotation) -> Result<()> {
    annotations::set_status(
        change,
        annotation,
        Status::Pending,
        &By::redline(),
        Some("the watch was cancelled"),
    )?;
    let sql = "UPDATE annotations SET lapses = ? WHERE number = ?";
    change.db.run(sql, params![annotation.lapses, annotation.number]).map(drop)
}
