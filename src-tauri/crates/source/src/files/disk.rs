//! The only code that opens a project's files. A page names them, so every name is checked here.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{IncrementalIgnore, WalkBuilder};

use super::names::{is_plain, is_source};

/// A larger file is generated or bundled.
const MAX_FILE_BYTES: u64 = 400 * 1024;
const NS_PER_SECOND: i64 = 1_000_000_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceFile {
    /// Its path from the project's root.
    pub name: String,
    pub bytes: u64,
    /// The inode's change time since the epoch, which no program can set back.
    pub changed_ns: i64,
}

pub(super) struct Entry {
    pub name: String,
    pub is_folder: bool,
}

pub(crate) struct Disk {
    root: PathBuf,
    ignored: RefCell<Vec<IncrementalIgnore>>,
}

impl Disk {
    pub fn new(root: &Path) -> Self {
        // Ignore files count outside git too, and those above the project do not.
        let ignored = WalkBuilder::new(root).require_git(false).parents(false).build_matchers();
        Self { root: root.to_owned(), ignored: RefCell::new(ignored) }
    }

    pub fn read(&self, name: &str) -> Option<Arc<str>> {
        if !self.allows_file(name) {
            return None;
        }
        let real_name = self.real_name(name).filter(|real| self.allows_file(real))?;
        let mut bytes = Vec::with_capacity(self.describe(&real_name)?.bytes as usize);
        File::open(self.root.join(real_name)).ok()?.take(MAX_FILE_BYTES).read_to_end(&mut bytes).ok()?;
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        Some(text.trim_start_matches('\u{feff}').into())
    }

    /// `None` unless it is a regular file of a size that is read.
    pub fn describe(&self, name: &str) -> Option<SourceFile> {
        let file = fs::symlink_metadata(self.root.join(name)).ok()?;
        if !file.is_file() || file.len() > MAX_FILE_BYTES {
            return None;
        }
        let changed_ns = file.ctime().saturating_mul(NS_PER_SECOND).saturating_add(file.ctime_nsec());
        Some(SourceFile { name: name.to_owned(), bytes: file.len(), changed_ns })
    }

    pub fn is_gone(&self, name: &str) -> bool {
        is_plain(name)
            && fs::symlink_metadata(self.root.join(name))
                .is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
    }

    /// The folder's files and folders in the order of their names. Each one met is taken from `budget`.
    pub(super) fn list(&self, folder: &str, budget: &mut usize) -> Vec<Entry> {
        let Ok(listing) = fs::read_dir(self.root.join(folder)) else { return Vec::new() };
        let mut entries = Vec::new();
        for entry in listing.take(*budget).flatten() {
            *budget -= 1;
            let (Ok(kind), Ok(file)) = (entry.file_type(), entry.file_name().into_string()) else { continue };
            if kind.is_dir() || kind.is_file() {
                let name = if folder.is_empty() { file } else { format!("{folder}/{file}") };
                entries.push(Entry { name, is_folder: kind.is_dir() });
            }
        }
        entries.sort_unstable_by(|one, other| one.name.cmp(&other.name));
        entries
    }

    pub fn allows_file(&self, name: &str) -> bool {
        is_source(name) && !self.is_ignored(name, false)
    }

    pub fn allows_folder(&self, name: &str) -> bool {
        is_plain(name) && !self.is_ignored(name, true)
    }

    /// Where `name` leads through any symlinks, if that is a folder that may be read.
    pub fn linked_folder(&self, name: &str) -> Option<String> {
        self.real_name(name).filter(|real| self.allows_folder(real))
    }

    fn real_name(&self, name: &str) -> Option<String> {
        let real = self.root.join(name).canonicalize().ok()?;
        Some(real.strip_prefix(&self.root).ok()?.to_str()?.to_owned())
    }

    fn is_ignored(&self, name: &str, is_folder: bool) -> bool {
        self.ignored.borrow_mut().iter_mut().any(|rules| rules.matched(name, is_folder).is_ignore())
    }
}
