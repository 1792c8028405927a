//! Pictures. Captures give way to newer ones; what the user has attached stays as long as its annotation.

use rusqlite::{Connection, params};

use super::Sql;
use crate::Result;
use crate::image::{self, Image};
use crate::model::{Picture, PictureData, PictureId, PictureRole, Shape};

const MAX_CAPTURES: u32 = 3000;
const MAX_CAPTURED_BYTES: u32 = 100 * 1024 * 1024;

pub(crate) fn add(
    db: &Connection,
    annotation: i64,
    role: PictureRole,
    shape: &Shape,
    image: &Image,
) -> Result<PictureId> {
    db.one(
        "INSERT INTO pictures (annotation, role, media_type, shape, size, bytes)
         VALUES (?1, ?2, ?3, ?4, length(?5), ?5) RETURNING id",
        params![annotation, role, image.media_type, shape, image.bytes],
        |row| row.get(0),
    )
}

/// Gives `annotation` a picture of another one, in a new role.
pub(crate) fn copy(db: &Connection, picture: PictureId, annotation: i64, role: PictureRole) -> Result<()> {
    let sql = "INSERT INTO pictures (annotation, role, media_type, shape, size, bytes)
               SELECT ?, ?, media_type, shape, size, bytes FROM pictures WHERE id = ?";
    db.run(sql, params![annotation, role, picture]).map(drop)
}

pub(crate) fn forget_oldest_captures(db: &Connection) -> Result<()> {
    let sql = "DELETE FROM pictures WHERE id IN (
                   SELECT id FROM (
                       SELECT id, count(*) OVER newer AS place, sum(size) OVER newer AS total
                       FROM pictures INDEXED BY pictures_captured WHERE role != 'attachment'
                       WINDOW newer AS (ORDER BY id DESC)
                   ) WHERE place > ? OR total > ?
               )";
    db.run(sql, [MAX_CAPTURES, MAX_CAPTURED_BYTES]).map(drop)
}

pub(crate) fn forget_after(db: &Connection, annotation: i64) -> Result<()> {
    db.run("DELETE FROM pictures WHERE annotation = ? AND role = 'after'", [annotation]).map(drop)
}

pub(super) fn move_attachments(db: &Connection, from: i64, to: i64) -> Result<()> {
    db.run("UPDATE pictures SET annotation = ? WHERE annotation = ? AND role = 'attachment'", [to, from])
        .map(drop)
}

/// In the order of their roles, and then of their arrival.
pub(crate) fn of(db: &Connection, annotation: i64) -> Result<Vec<Picture>> {
    let sql = "SELECT id, role, shape FROM pictures WHERE annotation = ?";
    let mut pictures = db.all(sql, [annotation], |row| {
        Ok(Picture { id: row.get(0)?, role: row.get(1)?, shape: row.get(2)? })
    })?;
    pictures.sort_by_key(|picture| (picture.role, picture.id));
    Ok(pictures)
}

pub(crate) fn data(db: &Connection, id: PictureId) -> Result<Option<PictureData>> {
    db.first("SELECT media_type, bytes FROM pictures WHERE id = ?", [id], |row| {
        Ok(image::to_data(row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_blob()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_captures_give_way_and_attachments_stay() {
        let folder = tempfile::tempdir().unwrap();
        let db = crate::store::opening::open(&folder.path().join("store.db")).unwrap();
        db.execute_batch("PRAGMA foreign_keys = OFF").unwrap();
        let add = |role: &str, count: u32, size: u32| {
            let sql = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
                       INSERT INTO pictures SELECT NULL, i, ?2, '', '', ?3, x'' FROM n";
            db.run(sql, params![count, role, size]).unwrap();
            forget_oldest_captures(&db).unwrap();
            let left = "SELECT count(*), min(id) FILTER (WHERE role != 'attachment') FROM pictures";
            db.one(left, [], |row| <(u32, Option<u32>)>::try_from(row)).unwrap()
        };
        assert_eq!(add("attachment", 2, MAX_CAPTURED_BYTES), (2, None));
        assert_eq!(add("before", MAX_CAPTURES + 5, 1), (MAX_CAPTURES + 2, Some(8)));
        assert_eq!(add("after", 3, MAX_CAPTURED_BYTES / 2), (4, Some(MAX_CAPTURES + 9)));
    }
}
