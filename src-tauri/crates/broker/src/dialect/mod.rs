//! Reads the overlay's request bodies. Nothing past this module knows that there are dialects.
//!
//! There are three (the documented shape, 0.2.6 and 0.2.20), and one body may mix their fields.

mod bootstrap;
mod fields;
mod location;
mod moves;
mod page;

pub(crate) use bootstrap::{read_bootstrap, read_refresh};
use fields::Fields;
use location::{read_location, read_position};
pub(crate) use page::{read_answer, read_page, read_request};
use serde_json::Value;

use crate::model::{Author, Content, Element, Frame, Kind, Message, Scope, StyleChange, TextChange};
use crate::{Result, Time};

const EDIT_FIELDS: [&str; 6] = ["changes", "textChange", "moveChange", "moveIntent", "movePlan", "deleted"];

pub(crate) struct Arrival {
    pub content: Content,
    /// The published overlay keeps what it has sent, and sends it again with later work.
    pub overlay_resends: bool,
}

pub(crate) fn read_annotation(kind: Kind, body: &[u8], now: Time) -> Result<Arrival> {
    let mut fields = Fields::of_body(body)?;
    let overlay_resends = fields.peek("rawSource").is_none();
    let mut content = Content {
        element: fields.required("element", |fields, key| fields.object(key, read_element))?,
        // The strings are rewritten by the overlay, which can misplace the root.
        source: read_location(&mut fields, "rawSource")?.or(read_location(&mut fields, "source")?),
        call_site: read_location(&mut fields, "callSiteSource")?.or(read_location(&mut fields, "callSite")?),
        scope: read_scope(&mut fields),
        react_stack: fields.objects("reactStack", read_frame)?,
        markdown: fields.filled_text("exportMarkdown")?,
        ..Content::default()
    };
    match kind {
        Kind::Edit => read_edit(&mut fields, &mut content)?,
        Kind::Comment => {
            content.comment_text = Some(fields.required("commentText", Fields::filled_text)?);
            content.replies = fields.objects("replies", |reply| read_reply(reply, now))?;
        }
    }
    content.extra = serde_json::value::to_raw_value(&fields.into_rest()).ok();
    Ok(Arrival { content, overlay_resends })
}

fn read_edit(fields: &mut Fields, content: &mut Content) -> Result<()> {
    if EDIT_FIELDS.iter().all(|key| fields.peek(key).is_none()) {
        if fields.peek("commentText").is_some() {
            return Err(fields.invalid("changes", "is required; send a comment to /v1/annotations/comment"));
        }
        if content.markdown.is_none() {
            return Err(fields.invalid("changes", "is required"));
        }
    }
    let changes = fields.objects("changes", read_style_change)?;
    let text_change = fields.object("textChange", read_text_change)?;
    let (move_intent, move_plan) = moves::read(fields, content)?;
    content.deleted = fields.typed("deleted", "true or false")?.unwrap_or(false);
    if !content.deleted {
        content.changes = changes;
        content.text_change = text_change;
        content.move_intent = move_intent;
        content.move_plan = move_plan;
    }
    Ok(())
}

fn read_element(fields: &mut Fields) -> Result<Element> {
    Ok(Element {
        tag_name: fields.required("tagName", Fields::filled_text)?,
        id: fields.text("id")?,
        class_list: fields.texts("classList")?,
        dom_selector: fields.text_or_empty("domSelector")?,
        target_html: fields.text_or_empty("targetHtml")?,
        text_preview: fields.text_or_empty("textPreview")?,
    })
}

/// The documented shape uses `type` for something else; such a value stays among the extras.
fn read_scope(fields: &mut Fields) -> Option<Scope> {
    let scope = serde_json::from_value(fields.peek("type")?.clone()).ok()?;
    fields.take("type");
    scope
}

fn read_frame(fields: &mut Fields) -> Result<Frame> {
    Ok(Frame {
        name: fields.text_or_empty("name")?,
        file: fields.filled_text("file")?,
        line: read_position(fields, "line")?,
        column: read_position(fields, "column")?,
    })
}

fn read_style_change(fields: &mut Fields) -> Result<StyleChange> {
    Ok(StyleChange {
        css_property: fields.required("cssProperty", Fields::filled_text)?,
        css_value: fields.required("cssValue", Fields::text)?,
        tailwind_class: fields.text_or_empty("tailwindClass")?,
        token: None,
    })
}

fn read_text_change(fields: &mut Fields) -> Result<TextChange> {
    Ok(TextChange {
        original_text: fields.required("originalText", Fields::text)?,
        new_text: fields.required("newText", Fields::text)?,
    })
}

fn read_reply(fields: &mut Fields, now: Time) -> Result<Message> {
    // A reply is worth more than its time, so an odd time is replaced and not refused.
    let at = match fields.take("createdAt") {
        Some(Value::Number(epoch_ms)) => epoch_ms.as_f64().and_then(|ms| Time::from_epoch_ms(ms as i64)),
        Some(Value::String(text)) => Time::parse(&text),
        _ => None,
    };
    Ok(Message::new(Author::User, &fields.required("text", Fields::text)?, at.unwrap_or(now)))
}
