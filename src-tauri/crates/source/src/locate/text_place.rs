//! Finds the translation, the data file or the far-off prop that an element's text comes from.

use std::collections::HashSet;
use std::sync::Arc;

use super::components::name_around;
use super::messages::{fixed_parts, is_catalog, squeeze};
use super::search::{is_test, skim};
use super::sources::{Node, Sources, node_at};
use super::strings::{Written, strings_in};
use super::text::add_content;
use super::trace::{Leaf, Trace, Uses};
use crate::files::Language;
use crate::markup::Name;
use crate::target::Target;

const MAX_FILES: usize = 24;
const MAX_STRINGS_PER_FILE: usize = 50;
const WORDS_SOUGHT: usize = 6;
/// The score of a string that the element's code is seen to reach.
const LINKED: f32 = 6.0;
const TIE: f32 = 0.1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextPlace {
    pub file: String,
    pub line: u32,
    pub key: Option<String>,
}

/// `chain` is the element, its call site, and the call sites beyond that.
pub(super) fn text_place(sources: &Sources<'_>, target: &Target, chain: &[Node]) -> Option<TextPlace> {
    let mut texts = target.sought_texts.iter().filter(|text| !text.trim().is_empty());
    texts.find_map(|text| place_of(sources, target, chain, text))
}

fn place_of(sources: &Sources<'_>, target: &Target, chain: &[Node], sought: &str) -> Option<TextPlace> {
    let text = squeeze(sought);
    let near: Vec<&Node> = chain.iter().take(2).collect();
    let mut near_code: String = near.iter().map(|node| code_of(sources, node)).collect();
    // Markdown has no marks, so only the element's file is known.
    let own_page = target.trail.mark.as_ref().map(|mark| &mark.file).filter(|_| chain.is_empty());
    if let Some(page) = own_page.and_then(|file| sources.files.read(file)) {
        let tag = format!("<{}", target.tag);
        near_code.extend(page.lines().filter(|line| line.contains(&tag)));
    }
    let has_own_text =
        |node: &&Node| node.script.strings(node.element().props.clone()).any(|own| squeeze(own) == text);
    if near.iter().any(has_own_text) {
        return None;
    }
    let mut outer: Vec<Node> =
        target.trail.uses.iter().filter_map(|place| node_at(sources, place, "")).collect();
    outer.extend(chain.iter().skip(2).cloned());
    let reached = reached_strings(sources, chain, &outer);

    let mut scored: Vec<(f32, bool, TextPlace)> = Vec::new();
    for file in likely_files(sources, target, sought) {
        let strings = strings_in(sources, &file, |string| share_shown(string, &text) > 0.0);
        let is_data = sources.script(&file).is_none_or(|script| script.elements.is_empty());
        let is_near = near.iter().copied().chain(&outer).any(|node| node.file() == file);
        for string in strings.into_iter().take(MAX_STRINGS_PER_FILE) {
            let share = share_shown(&string.text, &text);
            let is_in = |node: &Node| node.file() == file && node.element().lines().contains(&string.line);
            if near.iter().copied().any(is_in) && share == 1.0 {
                return None;
            }
            let link = if (own_page == Some(&file) && string.key.is_empty()) || outer.iter().any(is_in) {
                LINKED
            } else {
                link_score(&string, is_catalog(&file), &reached, &near_code)
            };
            let score =
                link + 2.0 * share + language_score(sources, target, &file, &string.key) + f32::from(is_near);
            // Text from a server may happen to be some other component's too.
            let is_credible = link >= LINKED || ((is_data || is_near) && (share == 1.0 || link > 0.0));
            let key = Some(string.key).filter(|key| !key.is_empty());
            scored.push((score, is_credible, TextPlace { file: file.clone(), line: string.line, key }));
        }
    }
    scored.retain(|(_, is_credible, _)| *is_credible);
    scored.sort_by(|(one, ..), (other, ..)| one.total_cmp(other));
    let (score, _, best) = scored.pop()?;
    scored.last().is_none_or(|(rival, ..)| score > rival + TIE).then_some(best)
}

fn code_of(sources: &Sources<'_>, node: &Node) -> String {
    let (text, lines) = (sources.files.read(node.file()).unwrap_or_default(), node.element().lines());
    text.lines()
        .zip(1..)
        .filter(|(_, number)| lines.contains(number))
        .flat_map(|(line, _)| [line, "\n"])
        .collect()
}

/// Those that can reach the element through the uses that the page has named.
fn reached_strings(sources: &Sources<'_>, chain: &[Node], outer: &[Node]) -> Vec<Name> {
    let Some(node) = chain.first() else { return Vec::new() };
    let mut uses = Uses::new();
    for used in outer {
        uses.entry(used.element().short_name().into()).or_default().push(used.clone());
    }
    for (inner, used) in chain.iter().zip(&chain[1..]) {
        uses.insert(name_around(inner).into(), vec![used.clone()]);
    }
    let (mut trace, mut strings) = (Trace::new(sources, &uses), Vec::new());
    add_content(&mut trace, node);
    while let Some(leaf) = trace.next() {
        match leaf {
            Leaf::Text(string) | Leaf::Unknown(Some(string)) => strings.push(string),
            // Following every inner component would spend the trace on icons.
            Leaf::Element(inner) => trace.add_prop(&inner, "children"),
            Leaf::Component(..) | Leaf::Key(_) | Leaf::Unknown(None) => {}
        }
    }
    strings
}

/// Those with the most of the text's words first.
fn likely_files(sources: &Sources<'_>, target: &Target, text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let clues: HashSet<&str> = words.take(WORDS_SOUGHT).chain([text.trim()]).collect();
    let listing = sources.files.in_project(&target.app_folder);
    let names = listing.iter().filter(|name| Language::of(name) != Some(Language::Styles) && !is_test(name));
    let mut found = skim(sources, names, |content| {
        let content = content.to_lowercase();
        clues.iter().filter(|clue| content.contains(**clue)).map(|clue| clue.len()).sum()
    });
    found.sort_by_key(|(weight, name)| std::cmp::Reverse((*weight, is_catalog(name))));
    found.into_iter().take(MAX_FILES).map(|(_, name)| name.clone()).collect()
}

/// How much of the page's `text` a message accounts for, without its placeholders. 0 if that is under a half.
fn share_shown(message: &str, text: &str) -> f32 {
    let cut = text.strip_suffix("...").filter(|start| !start.is_empty());
    let whole = squeeze(message);
    if whole == text || cut.is_some_and(|start| whole.starts_with(start)) {
        return 1.0;
    }
    let (parts, mut rest) = (fixed_parts(message), text);
    for part in &parts {
        let Some((_, after)) = rest.split_once(part) else { return 0.0 };
        rest = after;
    }
    let share = parts.iter().map(String::len).sum::<usize>() as f32 / text.len() as f32;
    let least = if message.contains('{') { 0.25 } else { 0.5 };
    if share < least { 0.0 } else { share }
}

fn link_score(string: &Written, is_message: bool, reached: &[Name], near_code: &str) -> f32 {
    if reached.iter().any(|known| Arc::ptr_eq(known, &string.text)) {
        return LINKED;
    }
    // Code may leave out the first keys, or put the file's name ahead of them. The more it names, the better.
    let keys: Vec<&str> = string.key.split('.').filter(|key| !key.is_empty()).collect();
    let is_sign = |letter: char| !letter.is_alphanumeric() && !"._-:".contains(letter);
    let names = reached.iter().map(|name| &**name).chain(near_code.split(is_sign));
    let shared_keys = names.map(|name| {
        name.rsplit(['.', ':']).zip(keys.iter().rev()).take_while(|(named, key)| named == *key).count()
    });
    match shared_keys.max().unwrap_or(0) {
        0 => 0.0,
        1 if keys.len() > 1 || !is_message => LINKED / 2.0,
        count => LINKED + count as f32 / 4.0,
    }
}

/// A word may be the same in several languages. The page's other texts say more than its `lang`, which may be stale.
fn language_score(sources: &Sources<'_>, target: &Target, file: &str, key: &str) -> f32 {
    if !is_catalog(file) {
        return 0.0;
    }
    let tag = target.trail.language.to_lowercase();
    let names =
        format!("{file}/{}", key.split('.').next().unwrap_or_default()).to_lowercase().replace('_', "-");
    let has_name = |language: &str| names.split(['/', '.']).any(|name| !name.is_empty() && name == language);
    let by_name = f32::from(has_name(&tag)) + f32::from(has_name(tag.split('-').next().unwrap_or_default()));
    let content = squeeze(&sources.files.read(file).unwrap_or_default());
    let shown = target.trail.texts.iter().filter(|text| content.contains(&squeeze(text))).count();
    // Less than a link's worth, however many texts there are.
    0.15 * by_name + 0.5 * shown.min(5) as f32
}
