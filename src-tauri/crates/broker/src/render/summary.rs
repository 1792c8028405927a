use serde::{Deserialize, Serialize};

use super::position;
use crate::model::{Classification, Content, MoveIntent, Scope, Source, StyleChange};
use crate::text::{clip, count, inline, quote};

const PREVIEW_CHARS: usize = 40;
const VALUE_CHARS: usize = 100;
const TEXT_CHARS: usize = 240;
const LINE_CHARS: usize = 700;
const FILE_CHARS: usize = 400;

/// The part of a summary that depends only on what was sent. It is stored apart from the content,
/// and bounded, so that a list never reads a large body.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Brief {
    pub line: String,
    pub source: Option<Source>,
    pub scope: Option<Scope>,
    pub call_site: Option<String>,
}

impl Brief {
    pub fn of(content: &Content) -> Self {
        Self {
            line: clip(&format!("{}: {}", subject(content), request(content)), LINE_CHARS),
            source: source(content, FILE_CHARS),
            scope: content.scope,
            call_site: call_site(content, FILE_CHARS),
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
    if !content.asks_for_something() {
        return format!("{}, no change given; see its details", selection(content));
    }
    let text =
        content.text_change.iter().map(|change| format!("text → {}", quote(&change.new_text, TEXT_CHARS)));
    let parts = text.chain(content.move_intent.iter().map(movement)).chain(content.styles().map(style));
    parts.take(LINE_CHARS).collect::<Vec<_>>().join("; ")
}

pub(super) fn selection(content: &Content) -> String {
    format!("{} selected", count(content.elements_in_markdown().max(1), "element", "elements"))
}

fn style(change: &StyleChange) -> String {
    let declaration =
        format!("{} {}", inline(&change.css_property, PREVIEW_CHARS), inline(&change.css_value, VALUE_CHARS));
    match change.tailwind_class.as_str() {
        "" => declaration,
        class => format!("{declaration} ({})", inline(class, VALUE_CHARS)),
    }
}

fn movement(intent: &MoveIntent) -> String {
    let mut line = format!(
        "move {} in {}",
        inline(&intent.to.placement.description, VALUE_CHARS),
        inline(intent.to.parent.label(), VALUE_CHARS)
    );
    if let Some(delta) = intent.meant_delta() {
        line += &format!(", by x {}px, y {}px", delta.x, delta.y);
    }
    if intent.classification == Classification::LayoutRefactor {
        line += " (a layout refactor; its details have the steps)";
    }
    line
}
