//! Whether a resolved change has left the source again, as after a revert.

use std::path::PathBuf;

use redline_source::{Tree, has_change};

use super::Intake;
use crate::model::FileDiff;

impl Intake {
    /// Files that give no answer count as changed, since a request must not be dropped on a guess.
    pub(super) async fn is_undone(&self, root: PathBuf, diffs: Vec<FileDiff>) -> bool {
        let own_root = root.clone();
        let read = move || {
            let tree = Tree::on_disk(&own_root);
            let holds = |diff: &FileDiff| has_change(&tree.text(&diff.file).unwrap_or_default(), &diff.hunks);
            Ok(!diffs.iter().all(holds))
        };
        self.context.disk.run_briefly(&root, read).await.unwrap_or(true)
    }
}
