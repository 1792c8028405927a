//! A Tailwind theme: the keys of each namespace, under the names that version 4 gives them.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;

use super::config::all_fields;

/// Each namespace that a project can change, and its key in a config.
const NAMESPACES: &str = include_str!("../../data/namespaces.txt");
const MAX_KEY_BYTES: usize = 100;

pub(super) struct Theme {
    /// By the name of the variable, such as `--color-brand`.
    pub entries: IndexMap<String, Entry>,
    /// A class of these does not fall back on a wider namespace, as `padding` does on `spacing`.
    pub closed: HashSet<&'static str>,
}

pub(super) struct Entry {
    pub namespace: &'static str,
    pub key: String,
    pub value: String,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Default,
    /// The project's own, whose class holds the variable.
    Variable,
    /// The project's own, whose class holds the value itself.
    Inline,
}

/// The rows of one of the tables in `data`, each cut into its first word and the rest.
pub(super) fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

pub(super) fn variable_name(namespace: &str, key: &str) -> String {
    if key.is_empty() { format!("--{namespace}") } else { format!("--{namespace}-{key}") }
}

impl Theme {
    pub fn new(defaults: &'static str) -> Self {
        let mut theme = Self { entries: IndexMap::new(), closed: HashSet::new() };
        for (name, value) in rows(defaults) {
            let (namespace, key) = name.split_once(':').unwrap_or((name, ""));
            theme.add(namespace, key, value, Origin::Default);
        }
        theme
    }

    pub fn add(&mut self, namespace: &'static str, key: &str, value: &str, origin: Origin) {
        let entry = Entry { namespace, key: key.to_owned(), value: value.to_owned(), origin };
        self.entries.insert(variable_name(namespace, key), entry);
    }

    /// Leaves only the classes that no theme can change.
    pub fn clear(&mut self) {
        self.entries.retain(|_, entry| rows(NAMESPACES).all(|(namespace, _)| namespace != entry.namespace));
    }

    /// A declaration in `@theme`.
    pub fn declare(&mut self, name: &str, value: &str, origin: Origin) {
        if name == "--*" {
            return self.clear();
        }
        let splits =
            rows(NAMESPACES).filter_map(|(namespace, _)| match name[2..].strip_prefix(namespace)? {
                "" => Some((namespace, "")),
                rest => Some((namespace, rest.strip_prefix('-')?)),
            });
        let Some((namespace, key)) = splits.max_by_key(|(namespace, _)| namespace.len()) else { return };
        if let Some(start) = key.strip_suffix('*') {
            self.entries.retain(|_, entry| entry.namespace != namespace || !entry.key.starts_with(start));
        } else if value == "initial" {
            self.entries.shift_remove(name);
        } else if !key.contains("--") {
            self.add(namespace, &key.replace('\\', ""), value, origin);
        }
    }

    /// `None` if the config may hold any theme at all.
    pub fn configure(&mut self, config: &Value) -> Option<()> {
        let config = all_fields(config).filter(|config| !config.contains_key("presets"))?;
        let Some(theme) = config.get("theme") else { return Some(()) };
        let replaced = all_fields(theme)?;
        let extended = replaced.get("extend").map_or(Some(None), |extend| all_fields(extend).map(Some))?;
        for (namespace, section) in rows(NAMESPACES) {
            let parts = [replaced.get(section), extended.and_then(|extended| extended.get(section))];
            let mut values = Vec::new();
            let is_known =
                parts.iter().flatten().all(|part| flatten(namespace, "", part, &mut values).is_some());
            if parts[0].is_some() || !is_known {
                self.entries.retain(|_, entry| entry.namespace != namespace);
                self.closed.insert(namespace);
            }
            for (key, value) in values.into_iter().filter(|_| is_known) {
                // `red: "#f00"` replaces the shades of red, and `black: {…}` replaces black.
                let is_replaced = |other: &str| is_shade(&key, other) || is_shade(other, &key);
                self.entries.retain(|_, entry| {
                    entry.origin != Origin::Default
                        || entry.namespace != namespace
                        || !is_replaced(&entry.key)
                });
                self.add(namespace, &key, &value, Origin::Inline);
            }
        }
        Some(())
    }
}

fn is_shade(key: &str, of: &str) -> bool {
    key.strip_prefix(of).is_some_and(|rest| rest.starts_with('-'))
}

/// `None` if any of it is unknown.
fn flatten(namespace: &str, key: &str, value: &Value, values: &mut Vec<(String, String)>) -> Option<()> {
    match value {
        _ if key.len() > MAX_KEY_BYTES => return None,
        Value::String(text) => values.push((key.to_owned(), text.clone())),
        // A font size comes with its line height.
        Value::Array(items) if namespace == "text" => flatten(namespace, key, items.first()?, values)?,
        Value::Array(items) => {
            let texts: Vec<&str> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
            values.push((key.to_owned(), texts.join(", ")));
        }
        _ => {
            for (inner, value) in all_fields(value)? {
                let inner = if inner == "DEFAULT" { "" } else { inner };
                flatten(namespace, format!("{key}-{inner}").trim_matches('-'), value, values)?;
            }
        }
    }
    Some(())
}
