//! Adds one part of Redline to one of an agent's files, and takes it out again.

use std::fs;
use std::path::PathBuf;

use redline_ipc::Home;

use super::edited::Edited;
use super::hook::HookFile;
use super::receipt::Receipt;
use super::{Agent, Level, skill};
use crate::file::{self, FileChange, FileError};

#[derive(Debug)]
pub struct Config {
    pub agent: &'static Agent,
    pub path: PathBuf,
    pub level: Level,
    pub part: Part,
}

#[derive(Debug, Clone, Copy)]
pub enum Part {
    /// The MCP server's entry.
    Server,
    Hook(&'static HookFile),
    Skill,
}

/// A change that is not made yet.
#[derive(Debug)]
pub struct Plan {
    pub change: FileChange,
    /// Something else has Redline's name. A server is replaced, and put back on removal; a skill stays.
    pub meets_namesake: bool,
    receipt: Option<Receipt>,
    is_removal: bool,
    new_mode: u32,
}

impl Config {
    pub fn plan_adding(&self, home: &Home) -> Result<Plan, FileError> {
        let (before, earlier) = (file::read(&self.path)?, Receipt::find(home, &self.path)?);
        let text = before.as_deref().unwrap_or_default();
        let edited = match self.part {
            Part::Server => self.with_server(text, earlier, home),
            Part::Hook(file) => file.with_hook(text, earlier, &self.entry(home)),
            Part::Skill => Ok(skill::with_skill(text, earlier)),
        };
        let Edited { text, mut receipt, meets_namesake } =
            edited.map_err(|problem| problem.within(&self.path))?;
        if let Some(outermost) = self.path.ancestors().take_while(|path| !path.exists()).last() {
            receipt.get_or_insert_default().path_made = Some(outermost.into());
        }
        Ok(Plan { meets_namesake, receipt, ..self.plan(before, Some(text)) })
    }

    pub fn plan_removal(&self, home: &Home) -> Result<Plan, FileError> {
        let (before, receipt) = (file::read(&self.path)?, Receipt::find(home, &self.path)?);
        let old = before.as_deref().unwrap_or_default();
        let edited = match self.part {
            Part::Server => self.without_server(old, receipt),
            Part::Hook(file) => file.without_hook(old, receipt),
            Part::Skill => Ok(skill::without_skill(old, receipt)),
        };
        let Edited { text, receipt, meets_namesake } =
            edited.map_err(|problem| problem.within(&self.path))?;
        let was_made = matches!(self.part, Part::Skill)
            || receipt.as_ref().is_some_and(|receipt| receipt.path_made.is_some());
        let is_bare = text.chars().all(|character| character.is_whitespace() || "{}".contains(character));
        let after = if text == old { before.clone() } else { (!was_made || !is_bare).then_some(text) };
        Ok(Plan { meets_namesake, receipt, is_removal: true, ..self.plan(before, after) })
    }

    /// What the user must still do before the agent uses this part.
    pub fn consent(&self) -> Option<&'static str> {
        match self.part {
            Part::Server if self.level != Level::User => self.agent.project_consent,
            Part::Hook(file) => file.consent,
            Part::Server | Part::Skill => None,
        }
    }

    fn plan(&self, before: Option<String>, after: Option<String>) -> Plan {
        Plan {
            change: FileChange { path: self.path.clone(), before, after },
            meets_namesake: false,
            receipt: None,
            is_removal: false,
            // Agents keep secrets in a user's config.
            new_mode: if self.level == Level::User { 0o600 } else { 0o666 },
        }
    }
}

impl Plan {
    pub fn apply(&self, home: &Home) -> Result<(), FileError> {
        let path = &self.change.path;
        if self.change.is_empty() {
            return Ok(());
        }
        if !self.is_removal {
            // First, so that no crash loses an entry that is being replaced.
            Receipt::store(home, path, self.receipt.clone())?;
            return self.change.apply(self.new_mode);
        }
        self.change.apply(self.new_mode)?;
        if let Some(outermost) = self.receipt.as_ref().and_then(|receipt| receipt.path_made.as_ref()) {
            // This fails on a folder that holds anything else, as it should.
            let _ = path
                .ancestors()
                .skip(1)
                .take_while(|folder| folder.starts_with(outermost))
                .try_for_each(fs::remove_dir);
        }
        Receipt::store(home, path, None)
    }
}
