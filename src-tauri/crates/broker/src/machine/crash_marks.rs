//! Notes on disk whose source is being parsed. A parser that runs out of stack or memory ends the
//! process, and the next one must not try the same again.

use std::fs;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::AnnotationId;

#[derive(Clone)]
pub(crate) struct CrashMarks {
    folder: PathBuf,
}

/// One thread's mark. Dropping it deletes its file.
pub(crate) struct CrashMark(Option<NamedTempFile>);

impl CrashMarks {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    /// The annotations that were being read when the last process ended.
    pub fn left_behind(&self) -> Vec<AnnotationId> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        files.filter_map(|file| fs::read_to_string(file.path()).ok()).map(AnnotationId::from).collect()
    }

    pub fn clear(&self) {
        let _ = fs::remove_dir_all(&self.folder);
        let _ = fs::create_dir(&self.folder);
    }

    /// On a full disk there is no mark, and reading goes on without one.
    pub fn begin(&self) -> CrashMark {
        CrashMark(NamedTempFile::new_in(&self.folder).ok())
    }
}

impl CrashMark {
    /// All ids have one length. No flush is needed, as the system outlives the process.
    pub fn set(&self, id: &AnnotationId) {
        if let Some(file) = &self.0 {
            let _ = file.as_file().write_all_at(id.as_str().as_bytes(), 0);
        }
    }
}
