use std::path::Path;

use ignore::{DirEntry, WalkBuilder};

/// In order of name, without what is hidden, ignored by git, or installed.
pub(super) fn walk(folder: &Path, max_depth: Option<usize>) -> impl Iterator<Item = DirEntry> + use<> {
    let mut walker = WalkBuilder::new(folder);
    walker.max_depth(max_depth).require_git(false).parents(false).sort_by_file_name(Ord::cmp);
    walker.filter_entry(|entry| entry.file_name() != "node_modules").build().flatten()
}
