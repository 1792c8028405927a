//! Reads the in-page script's bodies.

use serde::de::DeserializeOwned;

use super::Fields;
use crate::model::{Page, ReportedPage};
use crate::text::clip;
use crate::{Error, Result, ids, json};

const PATH_CHARS: usize = 500;
/// A pin of the largest page is half of this.
const MAX_ANSWER_BYTES: usize = 128 * 1024;

/// With the page's id.
pub(crate) fn read_page(body: &[u8]) -> Result<(ReportedPage, String)> {
    let mut fields = Fields::of_body(body)?;
    let address = fields.required("path", Fields::text)?;
    // A query or a fragment may hold a secret.
    let (path, query) = address.split_at(address.find(['?', '#']).unwrap_or(address.len()));
    let query = query.to_owned() + &fields.text_or_empty("queryHash")?;
    let page = Page {
        path: clip(path, PATH_CHARS),
        viewport: fields
            .required("viewport", |fields, key| fields.typed(key, "a whole `width` and `height`"))?,
        color_scheme: fields.required("colorScheme", |fields, key| fields.typed(key, "`light` or `dark`"))?,
    };
    let query_hash = if query.is_empty() { query } else { ids::derived(&query) };
    Ok((ReportedPage { page, query_hash }, fields.text_or_empty("pageId")?))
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
