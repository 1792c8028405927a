//! What the user and agents said about an annotation after it arrived. Rows are only ever added.

use rusqlite::{Connection, params};

use super::values::PictureIds;
use super::{Sql, pictures};
use crate::Result;
use crate::model::Message;
use crate::text::clip;

/// What a summary or a row shows of it.
pub(crate) const SHOWN_CHARS: usize = 240;

pub(crate) fn add(db: &Connection, annotation: i64, message: &Message) -> Result<()> {
    let Message { author, text, at, is_note, attachments } = message;
    db.run(
        "INSERT INTO replies
         VALUES (?1, (SELECT coalesce(max(turn), 0) + 1 FROM replies WHERE annotation = ?1), ?2, ?3, ?4, ?5, ?6)",
        params![annotation, author, text, at, is_note.is_some(), attachments.clone().map(PictureIds)],
    )?;
    // A summary goes on showing the question or the reply before a note.
    if is_note.is_some() {
        return Ok(());
    }
    let shown = Message { text: clip(text, SHOWN_CHARS), ..message.clone() };
    let sql = "UPDATE annotations SET last_reply = ?1, user_turn = (
                   SELECT coalesce(max(turn), 0) FROM replies WHERE annotation = ?2 AND author = 'user'
               ) WHERE number = ?2";
    db.run(sql, params![shown, annotation]).map(drop)
}

pub(crate) fn of(db: &Connection, annotation: i64) -> Result<Vec<Message>> {
    let sql = "SELECT author, text, at, is_note, attachments FROM replies WHERE annotation = ? ORDER BY turn";
    db.all(sql, [annotation], |row| {
        Ok(Message {
            author: row.get(0)?,
            text: row.get(1)?,
            at: row.get(2)?,
            is_note: row.get::<_, bool>(3)?.then_some(true),
            attachments: row.get::<_, Option<PictureIds>>(4)?.map(|ids| ids.0),
        })
    })
}

pub(crate) fn count(db: &Connection, annotation: i64) -> Result<u32> {
    db.one("SELECT count(*) FROM replies WHERE annotation = ?", [annotation], |row| row.get(0))
}

/// The conversation goes on with another annotation.
pub(super) fn pass_on(db: &Connection, from: i64, to: i64) -> Result<()> {
    of(db, from)?.iter().try_for_each(|reply| add(db, to, reply))?;
    pictures::move_attachments(db, from, to)
}

pub(crate) fn set_awaits_answer(db: &Connection, annotation: i64, awaits: bool) -> Result<()> {
    db.run("UPDATE annotations SET awaits_answer = ? WHERE number = ?", params![awaits, annotation]).map(drop)
}
