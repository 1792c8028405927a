//! Cuts an annotation down to what a page needs.

use crate::AnnotationId;
use crate::model::{Anchor, Content, Destination, Edit, MoveIntent, PLACE, PRESENCE, TEXT};
use crate::text::clip;

/// What a body has beyond these is not measured, and so never `matched`.
const MAX_STYLES: usize = 100;
const MAX_TEXT_BYTES: usize = 20_000;
const STRING_CHARS: usize = 2_000;
const MAX_CLASSES: usize = 100;
const NAME_CHARS: usize = 200;

/// What a page must measure: each property, with the value that is asked for. None for a comment or a selection.
pub(super) fn asks(content: &Content) -> Vec<(&str, &str)> {
    let mut asks: Vec<(&str, &str)> =
        content.styles().map(|style| (style.css_property.as_str(), style.css_value.as_str())).collect();
    asks.extend(content.text_change.as_ref().map(|change| (TEXT, change.new_text.as_str())));
    asks.extend(content.move_intent.as_ref().map(|intent| (PLACE, intent.to.placement.description.as_str())));
    if content.deleted {
        asks.push((PRESENCE, "deleted"));
    }
    if content.restored {
        asks.push((PRESENCE, "shown"));
    }
    asks
}

pub(super) fn for_page(id: AnnotationId, content: &Content) -> Edit {
    let element = &content.element;
    let styles = (content.styles().take(MAX_STYLES))
        .filter(|style| style.css_property.len() <= NAME_CHARS && style.css_value.len() <= STRING_CHARS);
    let text = (content.text_change.as_ref())
        .filter(|change| change.original_text.len() + change.new_text.len() <= MAX_TEXT_BYTES);
    Edit {
        id,
        tag: clip(&element.tag_name, NAME_CHARS).to_lowercase(),
        selector: clip(&element.dom_selector, STRING_CHARS),
        classes: element.class_list.iter().take(MAX_CLASSES).map(|class| clip(class, NAME_CHARS)).collect(),
        text_preview: clip(&element.text_preview, STRING_CHARS),
        page: content.page.clone(),
        styles: styles.map(|style| (style.css_property.clone(), style.css_value.trim().to_owned())).collect(),
        text: text.cloned(),
        destination: content.move_intent.as_ref().map(destination),
        deleted: content.deleted,
        restored: content.restored,
    }
}

fn destination(intent: &MoveIntent) -> Destination {
    let selector = |anchor: &Anchor| clip(anchor.label(), STRING_CHARS);
    let keeps_neighbours = intent.from.label() == intent.to.label();
    Destination {
        parent: selector(&intent.to.parent),
        previous: intent.to.placement.before.as_ref().map(selector),
        next: intent.to.placement.after.as_ref().map(selector),
        shift: if keeps_neighbours { intent.meant_delta().cloned() } else { None },
    }
}
