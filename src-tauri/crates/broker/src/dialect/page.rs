//! Reads the in-page script's bodies.

use serde::de::DeserializeOwned;

use super::Fields;
use crate::model::Page;
use crate::{Error, Result, json};

/// A pin of the largest page is half of this.
const MAX_ANSWER_BYTES: usize = 128 * 1024;

/// With the page's id.
pub(crate) fn read_page(body: &[u8]) -> Result<(Page, String)> {
    let mut fields = Fields::of_body(body)?;
    let page = Page {
        path: fields.required("path", Fields::text)?,
        viewport: fields
            .required("viewport", |fields, key| fields.typed(key, "a whole `width` and `height`"))?,
        color_scheme: fields.required("colorScheme", |fields, key| fields.typed(key, "`light` or `dark`"))?,
    };
    Ok((page, fields.text_or_empty("pageId")?))
}

/// A page's answer to a task.
pub(crate) fn read_answer<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    if body.len() > MAX_ANSWER_BYTES {
        return Err(Error::invalid("body", format!("must be at most {MAX_ANSWER_BYTES} bytes")));
    }
    serde_json::from_value(json::parse_object(body)?.into())
        .map_err(|_| Error::invalid("body", "is not what this Redline's script sends. Reload the page"))
}

/// The annotation's id, and the message.
pub(crate) fn read_reply_from_page(body: &[u8]) -> Result<(String, String)> {
    let mut fields = Fields::of_body(body)?;
    Ok((fields.required("id", Fields::text)?, fields.required("message", Fields::text)?))
}
