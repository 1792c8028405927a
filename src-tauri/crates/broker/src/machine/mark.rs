//! Tells a folder that was moved from a copy of it, and from another that took its place.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

/// It has no device number, because those change between boots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mark {
    pub inode: i64,
    /// A deleted folder's inode is soon used again. `None` on a file system that keeps no such time.
    pub born_ns: Option<i64>,
}

impl Mark {
    /// Of its `.git` folder if it has one, so that another repository in the same folder differs.
    pub fn of_project(root: &Path) -> Option<Self> {
        let git = root.join(".git");
        let Some(folder) = git.symlink_metadata().ok().filter(Metadata::is_dir) else {
            return Self::of_folder(root);
        };
        // Git writes this file once. The folder itself is born again at its first change in a container's overlay.
        let born_ns = match git.join("description").metadata() {
            Ok(file) => born_ns(&file).or_else(|| epoch_ns(file.modified().ok()?)),
            Err(_) => born_ns(&folder),
        };
        Some(Self { inode: folder.ino().cast_signed(), born_ns })
    }

    pub fn of_folder(path: &Path) -> Option<Self> {
        let folder = path.metadata().ok().filter(Metadata::is_dir)?;
        Some(Self { inode: folder.ino().cast_signed(), born_ns: born_ns(&folder) })
    }

    /// Whether both are one folder, wherever each was seen.
    pub fn is_same_anywhere(self, other: Self) -> bool {
        self == other && self.born_ns.is_some()
    }

    /// The same for two that were seen at one path. Network and FAT disks number their inodes anew at each mount.
    pub fn is_same_in_place(self, other: Self) -> bool {
        match (self.born_ns, other.born_ns) {
            (Some(own), Some(theirs)) => own == theirs,
            _ => self.inode == other.inode,
        }
    }
}

fn born_ns(entry: &Metadata) -> Option<i64> {
    epoch_ns(entry.created().ok()?)
}

fn epoch_ns(time: SystemTime) -> Option<i64> {
    let ns = i64::try_from(time.duration_since(UNIX_EPOCH).ok()?.as_nanos()).ok()?;
    (ns > 0).then_some(ns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reused_inode_is_no_proof_and_a_renumbered_one_no_denial() {
        let mark = |inode, born_ns| Mark { inode, born_ns };
        for (stored, seen, anywhere, in_place) in [
            (mark(1, Some(5)), mark(1, Some(5)), true, true),
            (mark(1, Some(5)), mark(1, Some(6)), false, false),
            (mark(1, Some(5)), mark(2, Some(5)), false, true),
            (mark(1, None), mark(1, None), false, true),
            (mark(1, None), mark(2, None), false, false),
        ] {
            assert_eq!((stored.is_same_anywhere(seen), stored.is_same_in_place(seen)), (anywhere, in_place));
        }
    }
}
