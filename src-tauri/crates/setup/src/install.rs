use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use redline_ipc::{Home, HomeError};

const ENTRYPOINT: &str = "redline-mcp";

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error(transparent)]
    Home(#[from] HomeError),
    #[error("cannot read {} ({reason}); build or install {ENTRYPOINT} beside this program", path.display())]
    Missing { path: PathBuf, reason: io::Error },
    #[error("cannot write {} ({reason}); check that the folder is yours and the disk has room", path.display())]
    Write { path: PathBuf, reason: io::Error },
}

/// Copies the entrypoint from the folder `programs` into the home folder, and returns the copy's path.
///
/// Agents are given the copy, so that their configs survive moving or updating Redline.
pub(crate) fn install_entrypoint(home: &Home, programs: &Path) -> Result<PathBuf, InstallError> {
    let (source, target) = (programs.join(ENTRYPOINT), home.bin().join(ENTRYPOINT));
    let program = fs::read(&source).map_err(|reason| InstallError::Missing { path: source, reason })?;
    let is_executable = target.metadata().is_ok_and(|file| file.permissions().mode() & 0o100 != 0);
    if is_executable && fs::read(&target).is_ok_and(|installed| installed == program) {
        return Ok(target);
    }
    home.create()?;
    // Overwriting a signed program in place makes macOS kill it, so a new file is renamed over the old.
    let replace = || -> io::Result<()> {
        fs::create_dir_all(home.bin())?;
        let mut file = tempfile::NamedTempFile::new_in(home.bin())?;
        file.write_all(&program)?;
        file.as_file().set_permissions(Permissions::from_mode(0o755))?;
        file.as_file().sync_all()?;
        Ok(file.into_temp_path().persist(&target)?)
    };
    replace().map_err(|reason| InstallError::Write { path: target.clone(), reason })?;
    Ok(target)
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
            let copy = install_entrypoint(&home, programs.path()).unwrap();
            assert_eq!(fs::read_to_string(&copy).unwrap(), program);
            copy.metadata().unwrap().ino()
        };
        let first = install("one");
        assert_eq!(install("one"), first);
        assert_ne!(install("two"), first);
    }

    #[test]
    fn a_missing_entrypoint_is_named() {
        let programs = tempfile::tempdir().unwrap();
        let error = install_entrypoint(&Home::at(programs.path()).unwrap(), programs.path()).unwrap_err();
        assert!(error.to_string().contains("install redline-mcp beside this program"), "{error}");
    }
}
