//! The `structuredContent` that a result should have had.

use std::borrow::Cow;

use crate::json::{Json, Splices};
use crate::message::Message;

pub fn add_structured_content<'a>(answer: &Message<'a>, has_output_schema: bool, splices: &mut Splices<'a>) {
    let parts = &answer.in_result;
    let Some((result, content)) = answer.result.zip(parts.content.as_ref()) else { return };
    let says_it_all = content.items == usize::from(content.first_text.is_some());
    // A client that prefers `structuredContent` would not show the other items.
    if parts.has_structured_content || parts.is_error || !(says_it_all || has_output_schema) {
        return;
    }
    splices.append(result, r#","structuredContent":"#);
    let Some(text) = content.first_text else { return splices.append(result, "{}") };
    let (key, value) = match held_json(text) {
        Some(object) if object.starts_with('{') => return splices.append(result, object),
        Some(value) => (r#"{"result":"#, value.into()),
        None => (r#"{"text":"#, Cow::Borrowed(text.text())),
    };
    splices.append(result, key);
    splices.append(result, value);
    splices.append(result, "}");
}

/// The JSON that a string holds, as it was written but on one line.
fn held_json(text: Json<'_>) -> Option<String> {
    // Prose is told by its first letter, and is not copied.
    if !text.text()[1..].starts_with(|first| "{[\\ -0123456789tfn".contains(first)) {
        return None;
    }
    let mut held = text.string()?.into_owned();
    let length = Json::parse(&held)?.text().len();
    if !held.is_ascii() && held.contains(char::REPLACEMENT_CHARACTER) {
        // In valid JSON a lone surrogate can only stand inside a string, where an escape keeps it.
        held = text.unescape(|unit| format!("\\u{unit:04x}"))?;
    }
    if memchr::memchr2(b'\n', b'\r', held.as_bytes()).is_some() || length < held.len() {
        // Nor can a line break stand inside one, so the space around it means nothing.
        held = held.split(['\n', '\r']).map(str::trim_ascii).collect();
    }
    Some(held)
}
