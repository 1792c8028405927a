//! Picks the elements that fit the page best.

use std::collections::HashSet;
use std::rc::Rc;

use super::components::{definition, uses_in};
use super::score::{Scorer, enclosing_score, line_score};
use super::search::search;
use super::sources::{Node, Sources};
use super::text::{BEST_TEXT_SCORE, PageText};
use super::trace::Trace;
use crate::files::has_markup;
use crate::markup::Script;
use crate::target::{Place, Target};

const MAX_NAMED_FILES: usize = 10;
const MAX_FILES: usize = 32;
const MAX_CANDIDATES: usize = 400;
/// Scores this close are a tie.
const TIE: f32 = 0.2;
/// In the file that the page named it is enough that little speaks against an element.
const ENOUGH_IN_NAMED_FILE: f32 = -1.5;
const ENOUGH_ELSEWHERE: f32 = 2.0;

pub(super) struct Found {
    /// Several if they fit equally well.
    pub best: Vec<Node>,
    /// Those in which it was sought.
    pub files: Vec<String>,
}

pub(super) fn find(sources: &Sources<'_>, target: &Target) -> Found {
    let mut files = Vec::new();
    let named = target
        .source
        .iter()
        .chain(&target.trail.mark)
        .chain(&target.trail.uses)
        .chain(target.uses())
        .chain(&target.trail.around);
    add_new(&mut files, named.map(|place| place.file.clone()));
    files.retain(|name| has_markup(name) && sources.files.read(name).is_some());
    files.truncate(MAX_NAMED_FILES);
    let is_readable =
        |place: Option<&Place>| place.is_some_and(|place| sources.script(&place.file).is_some());
    if is_readable(target.source.as_ref()) && (target.frames.is_empty() || is_readable(target.uses().next()))
    {
        let found = find_among(sources, target, files.clone());
        if !found.best.is_empty() {
            return found;
        }
    }
    add_new(&mut files, search(sources, target));
    find_among(sources, target, files)
}

pub(super) fn find_among(sources: &Sources<'_>, target: &Target, mut files: Vec<String>) -> Found {
    let candidates = candidates(sources, target, &mut files);
    let scripts: Vec<Rc<Script>> = files.iter().filter_map(|name| sources.script(name)).collect();
    let uses = uses_in(sources, &scripts);
    let scorer = Scorer::new(sources, &uses, target);
    let mut ranked: Vec<(f32, Node)> =
        candidates.into_iter().map(|node| (scorer.score(&node), node)).collect();
    ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    let text = PageText::new(sources, &target.app_folder, &target.text);
    let original = target.original_text.as_ref().map(|text| PageText::new(sources, &target.app_folder, text));
    let (mut scored, mut top) = (Vec::new(), f32::MIN);
    for (score, node) in ranked {
        // Text is the dearest clue, so it is weighed only where it can decide.
        if score + BEST_TEXT_SCORE < top - TIE {
            break;
        }
        let mut by_text = text.score(&node, Trace::new(sources, &uses));
        if let Some(original) = &original {
            // The file may already have the new text.
            by_text = original.score(&node, Trace::new(sources, &uses)).max(by_text - 3.0);
        }
        top = top.max(score + by_text);
        scored.push((score + by_text, node));
    }
    scored.retain(|(score, _)| *score >= top - TIE);
    let is_sure = |(score, node): &(f32, Node)| {
        let is_named = target.source.as_ref().is_some_and(|source| source.file == node.file());
        *score >= if is_named { ENOUGH_IN_NAMED_FILE } else { ENOUGH_ELSEWHERE }
    };
    if !scored.iter().all(is_sure) {
        scored.clear();
    }
    Found { best: scored.into_iter().map(|(_, node)| node).collect(), files }
}

/// The project's own component is not on the page, but something in its file is, so that file is added.
fn candidates(sources: &Sources<'_>, target: &Target, files: &mut Vec<String>) -> Vec<Node> {
    let text = target.original_text.as_ref().unwrap_or(&target.text).split_whitespace();
    let on_page: HashSet<&str> =
        text.chain(target.classes.iter().chain(&target.id).map(String::as_str)).collect();
    let mut candidates = Vec::new();
    let mut next = 0;
    while let Some(name) = files.get(next) {
        next += 1;
        let Some(script) = sources.script(name) else { continue };
        for node in Node::all_in(&script) {
            let element = node.element();
            if element.is_plain_tag() && !element.name.eq_ignore_ascii_case(&target.tag) {
                continue;
            }
            let words = script.words(element.props.clone());
            let shared_words = words.filter(|word| on_page.contains(word)).count();
            let is_at_line = target.source.iter().any(|source| line_score(&node, source) > 0.0);
            if !element.is_plain_tag() {
                let is_in_stack = target.frames.iter().any(|frame| frame.component == element.name)
                    || target
                        .trail
                        .server_components
                        .first()
                        .is_some_and(|owner| **owner == *element.component);
                let is_likely = is_at_line || is_in_stack || enclosing_score(&node, target) > 0.0;
                if shared_words == 0 && !is_likely && script.imports_tag(element) {
                    continue;
                }
                if let Some((defined_in, _)) = definition(sources, &node) {
                    add_new(files, [defined_in.name.clone()]);
                    continue;
                }
            }
            candidates.push(((is_at_line, shared_words), node));
        }
    }
    candidates.sort_by_key(|(likelihood, _)| std::cmp::Reverse(*likelihood));
    candidates.into_iter().take(MAX_CANDIDATES).map(|(_, node)| node).collect()
}

fn add_new(files: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    for file in more {
        if files.len() < MAX_FILES && !files.contains(&file) {
            files.push(file);
        }
    }
}
