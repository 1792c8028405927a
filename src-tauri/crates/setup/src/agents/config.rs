//! Adds Redline to one config file, and takes it out again.

use std::fs;
use std::path::PathBuf;

use redline_ipc::Home;
use serde_json::{Value, json};

use super::entry::{Entry, Form};
use super::receipt::Receipt;
use super::{Agent, Level, SERVER_KEY};
use crate::file::{self, FileChange, FileError, Problem};
use crate::syntax::get;

#[derive(Debug)]
pub struct Config {
    pub agent: &'static Agent,
    pub path: PathBuf,
    pub level: Level,
}

/// A change that is not made yet.
#[derive(Debug)]
pub struct Plan {
    pub change: FileChange,
    /// Another server has Redline's key: adding replaces it, and removing leaves it or puts it back.
    pub meets_other_server: bool,
    receipt: Option<Receipt>,
    is_removal: bool,
    new_mode: u32,
}

impl Config {
    pub fn plan_adding(&self, home: &Home) -> Result<Plan, FileError> {
        let (before, earlier) = (file::read(&self.path)?, Receipt::find(home, &self.path)?);
        let text = before.as_deref().unwrap_or_default();
        let entry = if self.level == Level::User { Entry::personal(home) } else { Entry::portable() };
        let add = || -> Result<_, Problem> {
            let root = self.agent.syntax.parse(text)?;
            let keys = self.keys(&root);
            let existing = get(&root, &keys);
            let after = self.agent.syntax.set(text, &keys, Some(&self.agent.form.spell(&entry, existing)))?;
            if self.holds_redline(&root) {
                let receipt = match earlier {
                    Some(receipt) if after != text => {
                        let original = self.without_entry(text, Some(&receipt))?;
                        Some(receipt.with_texts(&original, &after))
                    }
                    unchanged => unchanged,
                };
                return Ok((receipt, after, false));
            }
            let receipt = Receipt {
                replaced: existing.cloned(),
                parents_made: (1..keys.len())
                    .filter(|depth| get(&root, &keys[..*depth]).is_none_or(Value::is_null))
                    .count(),
                path_made: self.path.ancestors().take_while(|path| !path.exists()).last().map(Into::into),
                ..Receipt::default()
            };
            Ok((Some(receipt.with_texts(text, &after)), after, existing.is_some()))
        };
        let (receipt, after, meets_other_server) = add().map_err(|problem| problem.within(&self.path))?;
        Ok(Plan { meets_other_server, receipt, ..self.plan(before, Some(after)) })
    }

    pub fn plan_removal(&self, home: &Home) -> Result<Plan, FileError> {
        let (before, receipt) = (file::read(&self.path)?, Receipt::find(home, &self.path)?);
        let text = before.as_deref().unwrap_or_default();
        let remove = || -> Result<_, Problem> {
            let root = self.agent.syntax.parse(text)?;
            if !self.holds_redline(&root) {
                return Ok((before.clone(), get(&root, &self.keys(&root)).is_some()));
            }
            let after = self.without_entry(text, receipt.as_ref())?;
            let was_made = receipt.as_ref().is_some_and(|receipt| receipt.path_made.is_some());
            let is_bare =
                after.chars().all(|character| character.is_whitespace() || "{}".contains(character));
            let restores = receipt.as_ref().is_some_and(|receipt| receipt.replaced.is_some());
            Ok(((!was_made || !is_bare).then_some(after), restores))
        };
        let (after, meets_other_server) = remove().map_err(|problem| problem.within(&self.path))?;
        Ok(Plan { meets_other_server, receipt, is_removal: true, ..self.plan(before, after) })
    }

    /// The way from the top of the file to the entry.
    pub(super) fn keys(&self, root: &Value) -> Vec<&'static str> {
        let servers_key = self.agent.servers_key;
        // OpenCode 2 has its servers one level down. In version 1, that could only be a server of this name.
        let inner = &root[servers_key]["servers"];
        match self.agent.form == Form::OpenCode && inner.is_object() && !inner["type"].is_string() {
            true => vec![servers_key, "servers", SERVER_KEY],
            false => vec![servers_key, SERVER_KEY],
        }
    }

    fn holds_redline(&self, root: &Value) -> bool {
        get(root, &self.keys(root)).is_some_and(|entry| self.agent.form.read(entry).is_redline())
    }

    fn without_entry(&self, text: &str, receipt: Option<&Receipt>) -> Result<String, Problem> {
        let syntax = self.agent.syntax;
        let keys = self.keys(&syntax.parse(text)?);
        let Some(receipt) = receipt else { return syntax.set(text, &keys, None) };
        let mut edited = syntax.set(text, &keys, receipt.replaced.as_ref())?;
        for depth in (1..keys.len()).rev().take(receipt.parents_made) {
            if get(&syntax.parse(&edited)?, &keys[..depth]) == Some(&json!({})) {
                edited = syntax.set(&edited, &keys[..depth], None)?;
            }
        }
        // Unless the entry's text has changed since, the receipt also knows the old white space.
        let meaning = |text: &str| {
            let mut root = syntax.parse(text).ok()?;
            root.as_object_mut()?.retain(|_, value| !value.is_null());
            Some(root)
        };
        let wanted = meaning(&edited);
        let exact = receipt.undone(text).find(|old| meaning(old) == wanted);
        Ok(exact.unwrap_or(edited))
    }

    fn plan(&self, before: Option<String>, after: Option<String>) -> Plan {
        Plan {
            change: FileChange { path: self.path.clone(), before, after },
            meets_other_server: false,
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
