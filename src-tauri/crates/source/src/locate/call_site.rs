//! Finds where the component that holds an element is used. A guess would send the agent to another element.

use std::collections::HashSet;

use super::components::{has_its_name, name_around, renders};
use super::messages::squeeze;
use super::score::{enclosing_score, line_score};
use super::search::files_using;
use super::sources::{Node, Sources, node_at};
use crate::files::Language;
use crate::markup::opening_attributes;
use crate::target::Target;

const MAX_FILES: usize = 24;
const MAX_CANDIDATES: usize = 200;
const MAX_LEVELS: usize = 3;
const MAX_STRINGS: usize = 200;
const TIE: f32 = 0.2;
const ENOUGH: f32 = 2.5;

/// A wrapper that only passes its props on is looked through, as shadcn's `FormLabel` is around `Label`.
pub(super) fn call_site(sources: &Sources<'_>, target: &Target, node: &Node) -> Option<Node> {
    let outwards =
        |used: &Node| if used.element().passes_on { nearest_use(sources, target, used) } else { None };
    std::iter::successors(nearest_use(sources, target, node), outwards).take(MAX_LEVELS).last()
}

fn nearest_use(sources: &Sources<'_>, target: &Target, node: &Node) -> Option<Node> {
    from_page(sources, target, node).or_else(|| by_evidence(sources, target, node))
}

/// `first`, then the use of the component that holds that, and so on.
pub(super) fn call_sites(sources: &Sources<'_>, target: &Target, first: Node) -> Vec<Node> {
    std::iter::successors(Some(first), |used| call_site(sources, target, used)).take(MAX_LEVELS).collect()
}

/// Vue and Svelte name the use itself. React names every owner, also one that only calls a render prop.
fn from_page(sources: &Sources<'_>, target: &Target, node: &Node) -> Option<Node> {
    let is_template = Language::of(node.file()) == Some(Language::Template);
    let name = name_around(node);
    let mut uses = target.trail.uses.iter().filter_map(|place| node_at(sources, place, ""));
    uses.find(|used| {
        let is_own = used.file() == node.file() && used.index == node.index;
        // As in `component={RouterLink}`.
        let is_passed =
            !name.is_empty() && used.script.words(used.element().attributes()).any(|word| word == name);
        !is_own && (is_template || is_passed || has_its_name(used, node) || renders(sources, used, node))
    })
}

/// For a component that has left no trace in the page, as one that a server has rendered.
fn by_evidence(sources: &Sources<'_>, target: &Target, node: &Node) -> Option<Node> {
    let name = name_around(node);
    let is_searched = !target.trail.around.is_empty() && !name.is_empty();
    let mut files: Vec<String> =
        target.trail.around.iter().chain(target.uses()).map(|place| place.file.clone()).collect();
    if is_searched {
        files.extend(files_using(sources, &target.app_folder, name));
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.clone()));
    let is_complete = is_searched && files.len() <= MAX_FILES;
    let scripts = files.iter().take(MAX_FILES).filter_map(|file| sources.script(file));
    let candidates =
        scripts.flat_map(|script| Node::all_in(&script)).filter(|used| renders(sources, used, node));
    let mut scored: Vec<(f32, Node)> =
        candidates.take(MAX_CANDIDATES).map(|used| (evidence(target, &used), used)).collect();
    scored.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    let (score, best) = scored.pop()?;
    let is_sure = match scored.last() {
        Some((rival, _)) => score >= ENOUGH && score > rival + TIE,
        None => score >= ENOUGH || (is_complete && score >= 0.0),
    };
    is_sure.then_some(best)
}

fn evidence(target: &Target, used: &Node) -> f32 {
    let text = squeeze(target.original_text.as_ref().unwrap_or(&target.text));
    let attributes = opening_attributes(&target.html);
    let strings =
        used.script.strings(used.element().props.clone()).filter(|string| !string.trim().is_empty());
    let mut score = 0.0;
    for string in strings.take(MAX_STRINGS) {
        let squeezed = squeeze(string);
        if text.contains(&squeezed) {
            score += 3.0 * squeezed.len() as f32 / text.len() as f32;
        } else if attributes.iter().any(|(name, value)| name != "class" && value == string) {
            score += 1.5;
        } else if string.split_whitespace().all(|class| target.classes.iter().any(|own| own == class)) {
            score += 1.0;
        }
    }
    // The overlay's stack has the right file, and on React 18 nearly the right line.
    let frame = target.uses().next().filter(|place| place.file == used.file());
    score + enclosing_score(used, target) + frame.map_or(0.0, |place| 1.0 + 0.5 * line_score(used, place))
}
