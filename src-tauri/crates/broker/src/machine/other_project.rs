//! Notices a source file that belongs to another project than the page's, as a micro-frontend's does.

use std::path::{Path, PathBuf};

use url::Url;

use super::detect::dev_servers;
use super::folder::{Folder, Proof};
use super::origin::Origin;
use super::source_path::SourceTree;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct OtherProject {
    pub root: PathBuf,
    /// A repository outside the page's project. A nested one, or a package outside git, is in its agent's reach.
    pub is_apart: bool,
}

/// `name` is what `sent` is called in the page's project, if that has such a file.
pub(crate) fn of_source(
    tree: &SourceTree,
    sent: &str,
    name: Option<&str>,
    page_port: Option<u16>,
    user_home: &Path,
) -> Option<OtherProject> {
    let file = served_by_another(sent, page_port, user_home)
        .or_else(|| name.map(|name| tree.root.join(name)))
        .or_else(|| tree.find_outside(sent))?;
    let is_inside = file.starts_with(&tree.root);
    let mut below_root = file.ancestors().skip(1).take_while(|folder| *folder != tree.root);
    // An installed package is nobody's project.
    if file.iter().any(|folder| folder == "node_modules")
        || is_inside && !below_root.any(|folder| folder.join(".git").exists())
    {
        return None;
    }
    let other = Folder::inspect(file.parent()?, Proof::MarkerAtOrAbove, user_home).ok()??;
    let is_apart = !is_inside && other.repository.is_some();
    (other.root != tree.root).then_some(OtherProject { root: other.root, is_apart })
}

/// The file behind a URL of another dev server. Without its host, it could pass for one of the page's own.
fn served_by_another(sent: &str, page_port: Option<u16>, user_home: &Path) -> Option<PathBuf> {
    let origin = Origin::parse(&Url::parse(sent).ok()?.origin().ascii_serialization())?;
    if page_port == Some(origin.port()) {
        return None;
    }
    let folder = dev_servers(Some(&origin), user_home).ok()?.only().ok()?;
    let tree = SourceTree {
        root: folder.root,
        dev_folder: folder.path,
        former_roots: Vec::new(),
        mounted_elsewhere: false,
    };
    Some(tree.root.join(tree.resolve(sent)?))
}
