use std::fs::DirBuilder;
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

/// macOS's limit, enforced everywhere so that Linux tests catch it.
const MAX_SOCKET_PATH_BYTES: usize = 103;
const DEFAULT_FOLDER: &str = ".redline";

/// The folder that holds everything Redline stores.
#[derive(Debug, Clone)]
pub struct Home {
    path: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum HomeError {
    #[error("cannot tell where your home folder is; set HOME or REDLINE_HOME")]
    Unknown,
    #[error(
        "{} is too long a path for a socket (at most {MAX_SOCKET_PATH_BYTES} bytes); \
         set REDLINE_HOME to a shorter folder",
        .0.display()
    )]
    TooLong(PathBuf),
    #[error("cannot use {} as Redline's folder ({reason}); set REDLINE_HOME to a folder you can write", path.display())]
    Unusable { path: PathBuf, reason: io::Error },
}

impl Home {
    /// `REDLINE_HOME`, else `~/.redline`. No other variable counts, because agents drop most of them.
    pub fn from_env() -> Result<Self, HomeError> {
        match std::env::var_os("REDLINE_HOME").filter(|value| !value.is_empty()) {
            Some(path) => Self::at(Path::new(&path)),
            None => Self::at(&default_path().ok_or(HomeError::Unknown)?),
        }
    }

    pub fn at(path: &Path) -> Result<Self, HomeError> {
        let absolute =
            std::path::absolute(path).map_err(|reason| HomeError::Unusable { path: path.into(), reason })?;
        let home = Self { path: absolute };
        if home.socket().as_os_str().len() > MAX_SOCKET_PATH_BYTES {
            return Err(HomeError::TooLong(home.socket()));
        }
        Ok(home)
    }

    pub fn create(&self) -> Result<(), HomeError> {
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&self.path)
            .map_err(|reason| HomeError::Unusable { path: self.path.clone(), reason })
    }

    /// Whether a program finds this folder without `REDLINE_HOME`.
    pub fn is_default(&self) -> bool {
        default_path().is_some_and(|default| default == self.path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn socket(&self) -> PathBuf {
        self.path.join("redline.sock")
    }

    pub fn lock(&self) -> PathBuf {
        self.path.join("redline.lock")
    }

    pub fn crash_marks(&self) -> PathBuf {
        self.path.join("reading")
    }

    pub fn store(&self) -> PathBuf {
        self.path.join("redline.db")
    }

    pub fn calls(&self) -> PathBuf {
        self.path.join("calls.db")
    }

    pub fn audit(&self) -> PathBuf {
        self.path.join("audit")
    }

    pub fn offline_manifest(&self) -> PathBuf {
        self.path.join("entrypoint.json")
    }

    /// A folder of sockets. With eight bytes for a name, they are no longer than [`Self::socket`].
    pub fn shared_servers(&self) -> PathBuf {
        self.path.join("mcp")
    }

    pub fn launch_lock(&self) -> PathBuf {
        self.path.join("launch.lock")
    }

    pub fn launch_log(&self) -> PathBuf {
        self.path.join("launch.log")
    }

    pub(crate) fn quit_marker(&self) -> PathBuf {
        self.path.join("quit")
    }

    pub fn settings(&self) -> PathBuf {
        self.path.join("settings.toml")
    }

    pub fn logs(&self) -> PathBuf {
        self.path.join("logs")
    }

    pub fn receipts(&self) -> PathBuf {
        self.path.join("setup.json")
    }

    pub fn entrypoint(&self) -> PathBuf {
        self.path.join("bin/redline-mcp")
    }
}

fn default_path() -> Option<PathBuf> {
    std::env::home_dir().map(|user_home| user_home.join(DEFAULT_FOLDER))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn is_created_for_its_owner_alone() {
        let parent = tempfile::tempdir().unwrap();
        let home = Home::at(&parent.path().join("new")).unwrap();
        home.create().unwrap();
        assert_eq!(home.path().metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }

    #[test]
    fn socket_path_must_fit_on_macos() {
        let with_socket_bytes =
            |bytes: usize| Home::at(Path::new(&format!("/{}", "a".repeat(bytes - "//redline.sock".len()))));
        assert!(with_socket_bytes(103).is_ok());
        assert!(with_socket_bytes(104).unwrap_err().to_string().contains("set REDLINE_HOME to a shorter"));
    }
}
