use rusqlite::Connection;

use super::Sql;
use crate::{Error, Result};

/// The key that signs tokens. It is made on first use and kept, so that tokens survive restarts.
pub(crate) fn token_key(db: &Connection) -> Result<[u8; 32]> {
    if let Some(key) =
        db.first("SELECT value FROM settings WHERE name = 'token_key'", [], |row| row.get(0))?
    {
        return Ok(key);
    }
    let mut key = [0; 32];
    getrandom::fill(&mut key).map_err(|error| Error::Store(error.to_string()))?;
    db.run("INSERT INTO settings VALUES ('token_key', ?)", [key])?;
    Ok(key)
}

pub(crate) fn last_queue_position(db: &Connection) -> Result<i64> {
    db.one("SELECT value FROM settings WHERE name = 'queue_position'", [], |row| row.get(0))
}

pub(super) fn next_queue_position(db: &Connection) -> Result<i64> {
    db.run("UPDATE settings SET value = value + 1 WHERE name = 'queue_position'", [])?;
    last_queue_position(db)
}
