//! A project's open annotations, in the order in which they became new work.

use rusqlite::{Connection, ToSql, params};

use super::Sql;
use super::annotations::{Annotation, select};
use crate::{AgentId, AnnotationId, ProjectId, Result, SessionId, Time, json};

/// What a watch asks for.
pub(crate) struct Wanted<'a> {
    pub project: &'a ProjectId,
    pub session: Option<&'a SessionId>,
    pub after_position: i64,
    pub since: Option<Time>,
    /// Leaves out what this agent's watches have returned, unless it may still claim that.
    pub new_to: Option<&'a AgentId>,
    /// Leaves out what these agents hold.
    pub other_holders: &'a [AgentId],
    /// Leaves out what waits for the user's answer.
    pub is_claiming: bool,
}

const WANTED: &str = "INDEXED BY annotations_queue WHERE project_id = ?1 AND is_open AND queue_position > ?2
    AND session_id = coalesce(?3, session_id) AND coalesce(queued_at > ?4, TRUE)
    AND NOT (status = 'acknowledged' AND coalesce(claim_agent, '') IN (SELECT value FROM json_each(?6)))
    AND NOT (awaits_answer AND (?7 OR ?5 IS NOT NULL AND status = 'acknowledged'))
    AND (?7 AND NOT (status = 'acknowledged' AND claim_agent IS ?5) OR NOT EXISTS (
        SELECT 1 FROM deliveries WHERE annotation = number AND agent = ?5 AND is_watch AND position = queue_position
    ))";

impl Wanted<'_> {
    pub fn first(&self, db: &Connection, limit: usize) -> Result<Vec<Annotation>> {
        let sql = format!("{} {WANTED} ORDER BY queue_position LIMIT {limit}", select!(""));
        self.with_values(|values| db.all(&sql, values, Annotation::read))
    }

    pub fn count(&self, db: &Connection) -> Result<u32> {
        let sql = format!("SELECT count(*) FROM annotations {WANTED}");
        self.with_values(|values| db.one(&sql, values, |row| row.get(0)))
    }

    fn with_values<T>(&self, query: impl FnOnce(&[&dyn ToSql]) -> T) -> T {
        let Self { project, after_position, session, since, new_to, other_holders, is_claiming } = self;
        query(params![
            project,
            after_position,
            session,
            since,
            new_to,
            json::to_text(other_holders),
            is_claiming
        ])
    }
}

/// Pending work that may wake an agent. One that seems to be another project's does not, until the user has
/// answered for it.
const WAKES: &str =
    "project_id = ?1 AND is_open AND status = 'pending' AND NOT is_stuck AND NOT awaits_answer
    AND (NOT misplaced OR user_turn > 0)";

pub(crate) fn count_unannounced(db: &Connection, project: &ProjectId, announced: i64) -> Result<u32> {
    let sql = format!(
        "SELECT count(*) FROM annotations INDEXED BY annotations_queue WHERE {WAKES} AND queue_position > ?2"
    );
    db.one(&sql, params![project, announced], |row| row.get(0))
}

/// Marks as stuck what an agent was woken for, and has not taken.
pub(crate) fn mark_passed_over(
    db: &Connection,
    project: &ProjectId,
    announced: i64,
) -> Result<Vec<AnnotationId>> {
    let sql =
        format!("UPDATE annotations SET is_stuck = TRUE WHERE {WAKES} AND queue_position <= ?2 RETURNING id");
    db.all(&sql, params![project, announced], |row| row.get(0))
}

pub(crate) fn count_stuck(db: &Connection, project: &ProjectId) -> Result<u32> {
    let sql =
        "SELECT count(*) FROM annotations INDEXED BY annotations_stuck WHERE project_id = ? AND is_stuck";
    db.one(sql, [project], |row| row.get(0))
}

/// Of a session's annotations that do not wait for the user: how many each agent holds, and how many none does.
pub(crate) fn count_by_holder(
    db: &Connection,
    project: &ProjectId,
    session: &SessionId,
) -> Result<Vec<(Option<AgentId>, u32)>> {
    let sql = "SELECT iif(status = 'acknowledged', claim_agent, NULL) AS holder, count(*)
               FROM annotations INDEXED BY annotations_open
               WHERE project_id = ? AND is_open AND session_id = ? AND NOT is_stuck AND NOT awaits_answer
               AND NOT (status = 'pending' AND misplaced AND user_turn = 0) GROUP BY holder";
    db.all(sql, params![project, session], |row| Ok((row.get(0)?, row.get(1)?)))
}
