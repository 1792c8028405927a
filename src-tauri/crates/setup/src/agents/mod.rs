//! The coding agents, and their MCP configs.

mod config;
mod entry;
mod receipt;
mod standing;
mod table;

use std::path::PathBuf;

pub use config::{Config, Plan};
pub use entry::Entry;
use entry::Form;
use serde_json::Value;
pub use standing::{Fault, Standing};
pub use table::AGENTS;

use crate::machine::{Base, Machine};
use crate::syntax::{Syntax, nest};

const SERVER_KEY: &str = "made-refine";

#[derive(Debug)]
pub struct Agent {
    pub name: &'static str,
    pub title: &'static str,
    /// Of several in one folder, the first is the usual one and the last wins.
    user_files: &'static [(Base, &'static str)],
    project_files: &'static [&'static str],
    syntax: Syntax,
    /// The top-level key that holds its servers.
    servers_key: &'static str,
    form: Form,
    /// These two show that it is installed, as does its config's folder.
    program: Option<&'static str>,
    own_folder: Option<(Base, &'static str)>,
    /// What the user must do before it reads a project's config.
    pub project_consent: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Level {
    User,
    Project(PathBuf),
}

impl Agent {
    /// The agent of that name, or else the first, whose form is the common one.
    pub fn named(name: Option<&str>) -> &'static Self {
        let named =
            AGENTS.iter().find(|agent| name.is_some_and(|name| name.eq_ignore_ascii_case(agent.name)));
        named.unwrap_or(&AGENTS[0])
    }

    /// A whole config that holds only `entry`.
    pub fn config(&self, entry: &Entry) -> Value {
        nest(&[self.servers_key, SERVER_KEY], &self.form.spell(entry, None))
    }

    /// The same, in the format of the agent's file.
    pub fn config_text(&self, entry: &Entry) -> String {
        self.syntax.print(&self.config(entry))
    }

    pub fn is_installed(&self, machine: &Machine) -> bool {
        let files = self.files(machine, &Level::User);
        let folders =
            files.iter().filter_map(|file| file.parent()).filter(|folder| *folder != machine.user_home);
        folders.chain(files.iter().map(PathBuf::as_path)).any(|place| place.exists())
            || self.own_folder.is_some_and(|folder| machine.resolve(folder).exists())
            || self.program.is_some_and(|program| machine.programs(program).next().is_some())
    }

    /// Where the entry belongs: in each of the agent's folders that exists, or else in its first.
    pub fn configs_to_write(&'static self, machine: &Machine, level: &Level) -> Vec<Config> {
        let files = self.files(machine, level);
        let mut chosen: Vec<&PathBuf> = (files.chunk_by(|one, other| one.parent() == other.parent()))
            .filter(|siblings| siblings[0].parent().is_some_and(|folder| folder.exists()))
            .map(|siblings| siblings.iter().rfind(|file| file.exists()).unwrap_or(&siblings[0]))
            .collect();
        chosen.extend(files.first().filter(|_| chosen.is_empty()));
        chosen
            .into_iter()
            .map(|path| Config { agent: self, path: path.clone(), level: level.clone() })
            .collect()
    }

    pub fn existing_configs(&'static self, machine: &Machine, level: &Level) -> Vec<Config> {
        let existing = self.files(machine, level).into_iter().filter(|file| file.exists());
        existing.map(|path| Config { agent: self, path, level: level.clone() }).collect()
    }

    fn files(&self, machine: &Machine, level: &Level) -> Vec<PathBuf> {
        match level {
            Level::User => self.user_files.iter().map(|file| machine.resolve(*file)).collect(),
            Level::Project(root) => self.project_files.iter().map(|file| root.join(file)).collect(),
        }
    }
}
