//! Reads and edits configs as JSON values, whatever their syntax. An edit touches only the keys that differ.

mod json;
mod toml;

use serde_json::{Value, json};

use crate::file::{Problem, split_bom};

/// What an agent reads. Redline itself accepts comments and trailing commas in any JSON file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Json { comments: bool, trailing_commas: bool },
    Toml,
}

impl Syntax {
    pub const JSON: Self = Self::Json { comments: false, trailing_commas: false };
    pub const JSONC: Self = Self::Json { comments: true, trailing_commas: true };

    /// A text with no value is an empty object.
    pub fn parse(self, text: &str) -> Result<Value, Problem> {
        let text = split_bom(text).1;
        if self == Self::Toml { toml::parse(text) } else { json::parse(text, true, true) }
    }

    /// Whether the agent is known to read a text that Redline can parse.
    pub fn admits(self, text: &str) -> bool {
        let Self::Json { comments, trailing_commas } = self else { return true };
        json::parse(split_bom(text).1, comments, trailing_commas).is_ok()
    }

    pub fn print(self, value: &Value) -> String {
        if self == Self::Toml { toml::print(value) } else { format!("{value:#}\n") }
    }

    /// `text` with `value` under `keys`, or with nothing there.
    pub fn set(self, text: &str, keys: &[&str], value: Option<&Value>) -> Result<String, Problem> {
        let (bom, text) = split_bom(text);
        let before = self.parse(text)?;
        let edited = self.reconcile(text.to_owned(), keys, get(&before, keys), value)?;
        if !self
            .parse(&edited)
            .is_ok_and(|after| get(&after, keys) == value && same_but(keys, &before, &after))
        {
            let entry = keys.join(".");
            return Err(Problem::new(format!(
                "`{entry}` cannot be changed safely. Edit it by hand; `redline config` prints the entry"
            )));
        }
        Ok(bom.to_owned() + &edited)
    }

    fn reconcile(
        self,
        mut text: String,
        keys: &[&str],
        old: Option<&Value>,
        new: Option<&Value>,
    ) -> Result<String, Problem> {
        match (old, new) {
            _ if old == new => Ok(text),
            (Some(Value::Object(old)), Some(Value::Object(new))) => {
                for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
                    text = self.reconcile(text, &[keys, &[key]].concat(), old.get(key), new.get(key))?;
                }
                Ok(text)
            }
            _ if self == Self::Toml => toml::set(&text, keys, new),
            _ => json::set(&text, keys, new),
        }
    }
}

pub(crate) fn get<'a>(root: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(root, |value, key| value.get(key))
}

/// Whether two values agree on everything beside the way along `keys`.
fn same_but(keys: &[&str], one: &Value, other: &Value) -> bool {
    let Some((key, rest)) = keys.split_first() else { return true };
    let beside = |value: &Value| {
        let mut members = value.as_object().cloned().unwrap_or_default();
        members.remove(*key);
        members
    };
    beside(one) == beside(other) && same_but(rest, &one[key], &other[key])
}

/// `value` inside an object for each of `keys`.
pub(crate) fn nest(keys: &[&str], value: &Value) -> Value {
    keys.iter().rev().fold(value.clone(), |inner, key| json!({ *key: inner }))
}
