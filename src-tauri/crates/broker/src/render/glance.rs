//! Words for a person who scans a list. Agents get the fuller line of `summary`.

use std::fmt;

use super::summary;
use crate::model::{Anchor, Change, Content, MoveIntent, PLACE, PageName, Placement, Selected, Topic};
use crate::text::clip;

const NAME_CHARS: usize = 60;
const VALUE_CHARS: usize = 200;
const MAX_CHANGES: usize = 8;
const MAX_SELECTED: usize = 50;
/// What names an element that has no text, the most telling first.
const NAMING_ATTRIBUTES: [&str; 5] = ["aria-label", "alt", "placeholder", "title", "name"];

/// The first mark that a User-Agent has. Each browser also claims to be the ones after it.
const BROWSERS: &[(&str, &str)] = &[
    ("Edg/", "Edge"),
    ("OPR/", "Opera"),
    ("Firefox/", "Firefox"),
    ("Chrome/", "Chrome"),
    ("Safari/", "Safari"),
];

pub(crate) fn page_name(origin: String, user_agent: &str) -> PageName {
    let known = BROWSERS.iter().find(|(mark, _)| user_agent.contains(mark));
    PageName { origin, browser: known.map(|(_, name)| *name) }
}

pub(crate) fn component(content: &Content) -> String {
    match content.react_stack.iter().find(|frame| !frame.name.trim().is_empty()) {
        Some(frame) => clip(&frame.name, NAME_CHARS),
        None => format!("<{}>", clip(&content.element.tag_name, NAME_CHARS)),
    }
}

/// What the element read before the edit, or else what it is called.
pub(crate) fn label(content: &Content) -> String {
    let element = &content.element;
    let original_text = content.text_change.as_ref().map(|change| &change.original_text);
    let text = original_text.or(content.label.as_ref()).unwrap_or(&element.text_preview);
    let opening_tag = element.target_html.split('>').next().unwrap_or_default();
    let attributes =
        NAMING_ATTRIBUTES.map(|name| opening_tag.split_once(&format!(" {name}=\""))?.1.split('"').next());
    let mut names =
        [Some(text.as_str())].into_iter().chain(attributes).chain([element.id.as_deref()]).flatten();
    match names.find(|name| !name.trim().is_empty()) {
        Some(name) => on_one_line(name, NAME_CHARS),
        None => format!("<{}>", clip(&element.tag_name, NAME_CHARS)),
    }
}

/// The first few, the weightiest first.
pub(crate) fn changes(content: &Content) -> Vec<Change> {
    let change = |topic, before: Option<&str>, asked: &str| Change {
        topic,
        property: None,
        before: before.map(|before| on_one_line(before, VALUE_CHARS)),
        asked: on_one_line(asked, VALUE_CHARS),
    };
    let mut changes = Vec::new();
    changes.extend(content.comment_text.iter().map(|text| change(Topic::Comment, None, text)));
    if content.deleted || content.restored {
        changes.push(change(
            Topic::Deletion,
            None,
            if content.deleted { "Delete it" } else { "Bring it back" },
        ));
    }
    if let Some(intent) = &content.move_intent {
        let (from, to) = movement(content, intent);
        changes.push(change(Topic::Move, from.as_deref(), &to));
    }
    let text = content.text_change.iter();
    changes.extend(text.map(|text| change(Topic::Text, Some(&text.original_text), &text.new_text)));
    changes.extend(content.styles().take(MAX_CHANGES).map(|style| Change {
        property: Some(clip(&style.css_property, NAME_CHARS)),
        ..change(Topic::Style, summary::before(content, style).map(String::as_str), &style.css_value)
    }));
    if changes.is_empty() {
        changes.push(change(Topic::Selection, None, &summary::selection(content)));
    }
    changes.truncate(MAX_CHANGES);
    changes
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { topic, property, before, asked } = self;
        match (topic, property, before) {
            (Topic::Move, ..) => write!(formatter, "Move {asked}"),
            (Topic::Text, ..) => write!(formatter, "“{asked}”"),
            (_, Some(property), Some(before)) => write!(formatter, "{property} {before} → {asked}"),
            (_, Some(property), None) => write!(formatter, "{property} {asked}"),
            _ => formatter.write_str(asked),
        }
    }
}

/// Where it was and where it should be. Only a page knows what the neighbours read.
fn movement(content: &Content, intent: &MoveIntent) -> (Option<String>, String) {
    if let Some(delta) = intent.meant_delta().filter(|_| intent.from.label() == intent.to.label()) {
        let ways = [(&delta.x, "right", "left"), (&delta.y, "down", "up")].map(|(pixels, ahead, back)| {
            let pixels = pixels.as_f64().unwrap_or_default().round();
            (pixels != 0.0).then(|| format!("{}px {}", pixels.abs(), if pixels > 0.0 { ahead } else { back }))
        });
        return (None, ways.into_iter().flatten().collect::<Vec<_>>().join(" and "));
    }
    let from = content.before.get(PLACE).cloned().unwrap_or_else(|| place(&intent.from.placement));
    (Some(from), content.asked_place.clone().unwrap_or_else(|| place(&intent.to.placement)))
}

fn place(placement: &Placement) -> String {
    match (placement.before.as_ref().map(neighbour), placement.after.as_ref().map(neighbour)) {
        (Some(previous), Some(next)) => format!("between {previous} and {next}"),
        (Some(previous), None) => format!("after {previous}"),
        (None, Some(next)) => format!("before {next}"),
        (None, None) => "into a place of its own".to_owned(),
    }
}

/// By its id or test id, where its selector ends in one.
fn neighbour(anchor: &Anchor) -> String {
    let step = anchor.label().rsplit(" > ").next().unwrap_or_default();
    match step.strip_prefix('#').or_else(|| step.split('"').nth(1)) {
        Some(name) => format!("“{name}”"),
        None if anchor.name.is_empty() => "another element".to_owned(),
        None => format!("another {}", anchor.name),
    }
}

/// The elements that the overlay's Markdown describes. Each opens with `@<Name>`, and may have a `text:` line.
pub(crate) fn selection(content: &Content) -> Vec<Selected> {
    let mut selected: Vec<Selected> = Vec::new();
    for line in content.markdown.iter().flat_map(|markdown| markdown.lines()) {
        if let Some(name) = line.strip_prefix("@<") {
            if selected.len() == MAX_SELECTED {
                break;
            }
            selected.push(Selected {
                component: clip(name.trim_end_matches('>'), NAME_CHARS),
                text: String::new(),
            });
        } else if let (Some(text), Some(last)) = (line.strip_prefix("text: "), selected.last_mut()) {
            last.text = clip(text, VALUE_CHARS);
        }
    }
    selected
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

fn on_one_line(text: &str, max_chars: usize) -> String {
    clip(&text.split_whitespace().take(max_chars).collect::<Vec<_>>().join(" "), max_chars)
}
