//! Weighs an element's text in source against the page's.

use std::cell::OnceCell;
use std::ops::Range;

use super::messages::{Message, messages_in, squeeze};
use super::sources::{Node, Sources};
use super::trace::{Leaf, Trace};
use crate::markup::{Kind, Name, Span};

/// The score of an element that accounts for all of the text.
pub(super) const BEST_TEXT_SCORE: f32 = 6.0;
/// A string that the element only may show says less than one that it always shows.
const WEIGHT_OF_TRACED: f32 = 0.9;
/// The page leaves out what is hidden, so a text that starts alike for this long may still be the one.
const TELLING_BYTES: usize = 20;
const MAX_PIECES: usize = 200;
const NOT_TEXT: &[&str] = &["svg", "style", "script"];

pub(super) struct PageText<'a> {
    sources: &'a Sources<'a>,
    app_folder: &'a str,
    as_sent: &'a str,
    squeezed: String,
    is_cut: bool,
    messages: OnceCell<Vec<Message>>,
}

impl<'a> PageText<'a> {
    pub fn new(sources: &'a Sources<'a>, app_folder: &'a str, as_sent: &'a str) -> Self {
        let start = as_sent.strip_suffix("...").map(|start| start.trim_end_matches('\u{fffd}'));
        let squeezed = squeeze(start.unwrap_or(as_sent));
        Self { sources, app_folder, as_sent, squeezed, is_cut: start.is_some(), messages: OnceCell::new() }
    }

    pub fn messages(&self) -> &[Message] {
        self.messages.get_or_init(|| messages_in(self.sources, self.app_folder, self.as_sent))
    }

    pub fn score(&self, node: &Node, trace: Trace<'_>) -> f32 {
        let parts = written_parts(node);
        if self.squeezed.is_empty() {
            return if parts.concat().is_empty() { 0.0 } else { -1.0 };
        }
        let Some(written_bytes) = self.fit(&parts) else {
            let same = parts[0].bytes().zip(self.squeezed.bytes()).take_while(|(one, other)| one == other);
            return if same.count() >= TELLING_BYTES { 0.0 } else { -4.0 };
        };
        let mut bytes = written_bytes as f32;
        if written_bytes < self.squeezed.len() {
            bytes += self.traced_bytes(node, trace).saturating_sub(written_bytes) as f32 * WEIGHT_OF_TRACED;
        }
        BEST_TEXT_SCORE * bytes / self.squeezed.len() as f32
    }

    /// How much of the text the parts make up, if it can be read as them with anything in between.
    fn fit(&self, parts: &[String]) -> Option<usize> {
        let (mut rest, mut bytes) = (self.squeezed.as_str(), 0);
        for (index, part) in parts.iter().enumerate() {
            let is_last = index + 1 == parts.len();
            let start = match index {
                0 if self.is_cut && part.starts_with(rest) => return Some(rest.len()),
                0 => rest.strip_prefix(part).map(|_| 0),
                _ if is_last => rest.rfind(part),
                _ => rest.find(part),
            };
            match start {
                Some(start) => rest = &rest[start + part.len()..],
                None if self.is_cut && index > 0 => return Some(bytes),
                None => return None,
            }
            bytes += part.len();
        }
        (rest.is_empty() || (self.is_cut && parts.len() > 1)).then_some(bytes)
    }

    /// How much of the text is among all the strings that can reach the element.
    fn traced_bytes(&self, node: &Node, mut trace: Trace<'_>) -> usize {
        let mut is_covered = vec![false; self.squeezed.len()];
        add_content(&mut trace, node);
        while is_covered.contains(&false)
            && let Some(leaf) = trace.next()
        {
            match leaf {
                Leaf::Text(text) | Leaf::Unknown(Some(text)) => {
                    for place in self.places_of(&text) {
                        is_covered[place].fill(true);
                    }
                }
                Leaf::Element(inner) => add_content(&mut trace, &inner),
                Leaf::Component(script, body) => trace.add(&script, body, Vec::new()),
                Leaf::Key(_) | Leaf::Unknown(None) => {}
            }
        }
        is_covered.iter().filter(|is_covered| **is_covered).count()
    }

    /// Where the page shows a string, or the message that it is the key of.
    fn places_of(&self, string: &Name) -> Vec<Range<usize>> {
        let mut places = self.find(&squeeze(string));
        for message in self.messages().iter().filter(|message| message.has_key(string)) {
            places.extend(message.parts.iter().flat_map(|part| self.find(part)));
        }
        places
    }

    fn find(&self, part: &str) -> Vec<Range<usize>> {
        let text = &self.squeezed;
        // One letter is in most texts.
        if part.len() < 2 && part != text {
            return Vec::new();
        }
        let mut places: Vec<_> =
            text.match_indices(part).map(|(start, _)| start..start + part.len()).collect();
        if self.is_cut {
            let mut starts = text.char_indices().map(|(start, _)| start);
            places.extend(
                starts.find(|start| part.starts_with(&text[*start..])).map(|start| start..text.len()),
            );
        }
        places
    }
}

/// A component may show any of its props, and text of its own.
fn add_content(trace: &mut Trace<'_>, node: &Node) {
    let element = node.element();
    if !element.is_plain_tag() {
        trace.add_tag(node);
        for (kind, value) in node.script.outermost(element.props.clone()) {
            if matches!(kind, Kind::Field(key) if &**key != "className" && !key.starts_with("on")) {
                trace.add(&node.script, value, Vec::new());
            }
        }
    }
    if !NOT_TEXT.contains(&element.name.as_str()) {
        trace.add_prop(node, "children");
    }
}

/// The text that the element always shows, split wherever code adds some. There is at least one part.
fn written_parts(node: &Node) -> Vec<String> {
    let (script, element) = (&node.script, node.element());
    let (mut parts, mut part) = (Vec::new(), String::new());
    let mut waiting: Vec<Span> = Vec::new();
    let mut opened = Some(element);
    for _ in 0..MAX_PIECES {
        if let Some(element) = opened.take().filter(|element| !NOT_TEXT.contains(&element.name.as_str())) {
            waiting.push(element.children.clone());
            let mut props = script.outermost(element.props.clone());
            let has_content_prop = props.any(|(kind, _)| match kind {
                Kind::Field(key) => matches!(&**key, "children" | "dangerouslySetInnerHTML"),
                _ => true,
            });
            if element.children.is_empty() && (has_content_prop || !element.is_plain_tag()) {
                parts.push(std::mem::take(&mut part));
            }
        }
        let Some(span) = waiting.pop() else {
            parts.push(part);
            return parts;
        };
        let Some((kind, inside)) = script.outermost(span.clone()).next() else { continue };
        waiting.push(inside.end..span.end);
        match kind {
            Kind::Text(text) => part += &squeeze(text),
            Kind::Element(inner) if script.elements[*inner].is_plain_tag() => {
                opened = Some(&script.elements[*inner]);
            }
            _ => parts.push(std::mem::take(&mut part)),
        }
    }
    parts.extend([part, String::new()]);
    parts
}
