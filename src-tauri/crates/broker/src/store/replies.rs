//! What the user and agents said about an annotation after it arrived. Rows are only ever added.

use rusqlite::{Connection, params};

use super::Sql;
use crate::Result;
use crate::model::Message;
use crate::text::clip;

/// What a summary or a row shows of it.
pub(crate) const SHOWN_CHARS: usize = 240;

pub(crate) fn add(db: &Connection, annotation: i64, message: &Message) -> Result<()> {
    db.run(
        "INSERT INTO replies
         VALUES (?1, (SELECT coalesce(max(turn), 0) + 1 FROM replies WHERE annotation = ?1), ?2, ?3, ?4)",
        params![annotation, message.author, message.text, message.at],
    )?;
    let shown = Message { text: clip(&message.text, SHOWN_CHARS), ..message.clone() };
    let sql = "UPDATE annotations SET last_reply = ?1, user_turn = (
                   SELECT coalesce(max(turn), 0) FROM replies WHERE annotation = ?2 AND author = 'user'
               ) WHERE number = ?2";
    db.run(sql, params![shown, annotation]).map(drop)
}

pub(crate) fn of(db: &Connection, annotation: i64) -> Result<Vec<Message>> {
    db.all("SELECT author, text, at FROM replies WHERE annotation = ? ORDER BY turn", [annotation], |row| {
        Ok(Message { author: row.get(0)?, text: row.get(1)?, at: row.get(2)? })
    })
}

pub(crate) fn set_awaits_answer(db: &Connection, annotation: i64, awaits: bool) -> Result<()> {
    db.run("UPDATE annotations SET awaits_answer = ? WHERE number = ?", params![awaits, annotation]).map(drop)
}
