use rusqlite::{Connection, params};

use super::Sql;
use crate::{AnnotationId, ProjectId, Result};

/// What a key was first used for.
pub(crate) struct KeyUse {
    pub body_hash: [u8; 32],
    pub annotation: AnnotationId,
}

pub(crate) fn find(db: &Connection, project: &ProjectId, key: &str) -> Result<Option<KeyUse>> {
    let sql = "SELECT body_hash, annotation_id FROM idempotency_keys WHERE project_id = ? AND key = ?";
    db.first(sql, params![project, key], |row| Ok(KeyUse { body_hash: row.get(0)?, annotation: row.get(1)? }))
}

pub(crate) fn insert(db: &Connection, project: &ProjectId, key: &str, used: &KeyUse) -> Result<()> {
    let values = params![project, key, used.body_hash, used.annotation];
    db.run("INSERT INTO idempotency_keys VALUES (?, ?, ?, ?)", values).map(drop)
}

/// Lets the keys of annotations that have left `project` follow them.
pub(crate) fn follow_annotations(db: &Connection, project: &ProjectId) -> Result<()> {
    let sql = "UPDATE OR IGNORE idempotency_keys
               SET project_id = (SELECT project_id FROM annotations WHERE id = annotation_id) WHERE project_id = ?";
    db.run(sql, [project]).map(drop)
}
