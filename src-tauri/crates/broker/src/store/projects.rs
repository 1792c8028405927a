use std::path::{Path, PathBuf};

use rusqlite::{Connection, Row, params};
use serde::Serialize;

use super::{Sql, origins, sessions};
use crate::machine::folder::Folder;
use crate::machine::mark::Mark;
use crate::machine::place::Place;
use crate::model::ProjectName;
use crate::{ProjectId, Result, ids, json};

const FORMER_ROOTS_KEPT: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Project {
    pub id: ProjectId,
    pub name: String,
    /// `None` for an unlinked project, whose name is its origin.
    pub root: Option<String>,
    /// The root again, with what tells its folder from others.
    pub place: Option<Place>,
    pub remote: Option<String>,
    pub repository: Option<String>,
    /// Its root no longer holds its folder, and where that went is not known.
    pub is_missing: bool,
    pub unlinked_because: Option<String>,
    pub open: u32,
}

impl Project {
    /// Worktrees of one repository, projects whose roots are equal or nested, and what a missing one may have become.
    pub fn is_related_to(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.root, &other.root) else { return false };
        let same_repository = self.repository.is_some() && self.repository == other.repository;
        let nested = Path::new(own).starts_with(theirs) || Path::new(theirs).starts_with(own);
        let may_have_moved =
            self.is_missing != other.is_missing && self.resembles(&other.remote, &other.name);
        self.id != other.id && (same_repository || nested || may_have_moved)
    }

    pub fn to_name(&self) -> ProjectName {
        ProjectName { id: self.id.clone(), name: self.name.clone(), root: self.root.clone() }
    }

    /// True of a copy and of another clone too, so it never moves anything without the user.
    fn resembles(&self, remote: &Option<String>, name: &str) -> bool {
        self.remote == *remote && (remote.is_some() || self.name == name)
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (root, born_ns): (Option<String>, _) = (row.get(2)?, row.get(9)?);
        let mark = row.get::<_, Option<i64>>(8)?.map(|inode| Mark { inode, born_ns });
        let former_roots = serde_json::from_str(row.get_ref(10)?.as_str()?).unwrap_or_default();
        Ok(Self {
            id: row.get(0)?,
            name: row.get(1)?,
            place: root.as_ref().map(|root| Place { root: root.into(), former_roots, mark }),
            root,
            repository: row.get(3)?,
            unlinked_because: row.get(4)?,
            open: row.get(5)?,
            remote: row.get(6)?,
            is_missing: row.get(7)?,
        })
    }
}

macro_rules! select {
    ($rest:literal) => {
        concat!("SELECT id, name, root, repository, unlinked_because, open_count, remote, is_missing, inode, born_ns,
             former_roots FROM projects ", $rest)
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

/// Those whose folders have not been read since the store's upgrade.
pub(crate) fn unmarked(db: &Connection) -> Result<Vec<Project>> {
    db.all(select!("WHERE root IS NOT NULL AND inode IS NULL"), [], Project::read)
}

pub(crate) fn moved(db: &Connection) -> Result<Vec<Project>> {
    db.all(select!("WHERE root IS NOT NULL AND former_roots != '[]'"), [], Project::read)
}

pub(crate) fn under(db: &Connection, folder: &Path) -> Result<Vec<Project>> {
    // `0` is the character after `/`.
    db.all(select!("WHERE root > ?1 || '/' AND root < ?1 || '0'"), [text(folder)], Project::read)
}

/// The stored project that is in every way the one `folder` lies in.
pub(crate) fn current(db: &Connection, folder: &Folder) -> Result<Option<Project>> {
    let sql = select!(
        "WHERE root = ? AND remote IS ? AND repository IS ? AND inode IS ? AND born_ns IS ? AND NOT is_missing"
    );
    let (inode, born_ns) = mark_columns(folder);
    let repository = folder.repository.as_deref().map(text);
    db.first(sql, params![text(&folder.root), folder.remote, repository, inode, born_ns], Project::read)
}

/// The projects that `folder` may be, or may have been copied from.
pub(crate) fn lookalikes(db: &Connection, folder: &Folder) -> Result<Vec<Project>> {
    let mut all = db.all(select!("WHERE root IS NOT NULL ORDER BY rowid DESC"), [], Project::read)?;
    let name = folder.project_name();
    all.retain(|project| {
        project.resembles(&folder.remote, &name)
            || project.place.as_ref().is_some_and(|place| place.root == folder.root || folder.was_at(place))
    });
    Ok(all)
}

/// The stored project that `folder` lies in. Only one of the `missing` can have moved there: a folder that is
/// mounted twice, or a snapshot of its disk, has the same mark.
pub(crate) fn recognise(db: &Connection, folder: &Folder, missing: &[ProjectId]) -> Result<Option<Project>> {
    let rank = |project: &Project| {
        let place = project.place.as_ref()?;
        let (is_here, is_same_folder) = (place.root == folder.root, folder.was_at(place));
        let marks = place.mark.zip(folder.mark);
        // Without a birth time, as in an older store, a remote is all that tells two repositories apart.
        let goes_by_remote = is_here && place.mark.is_none_or(|mark| mark.born_ns.is_none());
        let signs = [
            is_same_folder && is_here,
            is_same_folder && missing.contains(&project.id),
            is_here && marks.is_some_and(|(stored, seen)| stored.is_same_in_place(seen)),
            goes_by_remote && project.remote == folder.remote,
            goes_by_remote && project.remote.is_none(),
        ];
        signs.iter().position(|holds| *holds)
    };
    let ranked = lookalikes(db, folder)?.into_iter().filter_map(|project| Some((rank(&project)?, project)));
    Ok(ranked.min_by_key(|(rank, _)| *rank).map(|(_, project)| project))
}

/// Writes what `folder` shows into the `known` project, or into a new one.
pub(crate) fn store(db: &Connection, known: Option<Project>, folder: &Folder) -> Result<Project> {
    let (root, repository) = (text(&folder.root), folder.repository.as_deref().map(text));
    let id = match &known {
        Some(known) => known.id.clone(),
        None => unused_id(db, &(&root, &folder.remote))?,
    };
    let (inode, born_ns) = mark_columns(folder);
    db.run(
        "INSERT INTO projects (id, name, root, remote, repository, inode, born_ns) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
         ON CONFLICT (id) DO UPDATE
         SET name = ?2, root = ?3, remote = ?4, repository = ?5, inode = ?6, born_ns = ?7, is_missing = FALSE",
        params![id, folder.project_name(), root, folder.remote, repository, inode, born_ns],
    )?;
    if let Some(Project { place: Some(old), .. }) = known
        && old.root != folder.root
    {
        record_move(db, &id, old, &folder.root)?;
    }
    get(db, &id)
}

/// Does nothing if the project has been found elsewhere since it was missed at `root`.
pub(crate) fn set_missing(db: &Connection, id: &ProjectId, root: &Path) -> Result<()> {
    db.run("UPDATE projects SET is_missing = TRUE WHERE id = ? AND root = ?", params![id, text(root)])
        .map(drop)
}

fn record_move(db: &Connection, id: &ProjectId, old: Place, new_root: &Path) -> Result<()> {
    let mut former: Vec<PathBuf> = old.former_roots;
    former.retain(|root| root != new_root);
    former.push(old.root.clone());
    let kept: Vec<String> =
        former[former.len().saturating_sub(FORMER_ROOTS_KEPT)..].iter().map(|root| text(root)).collect();
    db.run("UPDATE projects SET former_roots = ? WHERE id = ?", params![json::to_text(&kept), id])?;
    sessions::follow_move(db, id, &old.root, new_root)?;

    // Once another project is at the old root, what names that root may mean the newcomer.
    let sql =
        "SELECT EXISTS (SELECT 1 FROM projects WHERE root = ? AND NOT is_missing AND inode IS NOT NULL)";
    if db.one(sql, [text(&old.root)], |row| row.get(0))? {
        return Ok(());
    }
    let repositories = [new_root, &old.root].map(|root| text(&root.join(".git")));
    db.run("UPDATE projects SET repository = ? WHERE repository = ?", repositories)?;
    origins::follow_move(db, &old.root, new_root)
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

/// The hash of `identity`, hashed on while it is taken: by chance, or by a project that had that root before.
fn unused_id(db: &Connection, identity: &impl Serialize) -> Result<ProjectId> {
    let mut id: ProjectId = ids::derived(identity);
    while find(db, id.as_str())?.is_some() {
        id = ids::derived(&id);
    }
    Ok(id)
}

fn mark_columns(folder: &Folder) -> (Option<i64>, Option<i64>) {
    (folder.mark.map(|mark| mark.inode), folder.mark.and_then(|mark| mark.born_ns))
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
