//! What the user decided about origins: which are allowed, and which project each is linked to.

use rusqlite::{Connection, params};

use super::Sql;
use crate::machine::detect::Link;
use crate::{Origin, Result};

pub(crate) fn allowed(db: &Connection) -> Result<Vec<String>> {
    db.all("SELECT origin FROM allowed_origins", [], |row| row.get(0))
}

/// Returns whether anything changed.
pub(crate) fn set_allowed(db: &Connection, origin: &Origin, allowed: bool) -> Result<bool> {
    let sql = match allowed {
        true => "INSERT OR IGNORE INTO allowed_origins VALUES (?)",
        false => "DELETE FROM allowed_origins WHERE origin = ?",
    };
    Ok(db.run(sql, [origin.as_str()])? > 0)
}

pub(crate) fn link(db: &Connection, origin: &str) -> Result<Option<Link>> {
    db.first("SELECT folder, forced FROM links WHERE origin = ?", [origin], |row| {
        Ok(Link { folder: row.get::<_, String>(0)?.into(), forced: row.get(1)? })
    })
}

pub(crate) fn set_link(db: &Connection, origin: &Origin, link: &Link) -> Result<()> {
    let values = params![origin.as_str(), link.folder.to_string_lossy(), link.forced];
    db.run("INSERT OR REPLACE INTO links VALUES (?, ?, ?)", values).map(drop)
}

/// Returns whether there was one.
pub(crate) fn remove_link(db: &Connection, origin: &Origin) -> Result<bool> {
    Ok(db.run("DELETE FROM links WHERE origin = ?", [origin.as_str()])? > 0)
}
