//! Follows an element from one version of its file into the next.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::sources::Node;
use crate::markup::{Kind, Script};

/// Two elements that are less alike are not the same one.
const LEAST_LIKENESS: f32 = 4.4;
/// A rival this close makes the match a guess.
const MARGIN: f32 = 0.3;
/// Enough to tell any two elements apart.
const MAX_WORDS: usize = 120;
const DIFF_TIMEOUT: Duration = Duration::from_millis(100);

/// `None` if it is gone, or may be one of several.
pub(super) fn follow(node: &Node, after: &Rc<Script>) -> Option<Node> {
    let at = |index: usize| Some(Node { script: Rc::clone(after), index });
    if Rc::ptr_eq(&node.script, after) {
        return at(node.index);
    }
    let (old, new) = (outlines(&node.script), outlines(after));
    let deadline = Instant::now() + DIFF_TIMEOUT;
    let (mut gone, mut fresh, mut in_its_place) = (Vec::new(), Vec::new(), None);
    for step in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline)) {
        let (tag, olds, news) = step.as_tag_tuple();
        if olds.contains(&node.index) && olds.len() == news.len() {
            in_its_place = Some(news.start + node.index - olds.start);
            if tag == DiffTag::Equal {
                return at(in_its_place?);
            }
        }
        if tag != DiffTag::Equal {
            gone.extend(olds);
            fresh.extend(news);
        }
    }
    let weigh = |index: usize| old[node.index].likeness(&new[index]) + f32::from(in_its_place == Some(index));
    let mut ranked: Vec<(f32, usize)> = fresh.into_iter().map(|index| (weigh(index), index)).collect();
    ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    let &(likeness, best) = ranked.first()?;
    let has_rival = ranked.get(1).is_some_and(|(next, _)| *next >= likeness - MARGIN);
    let is_anothers =
        gone.iter().any(|other| *other != node.index && old[*other].likeness(&new[best]) > likeness);
    if likeness < LEAST_LIKENESS || has_rival || is_anothers {
        return None;
    }
    at(best)
}

type Words<'a> = BTreeSet<&'a str>;

#[derive(Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Outline<'a> {
    name: &'a str,
    component: &'a str,
    identity: Words<'a>,
    looks: Words<'a>,
    attributes: Words<'a>,
    content: Words<'a>,
}

fn outlines(script: &Script) -> Vec<Outline<'_>> {
    let mut outlines = Vec::new();
    for element in &script.elements {
        let mut outline =
            Outline { name: &element.name, component: &element.component, ..Outline::default() };
        for (kind, value) in script.outermost(element.props.clone()) {
            let Kind::Field(key) = kind else { continue };
            let words = match &**key {
                "id" | "data-testid" => &mut outline.identity,
                "className" | "style" => &mut outline.looks,
                "children" => &mut outline.content,
                _ => &mut outline.attributes,
            };
            words.extend(script.words(value).take(MAX_WORDS));
        }
        outlines.push(outline);
    }
    outlines
}

impl Outline<'_> {
    fn likeness(&self, other: &Self) -> f32 {
        let has_identity = !self.identity.is_empty() && !other.identity.is_empty();
        if has_identity && self.identity != other.identity {
            return 0.0;
        }
        4.0 * f32::from(has_identity)
            + f32::from(self.name == other.name)
            + f32::from(self.component == other.component)
            + 3.0 * overlap(&self.content, &other.content)
            + 2.0 * overlap(&self.looks, &other.looks)
            + 2.0 * overlap(&self.attributes, &other.attributes)
    }
}

/// From 0 for no word in common to 1 for the same words.
fn overlap(one: &Words<'_>, other: &Words<'_>) -> f32 {
    let shared = one.intersection(other).count();
    match one.len() + other.len() - shared {
        0 => 1.0,
        all => shared as f32 / all as f32,
    }
}
