//! The packages that the overlay needs, and the app's own package manager's command for them.

use std::fs;
use std::path::PathBuf;

use super::package::{self, LOCK_FILES};
use super::{App, OVERLAY};

const NEEDED: [&str; 3] = [OVERLAY, "react", "react-dom"];

#[derive(Debug)]
pub struct Install {
    /// Where the command runs.
    pub folder: PathBuf,
    pub command: Vec<&'static str>,
    /// Those that no `package.json` lists. With none, the command installs what is listed.
    pub unlisted: Vec<&'static str>,
    /// The folders of the packages that it may change.
    homes: Vec<PathBuf>,
}

/// What a package manager may change, as it was.
pub struct Restore {
    files: Vec<(PathBuf, Option<Vec<u8>>)>,
    new_folders: Vec<PathBuf>,
}

impl App {
    /// None if nothing is missing.
    pub fn install(&self) -> Option<Install> {
        let (nearest, manager) = (self.packages.first()?, package::manager(&self.packages));
        let is_listed = |name: &&str| self.packages.iter().any(|package| package.lists(name));
        let (listed, mut unlisted): (Vec<&str>, Vec<&str>) = NEEDED.into_iter().partition(is_listed);
        // The package manager has added React as the overlay's peer.
        if listed.contains(&OVERLAY) {
            unlisted.retain(|name| {
                !self.folder.ancestors().any(|above| above.join("node_modules").join(name).exists())
            });
        }
        let mut command = vec![manager.name];
        if !unlisted.is_empty() {
            command.extend(manager.add);
            let is_berry = nearest.folder.join(".yarnrc.yml").exists();
            command.extend(manager.at_root.filter(|_| nearest.is_workspace_root() && !is_berry));
            command.extend(&unlisted);
        } else if listed.iter().all(|name| package::is_installed(&self.folder, name)) {
            return None;
        } else {
            command.push("install");
        }
        let homes = self.packages.iter().map(|package| package.folder.clone()).collect();
        Some(Install { folder: nearest.folder.clone(), command, unlisted, homes })
    }
}

impl Install {
    pub fn prepare_restore(&self) -> Restore {
        let names = LOCK_FILES.iter().chain(&["package.json"]);
        let paths = names.flat_map(|name| self.homes.iter().map(move |home| home.join(name)));
        // A file that is there and cannot be read must not be taken for a new one.
        let files = paths.map(|path| (path.clone(), fs::read(path).ok()));
        let folders = self.homes.iter().map(|home| home.join("node_modules"));
        Restore {
            files: files.filter(|(path, bytes)| bytes.is_some() || !path.exists()).collect(),
            new_folders: folders.filter(|folder| folder.symlink_metadata().is_err()).collect(),
        }
    }
}

impl Restore {
    pub fn apply(self) -> std::io::Result<()> {
        for (path, before) in self.files {
            match before {
                _ if fs::read(&path).ok() == before => {}
                Some(bytes) => redline_ipc::save(&path, &bytes, 0o666)?,
                None => fs::remove_file(path)?,
            }
        }
        self.new_folders.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)
    }
}
