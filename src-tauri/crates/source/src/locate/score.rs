//! Weighs how well an element in source fits what the page said of one.

use std::collections::{BTreeMap, BTreeSet};

use super::sources::{Node, Sources};
use super::trace::{Leaf, Trace, Uses};
use crate::markup::opening_attributes;
use crate::target::{Place, Target};

/// Vite's React plugin puts this many lines ahead of a component's file.
const VITE_PREAMBLE_LINES: u32 = 19;
const TAG_PROPS: &[&str] = &["as", "component", "variant"];
const MAX_ANCESTORS: usize = 12;

pub(super) struct Scorer<'a> {
    sources: &'a Sources<'a>,
    uses: &'a Uses,
    target: &'a Target,
    attributes: BTreeMap<String, String>,
    /// The `:nth-of-type` of each step of the selector, from the element outwards.
    nths: Vec<Option<usize>>,
}

impl<'a> Scorer<'a> {
    pub fn new(sources: &'a Sources<'a>, uses: &'a Uses, target: &'a Target) -> Self {
        let mut attributes = opening_attributes(&target.html);
        attributes.remove("class");
        attributes.insert("id".to_owned(), target.id.clone().unwrap_or_default());
        let nth = |step: &str| step.split_once(":nth-of-type(")?.1.split(')').next()?.parse().ok();
        let nths = target.selector.rsplit(" > ").take(MAX_ANCESTORS).map(nth).collect();
        Self { sources, uses, target, attributes, nths }
    }

    /// By everything but its text.
    pub fn score(&self, node: &Node) -> f32 {
        let attributes = self.attributes.iter().map(|(name, on_page)| self.attribute(node, name, on_page));
        let surroundings = self.place(node) + self.path(node) + enclosing_score(node, self.target);
        self.tag(node) + attributes.sum::<f32>() + self.classes(node) + surroundings
    }

    fn prop(&self, node: &Node, name: &str) -> Trace<'a> {
        let mut trace = Trace::new(self.sources, self.uses);
        trace.add_prop(node, name);
        trace
    }

    fn tag(&self, node: &Node) -> f32 {
        if node.element().is_plain_tag() {
            return 0.0;
        }
        let mut trace = Trace::new(self.sources, self.uses);
        trace.add_tag(node);
        for prop in TAG_PROPS {
            trace.add_prop(node, prop);
        }
        // As in `styled.button`, `const Tag = "button"`, or `as="button"`.
        let names_it = trace.any(
            |leaf| matches!(leaf, Leaf::Text(name) | Leaf::Unknown(Some(name)) if *name == *self.target.tag),
        );
        if names_it { 0.0 } else { -1.5 }
    }

    fn attribute(&self, node: &Node, name: &str, on_page: &str) -> f32 {
        let weight = if matches!(name, "id" | "data-testid") { 8.0 } else { 2.0 };
        let is_same =
            |text: &str| on_page.strip_suffix("...").map_or(text == on_page, |start| text.starts_with(start));
        let element = node.element();
        match node.script.literal(element, name) {
            Some(_) if on_page.is_empty() => -weight / 2.0,
            Some(text) if is_same(text) => weight,
            Some(_) => -weight,
            None if on_page.is_empty() => 0.0,
            None => {
                let leaves: Vec<Leaf> = self.prop(node, name).collect();
                if leaves.iter().any(|leaf| matches!(leaf, Leaf::Text(text) if is_same(text))) {
                    return weight * 0.9;
                }
                if leaves.is_empty() && element.is_plain_tag() { -weight / 2.0 } else { 0.0 }
            }
        }
    }

    fn classes(&self, node: &Node) -> f32 {
        let on_page: BTreeSet<&str> = self.target.classes.iter().map(String::as_str).collect();
        let is_fixed = node.script.literal(node.element(), "className").is_some();
        let mut explained: BTreeSet<&str> = BTreeSet::new();
        let mut penalty = 0.0;
        let mut has_unknown = !node.element().is_plain_tag();
        for leaf in self.prop(node, "className") {
            match leaf {
                Leaf::Text(classes) | Leaf::Key(classes) => {
                    let shared: Vec<&&str> =
                        classes.split_whitespace().filter_map(|class| on_page.get(class)).collect();
                    let missing = classes.split_whitespace().count() - shared.len();
                    // A string that is mostly missing is for another state or variant.
                    if is_fixed || shared.len() > missing {
                        explained.extend(shared);
                        penalty += missing as f32 * if is_fixed { 1.0 } else { 0.3 };
                    }
                }
                Leaf::Unknown(key) => {
                    has_unknown = true;
                    explained.extend(
                        key.and_then(|key| on_page.iter().find(|class| is_module_class(&key, class))),
                    );
                }
                Leaf::Component(..) | Leaf::Element(_) => {}
            }
        }
        let unexplained = (on_page.len() - explained.len()) as f32;
        // A library may add any number of classes.
        penalty += if has_unknown { unexplained.min(3.0) * 0.3 } else { unexplained };
        explained.len() as f32 - penalty
    }

    fn place(&self, node: &Node) -> f32 {
        let (target, element) = (self.target, node.element());
        let uses = self.uses.get(&element.component).map_or(&[][..], Vec::as_slice);
        let best_use = |place: &Place| uses.iter().map(|used| line_score(used, place)).fold(0.0, f32::max);
        let by_source = match &target.source {
            Some(source) if source.file == node.file() => line_score(node, source),
            // Without a line of its own, the overlay gives that of the component's use.
            Some(source) => best_use(source) - 2.0,
            None => 0.0,
        };
        let by_use = target.uses().map(best_use).fold(0.0, f32::max) * 0.6;
        let is_in_stack = target.frames.iter().any(|frame| frame.component == *element.component)
            || target.trail.server_components.iter().any(|owner| **owner == *element.component);
        by_source + by_use + if is_in_stack { 2.5 } else { 0.0 }
    }

    /// This alone tells apart siblings that are written alike.
    fn path(&self, node: &Node) -> f32 {
        let elements = &node.script.elements;
        let outwards = std::iter::successors(Some(node.element()), |inner| elements.get(inner.parent?));
        let same =
            self.nths.iter().zip(outwards).filter(|(nth, element)| nth.is_some() && **nth == element.nth);
        same.count() as f32 * 0.5
    }
}

/// Whether the HTML element around it in the source is the one around it in the page.
pub(super) fn enclosing_score(node: &Node, target: &Target) -> f32 {
    let (elements, around) = (&node.script.elements, &target.trail.around);
    let mut outwards =
        std::iter::successors(Some(node.element()), |inner| elements.get(inner.parent?)).skip(1);
    let enclosing = outwards.find(|element| !element.is_component() && element.name != "template");
    let Some(enclosing) = enclosing.filter(|_| !around.is_empty()) else { return 0.0 };
    let mut lines = around.iter().filter(|mark| mark.file == node.file()).map(|mark| mark.line);
    match lines.position(|line| line == Some(enclosing.first_line)) {
        Some(0) => 4.0,
        Some(_) => 0.0,
        // A portal has other ancestors, so this is no proof.
        None => -2.0,
    }
}

pub(super) fn line_score(node: &Node, place: &Place) -> f32 {
    let element = node.element();
    match place.line.filter(|_| place.file == node.file()) {
        Some(line) if [element.first_line, element.first_line + VITE_PREAMBLE_LINES].contains(&line) => 3.5,
        Some(line) if element.opening_lines().contains(&line) => 1.5,
        _ => 0.0,
    }
}

/// Bundlers build the name of a CSS module's class around the key that the source uses.
fn is_module_class(key: &str, on_page: &str) -> bool {
    format!("_{on_page}_").contains(&format!("_{key}_"))
}
