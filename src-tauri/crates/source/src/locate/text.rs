//! Weighs an element's text in source against the page's.

use std::cell::OnceCell;
use std::ops::Range;

use super::messages::{Message, messages_in, squeeze};
use super::sources::{Node, Sources};
use super::trace::{Leaf, Trace};
use crate::markup::Kind;

/// The score of an element that accounts for all of the text.
pub(super) const BEST_TEXT_SCORE: f32 = 6.0;
const WRONG_TEXT_SCORE: f32 = -4.0;
/// A string that the element only may show says less than one that it always shows.
const WEIGHT_OF_TRACED: f32 = 0.9;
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

    fn messages(&self) -> &[Message] {
        self.messages.get_or_init(|| messages_in(self.sources, self.app_folder, self.as_sent))
    }

    pub fn score(&self, node: &Node, trace: Trace<'_>) -> f32 {
        let (mut written, mut has_more) = (Vec::new(), false);
        for (kind, _) in node.script.outermost(node.element().children.clone()) {
            match kind {
                Kind::Text(text) => written.push(squeeze(text)),
                _ => has_more = true,
            }
        }
        written.retain(|part| !part.is_empty());
        let text = &self.squeezed;
        if text.is_empty() {
            return if written.is_empty() { 0.0 } else { -1.0 };
        }
        let is_all_written = !written.is_empty() && !has_more;
        let whole = written.concat();
        if is_all_written && (whole == *text || (self.is_cut && whole.starts_with(text))) {
            return BEST_TEXT_SCORE;
        }
        let lacks_some = !self.is_cut && written.iter().any(|part| !text.contains(part));
        // A component may add text of its own.
        if lacks_some || (is_all_written && node.element().is_plain_tag()) {
            return WRONG_TEXT_SCORE;
        }
        BEST_TEXT_SCORE * WEIGHT_OF_TRACED * self.traced_bytes(node, trace) as f32 / text.len() as f32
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
    fn places_of(&self, string: &str) -> Vec<Range<usize>> {
        let mut places = self.find(&squeeze(string));
        // Code may leave out the first keys, or put the file's name ahead of them.
        let path = format!(".{}", string.replace(':', "."));
        let has_key = |message: &&Message| message.path.ends_with(&path) || path.ends_with(&message.path);
        for message in self.messages().iter().filter(has_key) {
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
            let cut_off = text.char_indices().find(|(start, _)| part.starts_with(&text[*start..]));
            places.extend(cut_off.map(|(start, _)| start..text.len()));
        }
        places
    }
}

/// A component may show any of its props, and text of its own.
pub(super) fn add_content(trace: &mut Trace<'_>, node: &Node) {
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
