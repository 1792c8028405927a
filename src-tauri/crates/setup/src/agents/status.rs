//! Whether a config, as it is, connects its agent to this Redline.

use std::path::{Path, PathBuf};

use redline_ipc::Home;
use serde_json::Value;

use super::hook::{self, HookFile};
use super::{Config, Entry, Part, SERVER_KEY};
use crate::file::{self, FileError};
use crate::machine::Machine;
use crate::syntax::get;

#[derive(Debug, PartialEq)]
pub enum ConfigStatus {
    Absent,
    Works,
    /// It does not work, and `setup` mends it.
    Outdated {
        cause: String,
    },
    /// It does not work, and only the user can mend it.
    Blocked(Fault),
    Doubtful(Fault),
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{cause}; {fix}")]
pub struct Fault {
    pub cause: String,
    pub fix: &'static str,
}

impl Config {
    /// Whether the file holds a hook in the form that an earlier Redline wrote.
    pub(super) fn has_old_hook(&self) -> bool {
        let Part::Hook(hook_file) = self.part else { return false };
        let Ok(Some(text)) = file::read(&self.path) else { return false };
        hook::SYNTAX.parse(&text).is_ok_and(|root| hook_file.missing_upgrade(&root).is_some())
    }

    /// The entry is judged, and never run: a project's file may come from anyone.
    pub fn status(
        &self,
        machine: &Machine,
        home: &Home,
        project: Option<&Path>,
    ) -> Result<ConfigStatus, FileError> {
        let text = file::read(&self.path)?.unwrap_or_default();
        let syntax = match self.part {
            Part::Server => self.agent.syntax,
            Part::Hook(_) => hook::SYNTAX,
            Part::Skill => {
                return Ok(if text.is_empty() { ConfigStatus::Absent } else { ConfigStatus::Works });
            }
        };
        let root = syntax.parse(&text).map_err(|problem| problem.within(&self.path))?;
        // Claude Code also keeps servers for single projects in the user's file.
        let local = project.and_then(|project| {
            get(&root, &["projects", project.to_str()?, self.agent.servers_key, SERVER_KEY])
        });
        let status = match (self.part, local.or_else(|| get(&root, &self.keys(&root)))) {
            (Part::Hook(file), _) => judge_hook(file, &root, machine, home),
            (_, Some(spelled)) => {
                let is_off = spelled["enabled"] == false || spelled["disabled"] == true;
                judge(
                    &self.agent.form.read(spelled),
                    is_off.then_some("the server is switched off"),
                    machine,
                    home,
                )
            }
            (_, None) => ConfigStatus::Absent,
        };
        Ok(match status {
            ConfigStatus::Outdated { cause } if local.is_some() => ConfigStatus::Blocked(Fault {
                cause: format!("this project has its own entry, which wins, and {cause}"),
                fix: "run `claude mcp remove made-refine --scope local` in the project",
            }),
            ConfigStatus::Works if !syntax.admits(&text) => ConfigStatus::Doubtful(Fault {
                cause: format!("{} may not read the file's comments or trailing commas", self.agent.title),
                fix: "take them out if the server does not appear",
            }),
            status => status,
        })
    }
}

fn judge_hook(file: &HookFile, root: &Value, machine: &Machine, home: &Home) -> ConfigStatus {
    match file.find(root, file.event) {
        None => ConfigStatus::Absent,
        Some(own) if !file.has_settings(&own.spelled) => {
            ConfigStatus::Outdated { cause: "the hook lacks a setting that it needs".to_owned() }
        }
        Some(own) => {
            let is_off = root["disableAllHooks"] == true;
            let status = judge(&own.entry, is_off.then_some("all hooks are switched off"), machine, home);
            match file.missing_upgrade(root) {
                Some(cause) if status == ConfigStatus::Works => ConfigStatus::Doubtful(Fault {
                    cause: cause.to_owned(),
                    fix: if own.entry.is_portable() {
                        "run `redline setup --project`"
                    } else {
                        "run `redline setup`"
                    },
                }),
                _ => status,
            }
        }
    }
}

fn judge(entry: &Entry, switched_off: Option<&str>, machine: &Machine, home: &Home) -> ConfigStatus {
    if !entry.is_redline() {
        return ConfigStatus::Outdated { cause: format!("`{SERVER_KEY}` is another server") };
    }
    let program = if entry.is_portable() { home.entrypoint() } else { PathBuf::from(&entry.words[0]) };
    let has_this_home =
        entry.home.as_ref().map_or(home.is_default(), |named| Path::new(named) == home.path());
    if !has_this_home && entry.is_portable() {
        ConfigStatus::Blocked(Fault {
            cause: "a project's entry uses ~/.redline, and REDLINE_HOME is another folder".to_owned(),
            fix: "unset REDLINE_HOME, or use the user's config instead of the project's",
        })
    } else if !has_this_home {
        ConfigStatus::Outdated { cause: "the entry uses another REDLINE_HOME".to_owned() }
    } else if !program.is_file() && machine.programs(&program.to_string_lossy()).next().is_none() {
        ConfigStatus::Outdated {
            cause: format!("the entry runs {}, which is missing", machine.abbreviate(&program)),
        }
    } else if let Some(cause) = switched_off {
        ConfigStatus::Blocked(Fault { cause: cause.to_owned(), fix: "switch it on in the agent's settings" })
    } else {
        ConfigStatus::Works
    }
}
