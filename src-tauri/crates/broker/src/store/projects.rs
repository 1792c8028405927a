use std::path::Path;

use rusqlite::{Connection, Row, params};
use serde::Serialize;

use super::Sql;
use crate::machine::folder::Folder;
use crate::model::ProjectName;
use crate::{ProjectId, Result, ids};

#[derive(Debug, Clone)]
pub(crate) struct Project {
    pub id: ProjectId,
    pub name: String,
    /// `None` for an unlinked project, whose name is its origin.
    pub root: Option<String>,
    pub repository: Option<String>,
    pub unlinked_because: Option<String>,
    pub open: u32,
}

impl Project {
    /// Worktrees of one repository, and projects whose roots are equal or nested.
    pub fn is_related_to(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.root, &other.root) else { return false };
        let same_repository = self.repository.is_some() && self.repository == other.repository;
        let nested = Path::new(own).starts_with(theirs) || Path::new(theirs).starts_with(own);
        self.id != other.id && (same_repository || nested)
    }

    pub fn to_name(&self) -> ProjectName {
        ProjectName { id: self.id.clone(), name: self.name.clone(), root: self.root.clone() }
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get(0)?,
            name: row.get(1)?,
            root: row.get(2)?,
            repository: row.get(3)?,
            unlinked_because: row.get(4)?,
            open: row.get(5)?,
        })
    }
}

macro_rules! select {
    ($rest:literal) => {
        concat!("SELECT id, name, root, repository, unlinked_because, open_count FROM projects ", $rest)
    };
}

pub(crate) fn find(db: &Connection, id: &str) -> Result<Option<Project>> {
    db.first(select!("WHERE id = ?"), [id], Project::read)
}

pub(crate) fn get(db: &Connection, id: &ProjectId) -> Result<Project> {
    db.one(select!("WHERE id = ?"), [id], Project::read)
}

pub(crate) fn with_open_work(db: &Connection) -> Result<Vec<Project>> {
    db.all(select!("WHERE open_count > 0 ORDER BY rowid DESC"), [], Project::read)
}

/// The projects that a browser has reached, the most recently seen first.
pub(crate) fn with_sessions(db: &Connection) -> Result<Vec<Project>> {
    let sql = select!(
        "JOIN (SELECT project_id, max(last_seen_at) AS seen FROM sessions GROUP BY project_id) ON project_id = id
         ORDER BY seen DESC, id"
    );
    db.all(sql, [], Project::read)
}

/// The stored project that is in every way the one `folder` lies in.
pub(crate) fn current(db: &Connection, folder: &Folder) -> Result<Option<Project>> {
    let (root, repository) = paths(folder);
    let sql = select!("WHERE root = ? AND remote IS ? AND repository IS ?");
    db.first(sql, params![root, folder.remote, repository], Project::read)
}

/// The project that `folder` lies in, stored now if it is new.
pub(crate) fn ensure(db: &Connection, folder: &Folder) -> Result<Project> {
    if let Some(project) = current(db, folder)? {
        return Ok(project);
    }
    let (root, repository) = paths(folder);
    // A project keeps its id when it gains a remote, but not when it gets another.
    let sql = select!("WHERE root = ?1 AND (remote IS ?2 OR remote IS NULL) ORDER BY remote IS NULL");
    let id = match db.first(sql, params![root, folder.remote], Project::read)? {
        Some(known) => known.id,
        None => unused_id(db, &(&root, &folder.remote))?,
    };
    db.run(
        "INSERT INTO projects (id, name, root, remote, repository) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT (id) DO UPDATE SET remote = excluded.remote, repository = excluded.repository",
        params![
            id,
            folder.root.file_name().unwrap_or_default().to_string_lossy(),
            root,
            folder.remote,
            repository
        ],
    )?;
    get(db, &id)
}

pub(crate) fn unlinked(db: &Connection, origin: &str) -> Result<Option<Project>> {
    db.first(select!("WHERE origin = ?"), [origin], Project::read)
}

pub(crate) fn ensure_unlinked(db: &Connection, origin: &str, because: &str) -> Result<Project> {
    let id = match unlinked(db, origin)? {
        Some(known) => known.id,
        None => unused_id(db, &origin)?,
    };
    db.run(
        "INSERT INTO projects (id, name, origin, unlinked_because) VALUES (?1, ?2, ?2, ?3)
         ON CONFLICT (id) DO UPDATE SET unlinked_because = ?3",
        params![id, origin, because],
    )?;
    get(db, &id)
}

/// The hash of `identity`, hashed on while it is taken: by chance, or by a project that has gained a remote.
fn unused_id(db: &Connection, identity: &impl Serialize) -> Result<ProjectId> {
    let mut id: ProjectId = ids::derived(identity);
    while find(db, id.as_str())?.is_some() {
        id = ids::derived(&id);
    }
    Ok(id)
}

fn paths(folder: &Folder) -> (String, Option<String>) {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    (text(&folder.root), folder.repository.as_deref().map(text))
}
