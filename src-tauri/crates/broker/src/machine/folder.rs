use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use gix_config::file::Metadata;

use super::mark::Mark;
use super::place::Place;
use super::remote;
use crate::{Error, Result};

/// A folder, and the project that it lies in. All paths are canonical.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Folder {
    pub path: PathBuf,
    pub root: PathBuf,
    pub remote: Option<String>,
    pub repository: Option<PathBuf>,
    pub mark: Option<Mark>,
    /// The mark that the project had before it was a repository.
    pub mark_without_git: Option<Mark>,
}

/// What a folder must show to count. The less deliberately it was named, the more is asked of it.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Proof {
    None,
    MarkerAtOrAbove,
    MarkerInside,
}

impl Folder {
    /// `None` if `path` is no folder, lacks the proof, or is the user's home or `/`.
    pub fn inspect(path: &Path, proof: Proof, user_home: &Path) -> Result<Option<Self>> {
        let Some(path) = found(path, path.canonicalize())?.filter(|path| path.is_dir()) else {
            return Ok(None);
        };
        let upward =
            || path.ancestors().take_while(|folder| *folder != user_home && folder.parent().is_some());
        if upward().next().is_none() {
            return Ok(None);
        }
        let worktree = nearest_with(upward(), ".git")?;
        let package = nearest_with(upward(), "package.json")?;
        let proven = match proof {
            Proof::None => true,
            Proof::MarkerAtOrAbove => worktree.or(package).is_some(),
            Proof::MarkerInside => [worktree, package].contains(&Some(&path)),
        };
        if !proven {
            return Ok(None);
        }
        let repository = worktree.map(repository_of).transpose()?.flatten();
        let remote = repository.as_deref().map(origin_remote).transpose()?.flatten();
        let root = worktree.or(package).unwrap_or(&path).to_owned();
        let (mark, mark_without_git) = (Mark::of_project(&root), Mark::of_folder(&root));
        Ok(Some(Self { path, root, remote, repository, mark, mark_without_git }))
    }

    /// Whether its project is the very folder that was seen at `place`.
    pub fn was_at(&self, place: &Place) -> bool {
        let mut own = [self.mark, self.mark_without_git].into_iter().flatten();
        place.mark.is_some_and(|stored| own.any(|own| own.is_same_anywhere(stored)))
    }

    /// One project, worktrees of one repository, or projects whose roots are nested.
    pub fn is_related_to(&self, other: &Self) -> bool {
        let same_repository = self.repository.is_some() && self.repository == other.repository;
        same_repository || self.root.starts_with(&other.root) || other.root.starts_with(&self.root)
    }

    pub fn project_name(&self) -> String {
        self.root.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The root of the project that a working directory lies in.
pub fn project_root(working_directory: &Path, user_home: &Path) -> Result<Option<PathBuf>> {
    let user_home = user_home.canonicalize().unwrap_or_else(|_| user_home.into());
    Ok(Folder::inspect(working_directory, Proof::MarkerAtOrAbove, &user_home)?.map(|folder| folder.root))
}

fn nearest_with<'a>(folders: impl Iterator<Item = &'a Path>, marker: &str) -> Result<Option<&'a Path>> {
    for folder in folders {
        if found(folder, folder.join(marker).metadata())?.is_some() {
            return Ok(Some(folder));
        }
    }
    Ok(None)
}

/// In a linked worktree or a submodule, `.git` is a file that names the real folder.
fn repository_of(worktree: &Path) -> Result<Option<PathBuf>> {
    let read = |file: &Path| found(file, fs::read_to_string(file));
    let mut git = worktree.join(".git");
    if let Some(pointer) = read(&git)? {
        git = worktree.join(pointer.trim().trim_start_matches("gitdir:").trim());
    }
    if let Some(common) = read(&git.join("commondir"))? {
        git.push(common.trim());
    }
    found(&git, git.canonicalize())
}

fn origin_remote(repository: &Path) -> Result<Option<String>> {
    let path = repository.join("config");
    let Some(bytes) = found(&path, fs::read(&path))? else { return Ok(None) };
    let config = gix_config::File::from_bytes_no_includes(&bytes, Metadata::api(), Default::default())
        .map_err(|_| Error::Unreadable {
            path,
            problem: "it is no valid git config; `git status` shows the line".into(),
        })?;
    // Git fetches from the first URL; any others are only pushed to.
    let first_url = config.strings("remote.origin.url").and_then(|urls| urls.into_iter().next());
    Ok(first_url.and_then(|url| remote::normalise(&url.to_string())))
}

/// A denial is reported: reading it as "not there" would file edits under another project.
fn found<T>(path: &Path, attempt: io::Result<T>) -> Result<Option<T>> {
    match attempt {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Err(Error::Unreadable {
            path: path.into(),
            problem: "permission denied. On macOS, allow Redline in System Settings > Privacy & Security > \
                      Files and Folders"
                .to_owned(),
        }),
        attempt => Ok(attempt.ok()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denied_folder_is_named() {
        let denied =
            found::<()>(Path::new("/Users/me/Desktop/shop"), Err(ErrorKind::PermissionDenied.into()));
        let message = denied.unwrap_err().to_string();
        assert!(
            message.starts_with("Redline cannot read /Users/me/Desktop/shop: permission denied"),
            "{message}"
        );
    }
}
