//! What is known of origins: which are allowed, which project each is linked to, and what last served it.

use std::path::{Path, PathBuf};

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

pub(crate) fn last_server(db: &Connection, origin: &Origin) -> Result<Option<PathBuf>> {
    if !origin.is_loopback() {
        return Ok(None);
    }
    let sql = "SELECT folder FROM last_servers WHERE port = ?";
    db.first(sql, [origin.port()], |row| Ok(row.get::<_, String>(0)?.into()))
}

pub(crate) fn set_last_server(db: &Connection, origin: &Origin, folder: Option<&Path>) -> Result<()> {
    let changed = match folder.map(Path::to_string_lossy) {
        Some(folder) => {
            db.run("INSERT OR REPLACE INTO last_servers VALUES (?, ?)", params![origin.port(), folder])
        }
        None => db.run("DELETE FROM last_servers WHERE port = ?", [origin.port()]),
    };
    changed.map(drop)
}

/// The links and servers in a folder that has moved.
pub(super) fn follow_move(db: &Connection, old: &Path, new: &Path) -> Result<()> {
    for table in ["links", "last_servers"] {
        let sql = format!(
            "UPDATE {table} SET folder = ?2 || substr(folder, length(?1) + 1)
             WHERE substr(folder || '/', 1, length(?1) + 1) = ?1 || '/'"
        );
        db.run(&sql, [old.to_string_lossy(), new.to_string_lossy()])?;
    }
    Ok(())
}

/// Returns whether there was one.
pub(crate) fn remove_link(db: &Connection, origin: &Origin) -> Result<bool> {
    Ok(db.run("DELETE FROM links WHERE origin = ?", [origin.as_str()])? > 0)
}
