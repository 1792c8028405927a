//! Where things are on the user's machine.

use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use redline_ipc::HomeError;

pub struct Machine {
    pub user_home: PathBuf,
    pub is_macos: bool,
    pub variables: HashMap<OsString, OsString>,
}

/// The folder that an agent's path starts from.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Base {
    Home,
    /// That variable's folder, or else that one in the home folder.
    Variable(&'static str, &'static str),
    Xdg,
    /// That folder in the home folder on macOS, and XDG's on Linux.
    OnMacos(&'static str),
}

impl Machine {
    pub fn from_env() -> Result<Self, HomeError> {
        let user_home = env::home_dir().ok_or(HomeError::Unknown)?;
        Ok(Self { user_home, is_macos: cfg!(target_os = "macos"), variables: env::vars_os().collect() })
    }

    /// Each file of that name on `PATH`.
    pub fn programs(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.search_path().map(move |folder| folder.join(name)).filter(|program| program.is_file())
    }

    /// `path` as people write it.
    pub fn abbreviate(&self, path: &Path) -> String {
        path.strip_prefix(&self.user_home)
            .map_or(path.into(), |rest| Path::new("~").join(rest))
            .display()
            .to_string()
    }

    pub(crate) fn search_path(&self) -> impl Iterator<Item = PathBuf> {
        self.variable("PATH").into_iter().flat_map(env::split_paths)
    }

    pub(crate) fn resolve(&self, (base, path): (Base, &str)) -> PathBuf {
        let folder = match base {
            Base::Home => self.user_home.clone(),
            Base::Variable(name, default) => match self.variable(name).map(std::path::absolute) {
                Some(Ok(folder)) => folder,
                _ => self.user_home.join(default),
            },
            Base::OnMacos(folder) if self.is_macos => self.user_home.join(folder),
            Base::Xdg | Base::OnMacos(_) => {
                return self.resolve((Base::Variable("XDG_CONFIG_HOME", ".config"), path));
            }
        };
        folder.join(path)
    }

    fn variable(&self, name: &str) -> Option<&OsString> {
        self.variables.get(OsStr::new(name)).filter(|value| !value.is_empty())
    }
}
