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
            return Err(unsafe_change(keys));
        }
        Ok(bom.to_owned() + &edited)
    }

    /// `text` with `item` at the end of the JSON list under `keys`.
    pub fn push(self, text: &str, keys: &[&str], item: &Value) -> Result<String, Problem> {
        if get(&self.parse(text)?, keys).is_none_or(Value::is_null) {
            return self.set(text, keys, Some(&json!([item])));
        }
        self.edit_list(text, keys, Some(item), keys, |list| list.push(item.clone()))
    }

    /// `text` without what `keys` lead to. In JSON, a key may be a place in a list.
    pub fn remove(self, text: &str, keys: &[&str]) -> Result<String, Problem> {
        match keys.split_last().and_then(|(last, list)| Some((last.parse::<usize>().ok()?, list))) {
            Some((place, list)) => self.edit_list(text, keys, None, list, |list| drop(list.remove(place))),
            None => self.set(text, keys, None),
        }
    }

    /// The edited text must mean what `change` makes of the list under `list_keys`.
    fn edit_list(
        self,
        text: &str,
        keys: &[&str],
        item: Option<&Value>,
        list_keys: &[&str],
        change: impl FnOnce(&mut Vec<Value>),
    ) -> Result<String, Problem> {
        let (bom, text) = split_bom(text);
        let (mut wanted, edited) = (self.parse(text)?, json::set_item(text, keys, item)?);
        if let Some(Value::Array(list)) = wanted.pointer_mut(&format!("/{}", list_keys.join("/"))) {
            change(list);
        }
        let is_right = self.parse(&edited).is_ok_and(|after| after == wanted);
        is_right.then(|| bom.to_owned() + &edited).ok_or_else(|| unsafe_change(list_keys))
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

fn unsafe_change(keys: &[&str]) -> Problem {
    Problem::new(format!(
        "`{}` cannot be changed safely. Edit it by hand; `redline config` prints the entry",
        keys.join(".")
    ))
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
