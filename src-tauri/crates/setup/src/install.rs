//! Puts Redline's programs where agents and shells find them.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{fs, io};

use redline_ipc::{Home, HomeError};

use crate::Machine;

pub(crate) const ENTRYPOINT: &str = "redline-mcp";
const COMMAND_LINE: &str = "redline";

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error(transparent)]
    Home(#[from] HomeError),
    #[error("cannot read {} ({reason}); build or install {name} beside this program", path.display())]
    Missing { name: &'static str, path: PathBuf, reason: io::Error },
    #[error("cannot write {} ({reason}); check that the folder is yours and the disk has room", path.display())]
    Write { path: PathBuf, reason: io::Error },
    #[error("{} is another program; move it away first", .0.display())]
    Occupied(PathBuf),
}

/// Copies the entrypoint that came with `program` into the home folder.
///
/// Agents are given the copy, so that their configs survive moving or updating Redline.
pub(crate) fn install_entrypoint(home: &Home, program: &Path) -> Result<(), InstallError> {
    let (source, target) = (beside(program, ENTRYPOINT), home.entrypoint());
    let content = fs::read(&source).map_err(|reason| InstallError::Missing {
        name: ENTRYPOINT,
        path: source,
        reason,
    })?;
    let is_executable = target.metadata().is_ok_and(|file| file.permissions().mode() & 0o100 != 0);
    if is_executable && fs::read(&target).is_ok_and(|installed| installed == content) {
        return Ok(());
    }
    home.create()?;
    // Overwriting a signed program in place makes macOS kill it, so a new file is renamed over the old.
    redline_ipc::save_program(&target, &content)
        .map_err(|reason| InstallError::Write { path: target, reason })
}

/// The `redline` that came with the app, and the link that lets a shell find it.
pub struct CommandLine {
    program: PathBuf,
    /// In the user's own folder, so that it needs no password.
    link: PathBuf,
}

impl CommandLine {
    pub fn of(app: &Path, machine: &Machine) -> Self {
        Self {
            program: beside(app, COMMAND_LINE),
            link: machine.user_home.join(".local/bin").join(COMMAND_LINE),
        }
    }

    /// The folder that has it, and whether that is on this process's `PATH`.
    pub fn installed_in(&self, machine: &Machine) -> Option<(PathBuf, bool)> {
        let mut places = machine.programs(COMMAND_LINE).chain([self.link.clone()]);
        let found = places.find(|place| place.canonicalize().is_ok_and(|program| program == self.program))?;
        let folder = found.parent()?.to_owned();
        let is_on_path = machine.search_path().any(|listed| listed == folder);
        Some((folder, is_on_path))
    }

    pub fn install(&self) -> Result<(), InstallError> {
        let missing =
            |reason| InstallError::Missing { name: COMMAND_LINE, path: self.program.clone(), reason };
        self.program.metadata().map_err(missing)?;
        let leads_to_redline = self.link.is_symlink() && beside(&self.link, ENTRYPOINT).exists();
        if self.link.exists() && !leads_to_redline {
            return Err(InstallError::Occupied(self.link.clone()));
        }
        // A link that is there leads nowhere, or to another copy of Redline.
        let _ = fs::remove_file(&self.link);
        let linked = self
            .link
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| symlink(&self.program, &self.link));
        linked.map_err(|reason| InstallError::Write { path: self.link.clone(), reason })
    }
}

fn beside(program: &Path, name: &str) -> PathBuf {
    redline_ipc::folder_of(program).join(name)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::MetadataExt;

    use super::*;

    #[test]
    fn replaces_an_old_copy_by_rename_and_leaves_a_current_one() {
        let programs = tempfile::tempdir().unwrap();
        let home = Home::at(&programs.path().join("home")).unwrap();
        let install = |program: &str| {
            fs::write(programs.path().join(ENTRYPOINT), program).unwrap();
            install_entrypoint(&home, &programs.path().join("redline")).unwrap();
            let copy = home.entrypoint();
            assert_eq!(fs::read_to_string(&copy).unwrap(), program);
            copy.metadata().unwrap().ino()
        };
        let first = install("one");
        assert_eq!(install("one"), first);
        assert_ne!(install("two"), first);
    }

    #[test]
    fn the_command_line_replaces_only_a_link_that_is_dead_or_redlines() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        for file in ["new/redline", "old/redline", "old/redline-mcp", "other/redline"] {
            redline_ipc::save_program(&at(file), b"").unwrap();
        }
        for (before, after) in [("gone", "new"), ("old", "new"), ("other", "other")] {
            let command_line =
                CommandLine { program: at("new/redline"), link: at(&format!("{before}-link")) };
            symlink(at(before).join("redline"), &command_line.link).unwrap();
            assert_eq!(command_line.install().is_ok(), after == "new");
            assert_eq!(fs::read_link(&command_line.link).unwrap(), at(after).join("redline"));
        }
    }

    #[test]
    fn a_missing_entrypoint_is_named() {
        let programs = tempfile::tempdir().unwrap();
        let error = install_entrypoint(&Home::at(programs.path()).unwrap(), &programs.path().join("redline"))
            .unwrap_err();
        assert!(error.to_string().contains("install redline-mcp beside this program"), "{error}");
    }
}
