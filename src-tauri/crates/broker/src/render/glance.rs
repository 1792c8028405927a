//! Words for a person who scans a list. Agents get the fuller line of `summary`.

use super::summary;
use crate::model::{Content, MoveIntent, PageName, Topic};
use crate::store::sessions::Browser;
use crate::text::clip;

const NAME_CHARS: usize = 60;
const CHANGE_CHARS: usize = 200;

/// The first mark that a User-Agent has. Each browser also claims to be the ones after it.
const BROWSERS: &[(&str, &str)] = &[
    ("Edg/", "Edge"),
    ("OPR/", "Opera"),
    ("Firefox/", "Firefox"),
    ("Chrome/", "Chrome"),
    ("Safari/", "Safari"),
];

pub(crate) fn page_name(browser: Browser) -> PageName {
    let known = BROWSERS.iter().find(|(mark, _)| browser.user_agent.contains(mark));
    PageName { origin: browser.origin, browser: known.map(|(_, name)| *name) }
}

pub(crate) fn component(content: &Content) -> String {
    match content.react_stack.iter().find(|frame| !frame.name.trim().is_empty()) {
        Some(frame) => clip(&frame.name, NAME_CHARS),
        None => format!("<{}>", clip(&content.element.tag_name, NAME_CHARS)),
    }
}

pub(crate) fn change(content: &Content) -> (Topic, String) {
    let mut parts: Vec<(Topic, String)> = Vec::new();
    parts.extend(content.comment_text.iter().map(|text| (Topic::Comment, text.clone())));
    parts
        .extend(content.deleted.then(|| (Topic::Deletion, format!("Delete <{}>", content.element.tag_name))));
    parts.extend(content.move_intent.iter().map(|intent| (Topic::Move, movement(intent))));
    parts.extend(content.text_change.iter().map(|change| (Topic::Text, format!("“{}”", change.new_text))));
    parts.extend(
        content.styles().map(|style| (Topic::Style, format!("{} {}", style.css_property, style.css_value))),
    );
    let Some(&(topic, _)) = parts.first() else {
        return (Topic::Selection, summary::selection(content));
    };
    let line = parts.into_iter().map(|(_, words)| words).collect::<Vec<_>>().join(", ");
    (topic, clip(&line, CHANGE_CHARS))
}

fn movement(intent: &MoveIntent) -> String {
    match intent.meant_delta().filter(|_| intent.from.label() == intent.to.label()) {
        Some(delta) => format!("Move by x {}px, y {}px", delta.x, delta.y),
        None => format!("Move {}", intent.to.placement.description),
    }
}

/// Everything that a person might remember an annotation by.
pub(crate) fn searchable(content: &Content) -> Vec<&str> {
    let element = &content.element;
    let styles =
        content.styles().flat_map(|style| [&style.css_property, &style.css_value, &style.tailwind_class]);
    [&element.tag_name, &element.text_preview]
        .into_iter()
        .chain(&element.id)
        .chain(content.source.iter().map(|source| &source.file))
        .chain(content.react_stack.first().map(|frame| &frame.name))
        .chain(styles)
        .chain(content.text_change.iter().flat_map(|change| [&change.original_text, &change.new_text]))
        .chain(&content.comment_text)
        .chain(content.replies.iter().map(|reply| &reply.text))
        .map(String::as_str)
        .collect()
}
