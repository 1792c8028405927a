use std::ops::ControlFlow;

use rusqlite::{Connection, Params, Row, params};

use super::history::{self, By};
use super::sessions::Session;
use super::values::PictureRoles;
use super::{Change, Sql, deliveries, replies, resolutions, settings};
use crate::model::{Author, Content, Kind, Message, PictureRole, Status, Verdict};
use crate::render::summary::Brief;
use crate::subject::Subject;
use crate::{AgentId, AnnotationId, BootstrapId, ProjectId, Result, SessionId, Time, ids, json};

/// An annotation without its body.
#[derive(Debug, Clone)]
pub(crate) struct Annotation {
    /// Its place in the order of arrival.
    pub number: i64,
    pub id: AnnotationId,
    pub project_id: ProjectId,
    pub session_id: SessionId,
    pub kind: Kind,
    pub status: Status,
    pub created_at: Time,
    /// Its place in the order of becoming new work, which it may do several times.
    pub queue_position: i64,
    pub brief: Brief,
    pub misplaced: bool,
    /// Who acknowledged it last. It counts only while the status is `acknowledged`.
    pub claim: Option<(AgentId, String)>,
    pub claim_conversation: Option<String>,
    pub bootstraps: [BootstrapId; 2],
    pub sent_again_at: Option<Time>,
    pub follows: Option<AnnotationId>,
    pub superseded_by: Option<AnnotationId>,
    pub is_snapshot_due: bool,
    pub verdict: Option<Verdict>,
    /// Only its start.
    pub last_reply: Option<Message>,
    pub awaits_answer: bool,
    /// When an agent closed it.
    pub closed_at: Option<Time>,
    pub lapses: u32,
    /// The scan that holds the project's files as they were when it arrived.
    pub scan: Option<i64>,
    /// Reading its source has crashed a broker.
    pub is_unreadable: bool,
    /// The user's latest reply, or 0.
    pub user_turn: i64,
    /// Agents have left it undone, and it wakes no more of them until the user acts.
    pub is_stuck: bool,
    /// Its agent resolved it, and no source file had changed.
    pub is_unchanged: bool,
    pub needs_user: bool,
    /// The role of each of its pictures.
    pub pictures: Vec<PictureRole>,
}

macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT number, id, project_id, session_id, kind, status, created_at, queue_position, brief,
             misplaced, claim_agent, claim_name, first_bootstrap, last_bootstrap, sent_again_at, follows,
             superseded_by, is_snapshot_due, verdict, last_reply, awaits_answer, closed_at, lapses, scan,
             is_unreadable, user_turn, is_stuck, claim_conversation, is_unchanged, needs_user,
             (SELECT group_concat(role) FROM pictures WHERE annotation = number) FROM annotations ",
            $rest
        )
    };
}
pub(super) use select;

impl Annotation {
    /// The agent whose claim it is, connected or not.
    pub fn holder(&self) -> Option<&AgentId> {
        self.claim.as_ref().filter(|_| self.status == Status::Acknowledged).map(|(holder, _)| holder)
    }

    pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            number: row.get(0)?,
            id: row.get(1)?,
            project_id: row.get(2)?,
            session_id: row.get(3)?,
            kind: row.get(4)?,
            status: row.get(5)?,
            created_at: row.get(6)?,
            queue_position: row.get(7)?,
            brief: row.get(8)?,
            misplaced: row.get(9)?,
            claim: Option::zip(row.get(10)?, row.get(11)?),
            bootstraps: [row.get(12)?, row.get(13)?],
            sent_again_at: row.get(14)?,
            follows: row.get(15)?,
            superseded_by: row.get(16)?,
            is_snapshot_due: row.get(17)?,
            verdict: row.get(18)?,
            last_reply: row.get(19)?,
            awaits_answer: row.get(20)?,
            closed_at: row.get(21)?,
            lapses: row.get(22)?,
            scan: row.get(23)?,
            is_unreadable: row.get(24)?,
            user_turn: row.get(25)?,
            is_stuck: row.get(26)?,
            claim_conversation: row.get(27)?,
            is_unchanged: row.get(28)?,
            needs_user: row.get(29)?,
            pictures: row.get::<_, Option<PictureRoles>>(30)?.unwrap_or_default().0,
        })
    }
}

pub(crate) fn find(db: &Connection, id: &str) -> Result<Option<Annotation>> {
    db.first(select!("WHERE id = ?"), [id], Annotation::read)
}

/// Leaves out an id that is no longer stored.
pub(crate) fn find_all(db: &Connection, ids: &[AnnotationId]) -> Result<Vec<Annotation>> {
    ids.iter().filter_map(|id| find(db, id.as_str()).transpose()).collect()
}

/// The annotation that asks to undo it, unless that was dismissed.
pub(crate) fn undo_of(db: &Connection, annotation: &Annotation) -> Result<Option<AnnotationId>> {
    let sql = "SELECT id FROM annotations WHERE id = (SELECT undone_by FROM annotations WHERE number = ?)
               AND status != 'dismissed'";
    db.first(sql, [annotation.number], |row| row.get(0))
}

pub(crate) fn set_undone_by(db: &Connection, annotation: &Annotation, undo: &AnnotationId) -> Result<()> {
    db.run("UPDATE annotations SET undone_by = ? WHERE number = ?", params![undo, annotation.number])
        .map(drop)
}

/// A few whose id starts with `prefix`: enough to tell whether it is unique.
pub(crate) fn with_prefix(
    db: &Connection,
    prefix: &str,
    project: Option<&ProjectId>,
) -> Result<Vec<Annotation>> {
    let sql = select!(
        "WHERE id >= ?1 AND id < ?1 || '~' AND project_id = coalesce(?2, project_id) ORDER BY id LIMIT 5"
    );
    db.all(sql, params![prefix, project], Annotation::read)
}

pub(crate) fn of_session(db: &Connection, session: &SessionId) -> Result<Vec<Annotation>> {
    db.all(select!("WHERE session_id = ? ORDER BY number"), [session], Annotation::read)
}

/// A few, the newest first.
pub(crate) fn newest_on(db: &Connection, session: &SessionId, subject: &Subject) -> Result<Vec<Annotation>> {
    let sql = select!(
        "WHERE session_id = ?1 AND subject = ?2 AND coalesce(original_text = ?3, TRUE)
         AND coalesce(page = ?4, TRUE) ORDER BY number DESC LIMIT 4"
    );
    db.all(sql, params![session, subject.element, subject.words, subject.page], Annotation::read)
}

pub(crate) fn with_snapshot_due(db: &Connection, project: &ProjectId, limit: u32) -> Result<Vec<Annotation>> {
    let sql = select!(
        "INDEXED BY annotations_due WHERE project_id = ? AND is_snapshot_due ORDER BY number LIMIT ?"
    );
    db.all(sql, params![project, limit], Annotation::read)
}

pub(crate) fn pending_without_pin(
    db: &Connection,
    session: &SessionId,
    limit: u32,
) -> Result<Vec<Annotation>> {
    let sql = select!(
        "WHERE session_id = ? AND status = 'pending'
         AND NOT EXISTS (SELECT 1 FROM pins WHERE annotation = number) ORDER BY number DESC LIMIT ?"
    );
    db.all(sql, params![session, limit], Annotation::read)
}

/// The newest first.
pub(crate) fn open_ids(db: &Connection, session: &SessionId, limit: u32) -> Result<Vec<AnnotationId>> {
    let sql = "SELECT id FROM annotations WHERE session_id = ? AND is_open ORDER BY number DESC LIMIT ?";
    db.all(sql, params![session, limit], |row| row.get(0))
}

/// Later edits of the same element on the same page, which an agent has taken or resolved.
pub(crate) fn taken_later_on_subject(
    db: &Connection,
    earlier: &Annotation,
    limit: u32,
) -> Result<Vec<Annotation>> {
    let sql = select!(
        "WHERE (session_id, subject) = (SELECT session_id, subject FROM annotations WHERE number = ?1)
         AND page IS (SELECT page FROM annotations WHERE number = ?1)
         AND number > ?1 AND status IN ('acknowledged', 'resolved') ORDER BY number DESC LIMIT ?2"
    );
    db.all(sql, params![earlier.number, limit], Annotation::read)
}

pub(crate) fn set_unreadable(db: &Connection, id: &AnnotationId) -> Result<()> {
    db.run("UPDATE annotations SET is_unreadable = TRUE WHERE id = ?", [id]).map(drop)
}

pub(crate) fn newest_open(db: &Connection, session: &Session, limit: u32) -> Result<Vec<Annotation>> {
    let sql = select!(
        "INDEXED BY annotations_open WHERE project_id = ? AND is_open AND session_id = ? ORDER BY number DESC LIMIT ?"
    );
    db.all(sql, params![session.home.project_id, session.id, limit], Annotation::read)
}

/// Those that agents closed, newest first.
pub(crate) fn closed_last(db: &Connection, session: &SessionId, limit: u32) -> Result<Vec<Annotation>> {
    let sql = select!(
        "WHERE session_id = ? AND closed_at IS NOT NULL ORDER BY closed_at DESC, number DESC LIMIT ?"
    );
    db.all(sql, params![session, limit], Annotation::read)
}

pub(crate) fn content(db: &Connection, annotation: &Annotation) -> Result<Content> {
    db.one("SELECT content FROM bodies WHERE annotation = ?", [annotation.number], |row| row.get(0))
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filter {
    pub only_open: bool,
    pub status: Option<Status>,
    pub kind: Option<Kind>,
}

impl Filter {
    pub const OPEN: Self = Self { only_open: true, status: None, kind: None };
}

/// Visits a project's annotations in order of arrival, from just past `after`.
pub(crate) fn scan(
    db: &Connection,
    project: &ProjectId,
    session: Option<&SessionId>,
    filter: &Filter,
    after: i64,
    visit: impl FnMut(Annotation) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (index, open) = match filter.only_open || filter.status.is_some_and(Status::is_open) {
        true => ("annotations_open", "AND is_open"),
        false => ("annotations_all", ""),
    };
    let sql = format!(
        "{} INDEXED BY {index} WHERE project_id = ? {open} AND number > ? AND session_id = coalesce(?, session_id)
         AND status = coalesce(?, status) AND kind = coalesce(?, kind) ORDER BY number",
        select!("")
    );
    visit_rows(db, &sql, params![project, after, session, filter.status, filter.kind], visit)
}

fn visit_rows(
    db: &Connection,
    sql: &str,
    params: impl Params,
    mut visit: impl FnMut(Annotation) -> Result<ControlFlow<()>>,
) -> Result<()> {
    for annotation in db.prepare_cached(sql)?.query_map(params, Annotation::read)? {
        if visit(annotation?)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// The columns that follow from the content. Making them beforehand spares the one writer.
pub(crate) struct Encoded {
    pub subject: Subject,
    kind: Kind,
    brief: String,
    content: String,
}

impl Encoded {
    pub fn of(content: &Content) -> Self {
        Self {
            subject: Subject::of(content),
            kind: content.kind(),
            brief: json::to_text(&Brief::of(content)),
            content: json::to_text(content),
        }
    }
}

pub(crate) struct NewAnnotation<'a> {
    pub project_id: &'a ProjectId,
    pub session_id: &'a SessionId,
    pub bootstrap: &'a BootstrapId,
    pub encoded: &'a Encoded,
    pub raw: &'a [u8],
    pub misplaced: bool,
    pub follows: Option<&'a AnnotationId>,
}

/// Returns its id and its number.
pub(crate) fn insert(change: &Change<'_>, new: &NewAnnotation<'_>) -> Result<(AnnotationId, i64)> {
    let (db, Encoded { subject, kind, brief, content }) = (change.db, new.encoded);
    let mut id: AnnotationId = ids::random();
    while find(db, id.as_str())?.is_some() {
        id = ids::random();
    }
    db.run(
        "INSERT INTO annotations (id, project_id, session_id, kind, status, created_at, queued_at, queue_position,
         brief, misplaced, subject, original_text, first_bootstrap, last_bootstrap, follows, page, is_snapshot_due)
         VALUES (?1, ?2, ?3, ?4, 'pending', ?5, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?11, ?12, ?13, TRUE)",
        params![
            id,
            new.project_id,
            new.session_id,
            kind,
            change.now,
            settings::next_queue_position(db)?,
            brief,
            new.misplaced,
            subject.element,
            subject.words,
            new.bootstrap,
            new.follows,
            subject.page
        ],
    )?;
    let number = db.last_insert_rowid();
    db.run("INSERT INTO bodies VALUES (?, ?, ?)", params![number, content, new.raw])?;
    history::record(change, number, Status::Pending, &By::user(), None)?;
    Ok((id, number))
}

/// Sets the status and records the step. Acknowledging takes the claim; becoming `pending` makes it new work.
pub(crate) fn set_status(
    change: &Change<'_>,
    annotation: &Annotation,
    status: Status,
    by: &By,
    note: Option<&str>,
) -> Result<()> {
    let (db, number) = (change.db, annotation.number);
    db.run("UPDATE annotations SET status = ?, is_stuck = FALSE WHERE number = ?", params![status, number])?;
    match status {
        Status::Acknowledged => {
            let sql =
                "UPDATE annotations SET claim_agent = ?, claim_name = ?, claimed_at = ?, claim_conversation = ?
                       WHERE number = ?";
            db.run(sql, params![by.agent, by.name, change.now, by.conversation, number])?;
        }
        Status::Pending => reopen(change, annotation)?,
        Status::Resolved | Status::Dismissed => {
            let sql = "UPDATE annotations SET closed_at = ?, awaits_answer = FALSE WHERE number = ?";
            db.run(sql, params![by.agent.as_ref().map(|_| change.now), number])?;
            deliveries::forget(db, number)?;
        }
    }
    history::record(change, number, status, by, note)
}

/// Puts back the status from before the user closed it. A claim stays its holder's.
pub(crate) fn restore(change: &Change<'_>, annotation: &Annotation, status: Status) -> Result<()> {
    let sql =
        "UPDATE annotations SET status = ?1, claimed_at = ?2, closed_at = iif(verdict IS NULL, NULL, ?2)
               WHERE number = ?3";
    change.db.run(sql, params![status, change.now, annotation.number])?;
    // Watches have passed over it while it was closed.
    if status.is_open() {
        reopen(change, annotation)?;
        let is_asked = annotation.last_reply.as_ref().is_some_and(|last| last.author == Author::Agent);
        replies::set_awaits_answer(change.db, annotation.number, is_asked)?;
    }
    let note = if annotation.status == Status::Dismissed { "dismissal undone" } else { "resolving undone" };
    history::record(change, annotation.number, status, &By::user(), Some(note))
}

fn reopen(change: &Change<'_>, annotation: &Annotation) -> Result<()> {
    let sql = "UPDATE annotations SET superseded_by = NULL, sent_again_at = NULL, closed_at = NULL, undone_by = NULL
               WHERE number = ?";
    change.db.run(sql, [annotation.number])?;
    resolutions::forget(change.db, annotation.number)?;
    requeue(change, annotation)
}

/// What was said about the older one goes on with the newer.
pub(crate) fn supersede(change: &Change<'_>, older: &Annotation, newer: &AnnotationId) -> Result<()> {
    if let Some(heir) = find(change.db, newer.as_str())? {
        replies::pass_on(change.db, older.number, heir.number)?;
    }
    change
        .db
        .run("UPDATE annotations SET superseded_by = ? WHERE number = ?", params![newer, older.number])?;
    set_status(change, older, Status::Dismissed, &By::redline(), Some(&format!("superseded by {newer}")))
}

/// No overlay has it any more, so the same request from now on is one that the user has made anew.
pub(crate) fn expect_no_resend(db: &Connection, annotation: &Annotation) -> Result<()> {
    let sql = "UPDATE annotations SET first_bootstrap = '', last_bootstrap = '' WHERE number = ?";
    db.run(sql, [annotation.number]).map(drop)
}

pub(crate) fn note_resend(
    change: &Change<'_>,
    annotation: &Annotation,
    bootstrap: &BootstrapId,
) -> Result<()> {
    let sent_again_at = (!annotation.status.is_open()).then_some(change.now);
    // That it stays closed is news, except after an agent's work, which the page shows.
    let sql = "UPDATE annotations SET last_bootstrap = ?, sent_again_at = ?,
               is_seen = is_seen AND (is_open OR status = 'resolved' AND verdict IS NOT NULL) WHERE number = ?";
    change.db.run(sql, params![bootstrap, sent_again_at, annotation.number]).map(drop)
}

/// Files it under another project or session, with `content`'s source paths. An open one arrives anew.
pub(crate) fn relocate(
    change: &Change<'_>,
    annotation: &Annotation,
    project: &ProjectId,
    session: &SessionId,
    content: &Content,
) -> Result<()> {
    let (db, number) = (change.db, annotation.number);
    let arrives = annotation.status.is_open() && annotation.project_id != *project;
    db.run(
        "UPDATE annotations SET project_id = ?, session_id = ?, subject = ?, is_snapshot_due = ?
         WHERE number = ?",
        params![project, session, Subject::of(content).element, arrives, number],
    )?;
    set_content(db, annotation, content)?;
    if arrives { requeue(change, annotation) } else { Ok(()) }
}

pub(crate) fn set_content(db: &Connection, annotation: &Annotation, content: &Content) -> Result<()> {
    db.run(
        "UPDATE annotations SET brief = ? WHERE number = ?",
        params![Brief::of(content), annotation.number],
    )?;
    db.run("UPDATE bodies SET content = ? WHERE annotation = ?", params![content, annotation.number])
        .map(drop)
}

pub(crate) fn requeue(change: &Change<'_>, annotation: &Annotation) -> Result<()> {
    let position = settings::next_queue_position(change.db)?;
    let sql = "UPDATE annotations SET queue_position = ?, queued_at = ?, lapses = 0, is_stuck = FALSE WHERE number = ?";
    change.db.run(sql, params![position, change.now, annotation.number]).map(drop)
}
