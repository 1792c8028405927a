//! Reads the in-page script's bodies.

use serde::de::DeserializeOwned;

use super::Fields;
use crate::model::{Page, ReportedPage};
use crate::text::clip;
use crate::{Error, Result, ids, json};

const PATH_CHARS: usize = 500;
/// A pin of the largest page is half of this.
const MAX_ANSWER_BYTES: usize = 128 * 1024;
/// A reply with all the pictures that it can take is a little less.
const MAX_REQUEST_BYTES: usize = 2 * 1024 * 1024;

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
    read_request(body)
}

pub(crate) fn read_request<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    if body.len() > MAX_REQUEST_BYTES {
        return Err(Error::BadPicture("That is too much for one reply. Leave a picture out.".to_owned()));
    }
    serde_json::from_str(&json::body_text(body)?).map_err(|error| {
        if error.is_data() {
            Error::invalid("body", "is not what this Redline's script sends. Reload the page")
        } else {
            Error::NotJson(error.to_string())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::PictureData;

    #[test]
    fn a_request_is_read_as_browsers_write_it() {
        let body = concat!("\u{feff}", r#"{"mediaType":"cut\ud83c","base64":"","newer":[1]}"#);
        assert_eq!(read_request::<PictureData>(body.as_bytes()).unwrap().media_type, "cut\u{fffd}");
    }

    #[test]
    fn a_refusal_names_the_cause_and_quotes_no_page_text() {
        let refusal = |body: &[u8]| read_request::<PictureData>(body).unwrap_err();
        for body in [&b""[..], br#"{"mediaType":"secret"#, b"{\"mediaType\":\"secret\xe9\"}"] {
            assert!(matches!(refusal(body), Error::NotJson(cause) if !cause.contains("secret")));
        }
        for body in [&b"{}"[..], br#""secret""#] {
            let sentence = refusal(body).to_string();
            assert_eq!(sentence, "`body` is not what this Redline's script sends. Reload the page.");
        }
    }
}
