//! Lists the strings of a file that a page could show, each with its line and key.

use super::sources::Sources;
use crate::files::Language;
use crate::markup::{ANY_KEY, Kind, Name, Origin, Script};

const MAX_KEY_BYTES: usize = 300;

pub(super) struct Written {
    pub text: Name,
    pub line: u32,
    /// As in `pricing.plans[2].title`. Empty for a string in markup or in plain code.
    pub key: String,
}

pub(super) fn strings_in(
    sources: &Sources<'_>,
    file: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<Written> {
    let is_code = matches!(Language::of(file), Some(Language::Script | Language::Json));
    let mut strings = match sources.script(file).filter(|_| is_code) {
        Some(script) => in_script(&script, is_wanted),
        None => in_lines(&sources.files.read(file).unwrap_or_default(), is_wanted),
    };
    strings.iter_mut().for_each(|string| string.key.truncate(string.key.floor_char_boundary(MAX_KEY_BYTES)));
    strings
}

/// A piece that has been entered and not left.
struct Open<'a> {
    kind: &'a Kind,
    end: usize,
    /// Its place in its list, and how many items it has had itself.
    place: usize,
    items: usize,
}

fn in_script(script: &Script, is_wanted: impl Fn(&str) -> bool) -> Vec<Written> {
    let (mut strings, mut open) = (Vec::new(), Vec::<Open<'_>>::new());
    for (index, piece) in script.pieces.iter().enumerate() {
        while open.pop_if(|last| last.end <= index).is_some() {}
        match &piece.kind {
            Kind::Text(text) if is_wanted(text) => {
                let line = script.text_lines.get(&index).copied();
                strings.extend(line.map(|line| Written {
                    text: text.clone(),
                    line,
                    key: key_of(script, index, &open),
                }));
            }
            Kind::Text(_) | Kind::Name { .. } => {}
            kind => {
                let place = open.last().map_or(0, |parent| parent.items);
                if let (Kind::Field(_), Some(parent)) = (kind, open.last_mut()) {
                    parent.items += 1;
                }
                open.push(Open { kind, end: piece.end, place, items: 0 });
            }
        }
    }
    strings
}

fn key_of(script: &Script, index: usize, open: &[Open<'_>]) -> String {
    if open.iter().any(|open| matches!(open.kind, Kind::Element(_))) {
        return String::new();
    }
    let is_in_component = open.iter().any(|open| matches!(open.kind, Kind::Component));
    let holds = |origin: &Origin| matches!(origin, Origin::Code(code) if code.contains(&index));
    let names = script.exports.iter().filter(|(name, bindings)| {
        *name != "default" && !is_in_component && bindings.iter().any(|binding| holds(&binding.origin))
    });
    let mut key = names.map(|(name, _)| name.clone()).min().unwrap_or_default();
    for Open { kind, place, .. } in open {
        match kind {
            _ if key.len() > MAX_KEY_BYTES => break,
            Kind::Field(name) if &**name == ANY_KEY => key += &format!("[{place}]"),
            Kind::Field(name) if key.is_empty() => key += name,
            Kind::Field(name) => key += &format!(".{name}"),
            _ => {}
        }
    }
    key
}

/// For YAML, gettext, properties, Markdown and templates, where a string seldom spans lines.
fn in_lines(text: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Written> {
    let (mut strings, mut message_id) = (Vec::new(), "");
    // Each with its indentation.
    let mut keys: Vec<(usize, &str)> = Vec::new();
    // In Markdown, only what stands between the first two rules has keys.
    let mut has_keys = true;
    for (whole, line) in text.lines().zip(1..) {
        has_keys &= !(line > 1 && whole == "---" && text.starts_with("---"));
        let content = whole.trim_start_matches([' ', '\t', '-', '#', '*']).trim_end();
        let (indent, field) =
            (whole.trim_end().len() - content.len(), split_field(content).filter(|_| has_keys));
        while !content.is_empty() && keys.pop_if(|(outer, _)| *outer >= indent).is_some() {}
        keys.extend(field.map(|(key, _)| (indent, key)));
        if let Some(id) = content.strip_prefix("msgid ") {
            message_id = unquote(id);
        }
        let value = field.map_or(content, |(_, value)| unquote(value));
        let parts = content.split(['"', '\'', '`', '<', '>']);
        let Some(found) = [value].into_iter().chain(parts).find(|part| is_wanted(part)) else { continue };
        let key = match field {
            _ if content.starts_with("msg") => message_id.to_owned(),
            Some(_) if found == value => keys.iter().map(|(_, key)| *key).collect::<Vec<_>>().join("."),
            _ => String::new(),
        };
        strings.push(Written { text: found.into(), line, key });
    }
    strings
}

fn split_field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '='])?;
    let key = unquote(key);
    let is_key =
        !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
    is_key.then_some((key, value))
}

fn unquote(value: &str) -> &str {
    value.trim().trim_end_matches(',').trim_matches(['"', '\''])
}
