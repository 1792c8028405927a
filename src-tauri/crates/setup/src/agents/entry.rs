//! What an agent has to run, and how each agent spells that.

use std::path::Path;

use redline_ipc::Home;
use serde_json::{Map, Value, json};

use crate::install::{ENTRYPOINT, InstallError, install_entrypoint};

pub(super) const HOME_VARIABLE: &str = "REDLINE_HOME";
pub(super) const PORTABLE_PROGRAM: &str = "$HOME/.redline/bin/redline-mcp";
const PORTABLE: [&str; 3] = ["sh", "-c", r#"exec "$HOME/.redline/bin/redline-mcp""#];
/// How other servers are reached. Left beside Redline's command, they would outrank it or make it invalid.
const FOREIGN_KEYS: &[&str] = &["type", "url", "serverUrl", "httpUrl", "headers", "source"];

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The program, then its arguments.
    pub(super) words: Vec<String>,
    /// Agents drop most variables, so a home folder other than the default goes in the entry.
    pub(super) home: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Form {
    Plain,
    /// Many releases of Zed refuse an entry with no `args`.
    WithArguments,
    TypedStdio,
    OpenCode,
}

impl Entry {
    /// Installs the entrypoint that came with `program`, so that the entry works at once.
    pub fn install(home: &Home, program: &Path) -> Result<Self, InstallError> {
        install_entrypoint(home, program).map(|()| Self::personal(home))
    }

    pub(super) fn personal(home: &Home) -> Self {
        let words = vec![home.entrypoint().display().to_string()];
        Self { words, home: (!home.is_default()).then(|| home.path().display().to_string()) }
    }

    /// For a file that a team shares: it holds nobody's home path.
    pub(super) fn portable() -> Self {
        Self { words: PORTABLE.map(str::to_owned).into(), home: None }
    }

    pub(super) fn is_portable(&self) -> bool {
        self.words == PORTABLE
    }

    pub(super) fn is_redline(&self) -> bool {
        self.is_portable() || self.runs_entrypoint()
    }

    fn runs_entrypoint(&self) -> bool {
        self.words.first().is_some_and(|program| Path::new(program).ends_with(ENTRYPOINT))
    }
}

impl Form {
    pub fn read(self, spelled: &Value) -> Entry {
        let words = [&spelled["command"], &spelled["args"]]
            .into_iter()
            .flat_map(|part| part.as_array().map_or(std::slice::from_ref(part), Vec::as_slice))
            .filter_map(Value::as_str);
        let home = spelled[self.variables_key()][HOME_VARIABLE].as_str();
        Entry { words: words.map(str::to_owned).collect(), home: home.map(str::to_owned) }
    }

    /// `entry` in this form, with all that the user or the agent has added to the `existing` one.
    pub fn spell(self, entry: &Entry, existing: Option<&Value>) -> Value {
        let mut server = existing.and_then(Value::as_object).cloned().unwrap_or_default();
        let old = self.read(existing.unwrap_or(&Value::Null));
        let mut words = entry.words.clone();
        if old.runs_entrypoint() && entry.runs_entrypoint() {
            words.extend_from_slice(&old.words[1..]);
        } else if !old.is_redline() {
            server.retain(|key, value| value == "stdio" || !FOREIGN_KEYS.contains(&key.as_str()));
        }

        let has_arguments = server.contains_key("args") || self == Self::WithArguments;
        let mut set = |key: &str, value: Value| drop(server.insert(key.to_owned(), value));
        if self == Self::OpenCode {
            set("type", json!("local"));
            set("command", json!(words));
        } else {
            if self == Self::TypedStdio {
                set("type", json!("stdio"));
            }
            set("command", json!(words[0]));
            if words.len() > 1 || has_arguments {
                set("args", json!(words[1..]));
            }
        }
        if entry.home != old.home {
            self.set_home(&mut server, entry.home.as_deref());
        }
        server.into()
    }

    fn set_home(self, server: &mut Map<String, Value>, home: Option<&str>) {
        let key = self.variables_key();
        let mut variables = server.get(key).and_then(Value::as_object).cloned().unwrap_or_default();
        match home {
            Some(home) => variables.insert(HOME_VARIABLE.to_owned(), json!(home)),
            None => variables.shift_remove(HOME_VARIABLE),
        };
        match variables.is_empty() {
            true => server.shift_remove(key),
            false => server.insert(key.to_owned(), variables.into()),
        };
    }

    fn variables_key(self) -> &'static str {
        if self == Self::OpenCode { "environment" } else { "env" }
    }
}
