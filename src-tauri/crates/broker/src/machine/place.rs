//! Where a stored project is, and where it has been.

use std::path::{Path, PathBuf};

use super::mark::Mark;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub root: PathBuf,
    pub former_roots: Vec<PathBuf>,
    pub mark: Option<Mark>,
}

impl Place {
    /// Whether the root is empty now, or holds another project. A root that may not be read is neither.
    pub fn is_left(&self) -> bool {
        match self.root.canonicalize() {
            // A move may leave a symlink behind.
            Ok(real) if real != self.root => true,
            Ok(_) => match (self.mark, Mark::of_project(&self.root)) {
                (Some(stored), Some(seen)) if stored.born_ns.is_some() => {
                    let gained_git = Mark::of_folder(&self.root).is_some_and(|folder| folder == stored);
                    !stored.is_same_in_place(seen) && !gained_git
                }
                _ => false,
            },
            Err(error) => error.kind() != std::io::ErrorKind::PermissionDenied,
        }
    }

    /// False for a copy that was put at the root, which on macOS may keep the original's birth time.
    pub fn holds_original(&self) -> bool {
        [Mark::of_project(&self.root), Mark::of_folder(&self.root)].contains(&self.mark)
    }

    /// Where `path` is now, if it lay under a former root.
    pub fn follow(&self, path: &Path) -> Option<PathBuf> {
        self.former_roots.iter().rev().find_map(|former| rebase(path, former, &self.root))
    }
}

/// `path` under `new`, if it is under `old`.
pub(crate) fn rebase(path: &Path, old: &Path, new: &Path) -> Option<PathBuf> {
    // Joining an empty rest would add a slash, and stored paths are compared as text.
    Some(new.components().chain(path.strip_prefix(old).ok()?.components()).collect())
}
