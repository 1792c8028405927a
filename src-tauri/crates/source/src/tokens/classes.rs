//! Finds the Tailwind class that has a value.

use super::tailwind::Tailwind;
use super::theme::{Entry, Origin, rows, variable_name};
use super::value::{self, Part, Value};
use super::variables::Variables;

/// Each property, the prefix of its classes, and the namespaces that they take their keys from.
const UTILITIES: &str = include_str!("../../data/utilities.txt");
/// `rounded-l` and `border-t` name a side, whatever the theme says.
const SIDES: &[&str] = &["t", "r", "b", "l", "s", "e", "x", "y"];
/// Only these have a class without a key, such as `rounded`.
const WITH_BARE_CLASS: &[&str] =
    &["radius", "shadow", "border-width", "fixed-border-width", "fixed-outline-style"];

pub(super) struct Classes {
    tailwind: Tailwind,
    /// Of the theme's entries, in their order.
    values: Vec<Option<Value>>,
}

impl Classes {
    pub fn new(tailwind: Tailwind, variables: &Variables) -> Self {
        let entries = &tailwind.theme.entries;
        // A prefix also goes ahead of the theme's variables.
        let is_in_css = tailwind.is_version_4 && tailwind.prefix.is_empty();
        let of_theme = |name: &str| {
            let entry = entries.get(name)?;
            match variables.values.get(name) {
                Some(value)
                    if is_in_css
                        && entry.origin != Origin::Inline
                        && value.as_ref() != Some(&entry.value) =>
                {
                    value
                        .as_deref()
                        .filter(|_| entry.origin == Origin::Variable && entry.namespace != "shadow")
                }
                _ => Some(entry.value.as_str()),
            }
        };
        let variable = |name: &str| match entries.get(name) {
            Some(entry) if tailwind.is_version_4 && entry.origin != Origin::Inline => of_theme(name),
            _ if is_in_css && !variables.values.contains_key(name) => of_theme(name),
            _ => variables.get(name),
        };
        let values =
            entries.keys().map(|name| value::read(of_theme(name)?, variable, variables.rem_px)).collect();
        Self { tailwind, values }
    }

    /// The theme's class that sets `property` to `wanted`, and whether the project defines it.
    pub fn named(
        &self,
        property: &str,
        wanted: &Value,
        is_hinted: impl Fn(&str) -> bool,
    ) -> Option<(String, bool)> {
        let (prefix, namespaces) = self.utility(property)?;
        let (sign, wanted) = match wanted.as_slice() {
            [Part::Size(size, unit)] if *size < 0.0 && property.starts_with("margin") => {
                ("-", vec![Part::Size(-size, unit.clone())])
            }
            _ => ("", wanted.clone()),
        };
        let entries = self.tailwind.theme.entries.values().zip(&self.values);
        let mut equal: Vec<&Entry> =
            entries.filter(|(_, value)| value.as_ref() == Some(&wanted)).map(|(entry, _)| entry).collect();
        equal.sort_by_cached_key(|entry| (entry.origin == Origin::Default, !is_hinted(&entry.key)));
        let entry = equal.into_iter().find(|entry| self.is_reached(entry, property, prefix, &namespaces))?;
        let name = format!("{prefix}-{}", entry.key);
        Some((self.spell(sign, name.trim_matches('-')), entry.origin != Origin::Default))
    }

    /// `text` is the value as it was asked for. `None` if a class cannot hold it.
    pub fn arbitrary(&self, property: &str, text: &str, wanted: &Value) -> Option<String> {
        let (prefix, _) = self.utility(property)?;
        if text.contains(|letter: char| letter.is_control() || "_[]{};\\!<>`".contains(letter)) {
            return None;
        }
        let text = text.split_whitespace().collect::<Vec<_>>().join("_").replace(",_", ",").replace('"', "'");
        // Tailwind tells which property `text-[…]` sets by how the value is written.
        let is_clear = match wanted.as_slice() {
            [Part::Colour(_)] => {
                property.ends_with("color") && (text.starts_with('#') || text.starts_with("rgb"))
            }
            [Part::Size(_, unit)] if unit.is_empty() => {
                matches!(property, "font-weight" | "line-height" | "opacity")
            }
            [Part::Size(..)] => !text.contains('('),
            [Part::Word(first), _, ..] => property == "font-family" || first == "inset",
            [Part::Size(..), _, ..] => property == "box-shadow",
            _ => false,
        };
        if is_clear {
            return Some(self.spell("", &format!("{prefix}-[{text}]")));
        }
        let variant = if self.tailwind.is_version_4 { self.tailwind.prefix.as_str() } else { "" };
        Some(format!("{variant}[{property}:{text}]"))
    }

    /// The prefix, and the namespaces in the order in which a key is looked up.
    fn utility(&self, property: &str) -> Option<(&'static str, Vec<&'static str>)> {
        let mut words = rows(UTILITIES).find(|(name, _)| *name == property)?.1.split(' ');
        let prefix = words.next()?;
        let mut namespaces = Vec::new();
        for namespace in words {
            namespaces.push(namespace);
            if self.tailwind.theme.closed.contains(namespace) {
                break;
            }
        }
        Some((prefix, namespaces))
    }

    /// Whether the class with the entry's key gets its value from that entry, and sets nothing else.
    fn is_reached(&self, entry: &Entry, property: &str, prefix: &str, namespaces: &[&str]) -> bool {
        let has_key =
            |namespace: &str| self.tailwind.theme.entries.contains_key(&variable_name(namespace, &entry.key));
        let others = rows(UTILITIES)
            .filter(|(name, rest)| *name != property && rest.split(' ').next() == Some(prefix));
        namespaces.iter().find(|namespace| has_key(namespace)) == Some(&entry.namespace)
            && !others.flat_map(|(_, rest)| rest.split(' ').skip(1)).any(has_key)
            && !SIDES.contains(&entry.key.as_str())
            && (!entry.key.is_empty() || WITH_BARE_CLASS.contains(&entry.namespace))
    }

    fn spell(&self, sign: &str, name: &str) -> String {
        let prefix = &self.tailwind.prefix;
        if self.tailwind.is_version_4 {
            format!("{prefix}{sign}{name}")
        } else {
            format!("{sign}{prefix}{name}")
        }
    }
}
