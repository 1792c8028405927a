//! The coding agents, and their MCP configs.

mod config;
mod edited;
mod entry;
mod hook;
mod receipt;
mod server;
mod skill;
mod status;
mod table;

use std::path::PathBuf;

pub use config::{Config, Part, Plan};
pub use entry::Entry;
use entry::Form;
pub use hook::HookFile;
use serde_json::Value;
pub use status::{ConfigStatus, Fault};
pub use table::AGENTS;

use crate::machine::{Base, Machine};
use crate::syntax::{Syntax, nest};

/// What the user agrees to by installing a hook.
pub const WAKE_WARNING: [&str; 2] = [
    "With the hook, Send starts the project's idle agent, which then edits files with no prompt from you.",
    "Any script on a localhost page can send an edit too. `redline pause` holds a project's edits for review.",
];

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
    project_consent: Option<&'static str>,
    hook: Option<&'static HookFile>,
    /// It has no MCP prompts.
    needs_skill: bool,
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
            .map(|path| Config { agent: self, path: path.clone(), level: level.clone(), part: Part::Server })
            .collect()
    }

    pub fn existing_configs(&'static self, machine: &Machine, level: &Level) -> Vec<Config> {
        let existing = self.files(machine, level).into_iter().filter(|file| file.exists());
        existing.map(|path| Config { agent: self, path, level: level.clone(), part: Part::Server }).collect()
    }

    pub fn hook_config(&'static self, machine: &Machine, level: &Level) -> Option<Config> {
        let file = self.hook?;
        Some(self.config_at(Part::Hook(file), file.user_file, file.project_file, machine, level))
    }

    pub fn skill_config(&'static self, machine: &Machine, level: &Level) -> Option<Config> {
        self.needs_skill
            .then(|| self.config_at(Part::Skill, (Base::Home, skill::FILE), skill::FILE, machine, level))
    }

    /// What `setup` writes for it, in that order.
    pub fn parts_to_add(&'static self, machine: &Machine, level: &Level, with_hook: bool) -> Vec<Config> {
        let hook = self.hook_config(machine, level).filter(|_| with_hook);
        self.configs_to_write(machine, level)
            .into_iter()
            .chain(self.skill_config(machine, level))
            .chain(hook)
            .collect()
    }

    /// Whether `setup` should rewrite its hook, even when it is not asked for one.
    pub fn has_old_hook(&'static self, machine: &Machine, level: &Level) -> bool {
        self.hook_config(machine, level).is_some_and(|config| config.has_old_hook())
    }

    /// The entry is last, because it may have made the folder that the hook is in.
    pub fn parts_to_remove(&'static self, machine: &Machine, level: &Level) -> Vec<Config> {
        let others = self.hook_config(machine, level).into_iter().chain(self.skill_config(machine, level));
        others.chain(self.existing_configs(machine, level)).collect()
    }

    fn config_at(
        &'static self,
        part: Part,
        user_file: (Base, &str),
        project_file: &str,
        machine: &Machine,
        level: &Level,
    ) -> Config {
        let path = match level {
            Level::User => machine.resolve(user_file),
            Level::Project(root) => root.join(project_file),
        };
        Config { agent: self, path, level: level.clone(), part }
    }

    fn files(&self, machine: &Machine, level: &Level) -> Vec<PathBuf> {
        match level {
            Level::User => self.user_files.iter().map(|file| machine.resolve(*file)).collect(),
            Level::Project(root) => self.project_files.iter().map(|file| root.join(file)).collect(),
        }
    }
}
