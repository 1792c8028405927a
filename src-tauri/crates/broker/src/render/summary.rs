use serde::{Deserialize, Serialize};

use super::position;
use crate::model::{
    Classification, ColorScheme, Content, MoveIntent, Scope, Source, StyleChange, TextSource,
};
use crate::text::{clip, count, inline, quote};

const PREVIEW_CHARS: usize = 40;
const VALUE_CHARS: usize = 100;
const TEXT_CHARS: usize = 240;
const LINE_CHARS: usize = 700;
const FILE_CHARS: usize = 400;
/// Tailwind's `md`.
const NARROW_PIXELS: u32 = 768;

/// The part of a summary that depends only on what was sent. It is stored apart from the content,
/// and bounded, so that a list never reads a large body.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Brief {
    pub line: String,
    pub source: Option<Source>,
    pub scope: Option<Scope>,
    pub call_site: Option<String>,
    pub instances: Option<u32>,
    pub text_source: Option<TextSource>,
}

impl Brief {
    pub fn of(content: &Content) -> Self {
        Self {
            line: clip(&format!("{}: {}", subject(content), request(content)), LINE_CHARS)
                + &undoes(content)
                + &circumstances(content)
                + &source_project(content),
            source: source(content, FILE_CHARS),
            scope: content.scope,
            call_site: call_site(content, FILE_CHARS),
            instances: content.trail.instances,
            text_source: content.text_source.clone(),
        }
    }
}

pub(crate) fn source(content: &Content, file_chars: usize) -> Option<Source> {
    content.source.as_ref().map(|source| Source {
        file_name: clip(&source.file, file_chars),
        line_number: source.line,
        column_number: source.column,
    })
}

pub(crate) fn call_site(content: &Content, file_chars: usize) -> Option<String> {
    content.call_site.as_ref().map(|site| position(&clip(&site.file, file_chars), site.line, None))
}

/// The element as it still reads in the source, which after a text edit is not what the page shows.
fn subject(content: &Content) -> String {
    let element = &content.element;
    let tag = format!("<{}>", inline(&element.tag_name, PREVIEW_CHARS));
    let preview = element.text_preview.trim();
    match &content.text_change {
        Some(change) => format!("{tag} {}", quote(&change.original_text, VALUE_CHARS)),
        None if !preview.is_empty() => format!("{tag} {}", quote(preview, PREVIEW_CHARS)),
        None if element.dom_selector.is_empty() => tag,
        None => {
            let last_step = element.dom_selector.rsplit(" > ").next().unwrap_or_default();
            format!("{tag} {}", inline(last_step, VALUE_CHARS))
        }
    }
}

fn undoes(content: &Content) -> String {
    let id = content.undoes.as_ref().map(|undoes| &undoes.id);
    id.map(|id| format!(" [undoes {id}: revert its part of the diff in `undoes`]")).unwrap_or_default()
}

fn source_project(content: &Content) -> String {
    let root = content.source_project.as_deref().map(|root| inline(root, FILE_CHARS));
    root.map(|root| format!(" [its source is in another repository, {root}]")).unwrap_or_default()
}

/// An edit made on a phone, or in the dark scheme, may be meant for that alone.
fn circumstances(content: &Content) -> String {
    let Some(page) = content.page.as_ref().filter(|_| content.styles().next().is_some()) else {
        return String::new();
    };
    let is_colour = |change: &StyleChange| change.css_property.contains("color");
    let is_dark = page.color_scheme == ColorScheme::Dark && content.styles().any(is_colour);
    match (page.viewport.width, is_dark) {
        (width @ ..NARROW_PIXELS, false) => format!(" [made at {width}px wide]"),
        (width @ ..NARROW_PIXELS, true) => format!(" [made at {width}px wide, in the dark scheme]"),
        (_, true) => " [made in the dark scheme]".to_owned(),
        (_, false) => String::new(),
    }
}

fn request(content: &Content) -> String {
    if let Some(comment) = &content.comment_text {
        let opening = format!("comment {}", quote(comment, TEXT_CHARS));
        return match content.replies.as_slice() {
            [] => opening,
            [only] => format!("{opening}, then {}", quote(&only.text, TEXT_CHARS)),
            all @ [.., last] => {
                format!("{opening}, {} replies, last {}", all.len(), quote(&last.text, TEXT_CHARS))
            }
        };
    }
    if content.deleted {
        return "delete this element".to_owned();
    }
    if content.restored {
        return "bring this deleted element back".to_owned();
    }
    if !content.asks_for_something() {
        return format!("{}, no change given; see its details", selection(content));
    }
    let text =
        content.text_change.iter().map(|change| format!("text → {}", quote(&change.new_text, TEXT_CHARS)));
    let styles = content.styles().map(|change| style(content, change));
    let parts = text.chain(content.move_intent.iter().map(|intent| movement(content, intent))).chain(styles);
    parts.take(LINE_CHARS).collect::<Vec<_>>().join("; ")
}

pub(super) fn selection(content: &Content) -> String {
    format!("{} selected", count(content.elements_in_markdown().max(1), "element", "elements"))
}

fn style(content: &Content, change: &StyleChange) -> String {
    let values = match before(content, change) {
        Some(before) => {
            format!("{} → {}", inline(before, VALUE_CHARS), inline(&change.css_value, VALUE_CHARS))
        }
        None => inline(&change.css_value, VALUE_CHARS),
    };
    let spelling = inline(&spelling(content, change), 2 * VALUE_CHARS);
    format!("{} {values}{spelling}", inline(&change.css_property, PREVIEW_CHARS))
}

/// What the code gave the element, if a page has measured that and it differs.
pub(super) fn before<'a>(content: &'a Content, change: &StyleChange) -> Option<&'a String> {
    content.before.get(&change.css_property).filter(|before| !before.eq_ignore_ascii_case(&change.css_value))
}

/// How to write the value in this project, in brackets. The overlay's own class is only a guess, and is never named.
pub(super) fn spelling(content: &Content, change: &StyleChange) -> String {
    match (&change.token, content.classes.get(&change.css_property)) {
        (Some(token), _) => format!(" (token {token})"),
        (None, Some(class)) => format!(" ({class})"),
        (None, None) => String::new(),
    }
}

/// A selector says little about the source, so the neighbours' words are used where a page has read them.
fn movement(content: &Content, intent: &MoveIntent) -> String {
    let mut line = match &content.asked_place {
        Some(place) => format!("move {}", inline(place, TEXT_CHARS)),
        None => format!(
            "move {} in {}",
            inline(&intent.to.placement.description, VALUE_CHARS),
            inline(intent.to.parent.label(), VALUE_CHARS)
        ),
    };
    if let Some(delta) = intent.meant_delta() {
        line += &format!(", by x {}px, y {}px", delta.x, delta.y);
    }
    if intent.classification == Classification::LayoutRefactor {
        line += " (a layout refactor; its details have the steps)";
    }
    line
}
