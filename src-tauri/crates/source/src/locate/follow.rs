//! Follows an element from one version of its file into the next.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::sources::Node;
use crate::markup::Script;

/// Two elements that share less of their words are not the same one.
const LEAST_LIKENESS: f32 = 0.4;
/// A rival this close makes the match a guess.
const MARGIN: f32 = 0.05;
const DIFF_TIMEOUT: Duration = Duration::from_millis(100);

/// An element's tag, its `id`, and the words that it is written with.
type Outline<'a> = (&'a str, Option<&'a str>, BTreeSet<&'a str>);

/// `None` if it is gone, or may be one of several.
pub(super) fn follow(node: &Node, after: &Rc<Script>) -> Option<Node> {
    let at = |index: usize| Some(Node { script: Rc::clone(after), index });
    if Rc::ptr_eq(&node.script, after) {
        return at(node.index);
    }
    let (old, new) = (outlines(&node.script), outlines(after));
    let own = &old[node.index];
    let mut ranked = Vec::new();
    for step in
        capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + DIFF_TIMEOUT))
    {
        let (tag, olds, news) = step.as_tag_tuple();
        let has_place = olds.contains(&node.index) && olds.len() == news.len();
        for (offset, index) in news.enumerate() {
            let is_in_its_place = has_place && olds.start + offset == node.index;
            if tag == DiffTag::Equal && is_in_its_place {
                return at(index);
            } else if tag != DiffTag::Equal {
                // An edit may change every word, but it leaves the tag where it was.
                let for_place = if is_in_its_place && new[index].0 == own.0 { LEAST_LIKENESS } else { 0.0 };
                ranked.push((likeness(own, &new[index]) + for_place, index));
            }
        }
    }
    ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    let &(best, index) = ranked.first()?;
    let has_rival = ranked.get(1).is_some_and(|(next, _)| *next >= best - MARGIN);
    if best < LEAST_LIKENESS || has_rival { None } else { at(index) }
}

fn outlines(script: &Script) -> Vec<Outline<'_>> {
    let outlines = script.elements.iter().map(|element| {
        (element.name.as_str(), script.literal(element, "id"), script.words(element.props.clone()).collect())
    });
    outlines.collect()
}

/// The share of their words that both have, unless their ids decide.
fn likeness((tag, id, words): &Outline<'_>, (other_tag, other_id, other_words): &Outline<'_>) -> f32 {
    if id.is_some() && other_id.is_some() {
        return if id == other_id { 2.0 } else { -1.0 };
    }
    let shared = words.intersection(other_words).count();
    (shared + usize::from(tag == other_tag)) as f32 / (words.len() + other_words.len() - shared + 1) as f32
}
