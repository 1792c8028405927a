//! Notices that the store's files have been deleted. Writes to them would succeed, and end with the process.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as KEEP_LOG_ON_CLOSE;

use super::file::{self, beside};
use super::opening;
use crate::{Error, Result};

/// The inodes of the store and of its write-ahead log.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Inodes {
    store: Option<u64>,
    log: Option<u64>,
}

/// The store's path, and the files that the writer has open.
#[derive(Clone)]
pub(super) struct FileGuard {
    pub path: Arc<Path>,
    held: Arc<Mutex<Inodes>>,
}

impl FileGuard {
    /// Call it with the store open. SQLite keeps the log beside a symlink's target.
    pub fn new(path: &Path) -> Self {
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        Self { held: Arc::new(Mutex::new(inodes(&path))), path: path.into() }
    }

    pub fn held(&self) -> Inodes {
        *self.held.lock()
    }

    pub fn is_intact(&self) -> bool {
        let held = self.held();
        held.log.is_some() && held == inodes(&self.path)
    }

    /// Writes a deleted store anew from `db`, which can still read it, and opens that in its place.
    pub fn restore_if_deleted(&self, db: &mut Connection) -> Result<()> {
        if self.is_intact() {
            return Ok(());
        }
        let (path, restart) = (&*self.path, "Restart Redline");
        if inodes(path).store.is_some_and(|store| Some(store) != self.held().store) {
            return Err(Error::StoreFault { cause: "another file has taken its place", fix: restart });
        }
        if !path.parent().is_some_and(Path::exists) {
            return Err(Error::StoreFault { cause: "its folder has been deleted", fix: restart });
        }
        // The old connection must leave the new log alone when it closes.
        db.set_db_config(KEEP_LOG_ON_CLOSE, true)?;
        let restored = file::copy(db, path).and_then(|copy| {
            ["-wal", "-shm"].into_iter().for_each(|suffix| drop(fs::remove_file(beside(path, suffix))));
            *self.held.lock() = Inodes { store: inodes(&copy).store, log: None };
            file::put(copy, path)
        });
        restored
            .map_err(|error| Error::Store(format!("it was deleted, and cannot be written anew: {error}")))?;
        *db = opening::open(path)?;
        *self.held.lock() = inodes(path);
        tracing::warn!("the store was deleted while Redline ran, and has been written anew");
        Ok(())
    }
}

fn inodes(store: &Path) -> Inodes {
    let inode = |path: &Path| path.metadata().ok().map(|file| file.ino());
    Inodes { store: inode(store), log: inode(&beside(store, "-wal")) }
}
