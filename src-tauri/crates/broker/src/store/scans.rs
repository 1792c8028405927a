//! A project's source files as they were when annotations arrived. Each scan stores only what differs from the last.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::{Connection, Row, params};

use super::annotations::Annotation;
use super::{Sql, snapshots};
use crate::{ProjectId, Result, Time};

pub(crate) type KnownFiles = HashMap<String, KnownFile>;

pub(crate) struct KnownFile {
    pub version: i64,
    pub hash: [u8; 32],
    /// While the file has this change time, it has this text.
    pub changed_ns: Option<i64>,
}

pub(crate) struct Scan {
    pub taken_at: Time,
    /// A file that it lacks did not exist.
    pub is_whole: bool,
    pub files: KnownFiles,
}

/// How the files differ from the last scan.
pub(crate) struct ScanUpdate {
    pub taken_at: Time,
    pub is_whole: bool,
    /// Each with its name and its change time.
    pub texts: Vec<(String, Option<i64>, Arc<str>)>,
    pub dropped: Vec<String>,
}

/// Returns the new scan's number.
pub(crate) fn add(db: &Connection, project: &ProjectId, folder: &str, update: &ScanUpdate) -> Result<i64> {
    let scan: i64 = db.one(
        "INSERT INTO scans (project_id, folder, taken_at, is_whole) VALUES (?, ?, ?, ?) RETURNING number",
        params![project, folder, update.taken_at, update.is_whole],
        |row| row.get(0),
    )?;
    let insert = "INSERT INTO scanned_files VALUES (?, ?, ?, ?, ?, ?)";
    for (name, changed_ns, text) in &update.texts {
        db.run(insert, params![project, folder, name, scan, snapshots::version_of(db, text)?, changed_ns])?;
    }
    for name in &update.dropped {
        db.run(insert, params![project, folder, name, scan, None::<i64>, None::<i64>])?;
    }
    Ok(scan)
}

pub(crate) fn latest(db: &Connection, project: &ProjectId, folder: &str) -> Result<Option<i64>> {
    let sql = "SELECT number FROM scans WHERE project_id = ? AND folder = ? ORDER BY number DESC LIMIT 1";
    db.first(sql, params![project, folder], |row| row.get(0))
}

pub(crate) fn latest_files(db: &Connection, project: &ProjectId, folder: &str) -> Result<KnownFiles> {
    files_up_to(db, project, folder, i64::MAX)
}

/// Of an annotation with no scan, only the files of its snapshot are known.
pub(crate) fn of(db: &Connection, annotation: &Annotation) -> Result<Scan> {
    let Some(scan) = annotation.scan else {
        let sql = "SELECT name, version, hash, NULL FROM snapshot_files JOIN file_versions ON id = version
                   WHERE annotation = ?";
        let files = db.all(sql, [annotation.number], known_file)?.into_iter().collect();
        return Ok(Scan { taken_at: annotation.created_at, is_whole: false, files });
    };
    let sql = "SELECT project_id, folder, taken_at, is_whole FROM scans WHERE number = ?";
    let (project, folder, taken_at, is_whole): (ProjectId, String, Time, bool) =
        db.one(sql, [scan], |row| row.try_into())?;
    Ok(Scan { taken_at, is_whole, files: files_up_to(db, &project, &folder, scan)? })
}

fn files_up_to(db: &Connection, project: &ProjectId, folder: &str, scan: i64) -> Result<KnownFiles> {
    // With `max`, SQLite takes the other columns from the row that has it.
    let sql = "SELECT name, version, hash, changed_ns FROM (
                   SELECT name, version, changed_ns, max(scan) FROM scanned_files
                   WHERE project_id = ? AND folder = ? AND scan <= ? GROUP BY name
               ) CROSS JOIN file_versions ON id = version";
    Ok(db.all(sql, params![project, folder, scan], known_file)?.into_iter().collect())
}

fn known_file(row: &Row<'_>) -> rusqlite::Result<(String, KnownFile)> {
    Ok((row.get(0)?, KnownFile { version: row.get(1)?, hash: row.get(2)?, changed_ns: row.get(3)? }))
}

/// Deletes the scans that no annotation has, and the rows that no scan reads.
pub(super) fn forget_unused(db: &Connection) -> Result<()> {
    db.run(
        "DELETE FROM scans WHERE number NOT IN (SELECT scan FROM annotations WHERE scan IS NOT NULL)",
        [],
    )?;
    let sql = "DELETE FROM scanned_files AS own WHERE NOT EXISTS (
                   SELECT 1 FROM scans WHERE project_id = own.project_id AND folder = own.folder
                   AND number >= own.scan AND number < coalesce((
                       SELECT min(scan) FROM scanned_files WHERE project_id = own.project_id
                       AND folder = own.folder AND name = own.name AND scan > own.scan
                   ), ?)
               )";
    db.run(sql, [i64::MAX]).map(drop)
}
