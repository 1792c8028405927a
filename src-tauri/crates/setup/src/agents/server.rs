//! The MCP server's entry in an agent's config.

use redline_ipc::Home;
use serde_json::Value;

use super::edited::Edited;
use super::entry::{Entry, Form};
use super::receipt::Receipt;
use super::{Config, Level, SERVER_KEY};
use crate::file::Problem;
use crate::syntax::get;

impl Config {
    pub(super) fn entry(&self, home: &Home) -> Entry {
        if self.level == Level::User { Entry::personal(home) } else { Entry::portable() }
    }

    pub(super) fn with_server(
        &self,
        text: &str,
        earlier: Option<Receipt>,
        home: &Home,
    ) -> Result<Edited, Problem> {
        let root = self.agent.syntax.parse(text)?;
        let keys = self.keys(&root);
        let existing = get(&root, &keys);
        let after =
            self.agent.syntax.set(text, &keys, Some(&self.agent.form.spell(&self.entry(home), existing)))?;
        if self.holds_redline(&root) {
            let receipt = match earlier {
                Some(receipt) if after != text => {
                    let original = self.without_entry(text, Some(&receipt))?;
                    Some(receipt.with_texts(&original, &after))
                }
                unchanged => unchanged,
            };
            return Ok(Edited { text: after, receipt, meets_namesake: false });
        }
        let receipt = Receipt { replaced: existing.cloned(), ..Receipt::for_adding(&root, &keys) };
        Ok(Edited {
            receipt: Some(receipt.with_texts(text, &after)),
            text: after,
            meets_namesake: existing.is_some(),
        })
    }

    pub(super) fn without_server(&self, text: &str, receipt: Option<Receipt>) -> Result<Edited, Problem> {
        let root = self.agent.syntax.parse(text)?;
        let (text, meets_namesake) = match self.holds_redline(&root) {
            true => (
                self.without_entry(text, receipt.as_ref())?,
                receipt.as_ref().is_some_and(|receipt| receipt.replaced.is_some()),
            ),
            false => (text.to_owned(), get(&root, &self.keys(&root)).is_some()),
        };
        Ok(Edited { text, receipt, meets_namesake })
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
        receipt.tidy(syntax, text, syntax.set(text, &keys, receipt.replaced.as_ref())?, &keys)
    }
}
