//! Finds the messages of the project's translation files that a page's text holds.

use super::sources::Sources;
use crate::files::{Language, stem};
use crate::markup::{Kind, MAX_KEYS, Script};

const FOLDERS: &[&str] = &["locales", "locale", "messages", "i18n", "lang", "translations", "dictionaries"];
const MAX_CATALOGS: usize = 12;
const MAX_SKIMMED_CATALOGS: usize = 120;
const MAX_MESSAGES: usize = 200;
const MAX_KEY_BYTES: usize = 1_000;
const MAX_PARTS: usize = 8;
const WORDS_SOUGHT: usize = 4;

pub(super) struct Message {
    /// Each of its keys has a dot ahead, as in `.pricing.title`.
    pub path: String,
    /// What stands around its placeholders and tags, squeezed.
    pub parts: Vec<String>,
}

pub(super) fn messages_in(sources: &Sources<'_>, app_folder: &str, text: &str) -> Vec<Message> {
    let words: Vec<String> = text.split_whitespace().take(WORDS_SOUGHT).map(str::to_lowercase).collect();
    let count_words = |name: &str| {
        let catalog = sources.files.read(name).unwrap_or_default().to_lowercase();
        words.iter().filter(|word| catalog.contains(*word)).count()
    };
    let names = sources.files.in_app(app_folder);
    let is_parsed = |name: &str| matches!(Language::of(name), Some(Language::Json | Language::Script));
    let catalogs = names.iter().filter(|name| is_catalog(name) && is_parsed(name)).take(MAX_SKIMMED_CATALOGS);
    let mut catalogs: Vec<(usize, &String)> = catalogs.map(|name| (count_words(name), name)).collect();
    catalogs.retain(|(count, _)| *count > 0);
    catalogs.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    let scripts = catalogs.iter().take(MAX_CATALOGS).filter_map(|(_, name)| sources.script(name));
    let text = squeeze(text);
    scripts.flat_map(|script| shown_in(&script, &text)).take(MAX_MESSAGES).collect()
}

fn shown_in(catalog: &Script, text: &str) -> Vec<Message> {
    let mut messages = Vec::new();
    let mut keys: Vec<(&str, usize)> = Vec::new();
    for (index, piece) in catalog.pieces.iter().enumerate() {
        while keys.pop_if(|(_, end)| *end <= index).is_some() {}
        match &piece.kind {
            Kind::Field(key) => keys.push((&key[..key.floor_char_boundary(MAX_KEY_BYTES)], piece.end)),
            Kind::Text(message) if (1..=MAX_KEYS).contains(&keys.len()) && messages.len() < MAX_MESSAGES => {
                let parts = fixed_parts(message);
                if parts.first().is_some_and(|first| is_shown(first, text)) {
                    let path = keys.iter().flat_map(|(key, _)| [".", key]).collect();
                    messages.push(Message { path, parts });
                }
            }
            _ => {}
        }
    }
    messages
}

pub(super) fn fixed_parts(message: &str) -> Vec<String> {
    let mut pieces = message.split(['{', '<']);
    let first = pieces.next();
    let others = pieces.filter_map(|piece| Some(piece.rsplit_once(['}', '>'])?.1));
    first.into_iter().chain(others).map(squeeze).filter(|part| !part.is_empty()).take(MAX_PARTS).collect()
}

fn is_shown(part: &str, text: &str) -> bool {
    text.contains(part) || text.strip_suffix("...").is_some_and(|start| part.starts_with(start))
}

pub(super) fn is_catalog(name: &str) -> bool {
    name.split('/').any(|part| FOLDERS.contains(&stem(part).to_ascii_lowercase().as_str()))
}

/// CSS may change the case of the page's text, and layout its white space.
pub(super) fn squeeze(text: &str) -> String {
    text.to_lowercase().replace(char::is_whitespace, "")
}
