//! Gives an annotation's source paths the names that they have in the project.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Projects;
use crate::machine::detect::FoundBy;
use crate::machine::source_path::{MAX_PATHS, SourceTree};
use crate::model::Content;

/// Posts that come together share the files that were found, for this long.
const LOOKUP_LIFETIME: Duration = Duration::from_millis(100);

/// From each path as it was sent.
pub(crate) type Names = Arc<HashMap<String, String>>;

pub(crate) struct Lookup {
    tree: SourceTree,
    names: Names,
    at: Instant,
}

impl Projects {
    /// `None` if the project's files did not answer in time; paths then stay as they were sent.
    pub(crate) async fn find_sources(
        &self,
        root: PathBuf,
        dev_folder: PathBuf,
        found_by: FoundBy,
        paths: HashSet<String>,
    ) -> Option<Names> {
        let mounted_elsewhere = matches!(found_by, FoundBy::Link | FoundBy::ForcedLink);
        let tree = SourceTree { root: root.clone(), dev_folder, mounted_elsewhere };
        if let Some(last) = &*self.last_lookup.lock()
            && last.at.elapsed() < LOOKUP_LIFETIME
            && last.tree == tree
            && paths.iter().all(|path| last.names.contains_key(path))
        {
            return Some(Arc::clone(&last.names));
        }
        let look = move || Ok(Lookup { at: Instant::now(), names: tree.resolve_all(paths).into(), tree });
        let lookup = self.context.disk.run_briefly(&root, look).await;
        let lookup = lookup.inspect_err(|error| tracing::warn!(%error, "source paths stay as sent")).ok()?;
        Some(Arc::clone(&self.last_lookup.lock().insert(lookup).names))
    }
}

pub(crate) fn source_paths(content: &mut Content) -> HashSet<String> {
    let mut paths = HashSet::new();
    for file in content.files_mut() {
        if paths.len() < MAX_PATHS {
            paths.insert(file.clone());
        }
    }
    paths
}

pub(crate) fn rename_sources(content: &mut Content, names: &Names) {
    for file in content.files_mut() {
        if let Some(name) = names.get(file) {
            file.clone_from(name);
        }
    }
}
