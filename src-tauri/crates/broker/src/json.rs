//! JSON as browsers and Node really write it.

use std::io::{self, BufWriter};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Error, Result};

const MAX_DEPTH: usize = 64;
const ESCAPE_BYTES: usize = br"\ud83c".len();

/// Reads a request's body, which must be one object.
pub(crate) fn parse_object(body: &[u8]) -> Result<Map<String, Value>> {
    let too_deep =
        |field: &str| Error::invalid(field, format!("must not nest deeper than {MAX_DEPTH} levels"));
    match serde_json::from_str(&body_text(body)?) {
        Ok(Value::Object(fields)) => match fields.iter().find(|(_, value)| 1 + depth(value) > MAX_DEPTH) {
            Some((name, _)) => Err(too_deep(&crate::text::inline(name, 60))),
            None => Ok(fields),
        },
        Ok(_) => Err(Error::invalid("body", "must be a JSON object")),
        Err(error) if error.to_string().starts_with("recursion limit") => Err(too_deep("body")),
        Err(error) => Err(Error::NotJson(error.to_string())),
    }
}

/// A request's body, as text that `serde_json` takes.
pub(crate) fn body_text(body: &[u8]) -> Result<String> {
    let mut text = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).to_vec();
    replace_lone_surrogates(&mut text);
    String::from_utf8(text).map_err(|error| Error::NotJson(error.to_string()))
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Rewrites each unpaired surrogate escape as `\ufffd`.
///
/// JavaScript writes one when it cuts a string inside an emoji, and `serde_json` refuses it.
pub fn replace_lone_surrogates(json: &mut [u8]) {
    let mut at = 0;
    while let Some(offset) = json.get(at..).and_then(|rest| rest.iter().position(|byte| *byte == b'\\')) {
        at += offset;
        at += match (escaped_unit(json, at), escaped_unit(json, at + ESCAPE_BYTES)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => 2 * ESCAPE_BYTES,
            (Some(0xd800..=0xdfff), _) => {
                json[at..at + ESCAPE_BYTES].copy_from_slice(br"\ufffd");
                ESCAPE_BYTES
            }
            _ => 2,
        };
    }
}

fn escaped_unit(json: &[u8], at: usize) -> Option<u32> {
    let digits = json.get(at..at + ESCAPE_BYTES)?.strip_prefix(br"\u")?;
    digits.iter().try_fold(0, |unit, digit| Some(unit * 16 + char::from(*digit).to_digit(16)?))
}

/// Compact JSON of one of Redline's own types, none of which can fail to serialise.
pub fn to_text(value: &impl Serialize) -> String {
    // JSON is written in many small pieces, and in a build for size a bare `Vec` is slow to take them.
    let mut writer = BufWriter::new(Vec::new());
    serde_json::to_writer(&mut writer, value).expect("the model has only string keys");
    String::from_utf8(writer.into_inner().expect("a `Vec` takes every write")).expect("JSON is text")
}

/// Puts JSON that is text already in place of the `[]` or `{}` that the last `key` has in `written`.
///
/// No string can pass for a key, because its quotes are escaped.
pub fn fill(written: &str, key: &str, json_text: &str) -> String {
    let key = format!("\"{key}\":");
    let (before, after) = written.rsplit_once(&key).expect("the caller has written this key");
    [before, &key, json_text, &after["{}".len()..]].concat()
}

pub fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("the model has only string keys")
}

/// The length of [`to_text`]'s result, which is not built.
pub(crate) fn size(value: &impl Serialize) -> usize {
    let mut counter = ByteCounter(0);
    serde_json::to_writer(&mut counter, value).expect("the model has only string keys");
    counter.0
}

struct ByteCounter(usize);

impl io::Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0 += bytes.len();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unpaired_surrogates_are_replaced() {
        for (written, read) in [
            (r"t\ud83c...", "t\u{fffd}..."),
            (r"\uDF75\uD83C", "\u{fffd}\u{fffd}"),
            (r"\ud83c\ud83c\udf75", "\u{fffd}🍵"),
            (r"\ud83c\u0041", "\u{fffd}A"),
            (r"\\ud83c", r"\ud83c"),
            (r"\\\ud83c", "\\\u{fffd}"),
        ] {
            assert_eq!(parse_object(format!(r#"{{"a":"{written}"}}"#).as_bytes()).unwrap()["a"], read);
        }
    }

    #[test]
    fn sixty_four_levels_are_the_most() {
        let nested = |levels: usize| {
            parse_object(
                format!(r#"{{"a":{}{}}}"#, "[".repeat(levels - 1), "]".repeat(levels - 1)).as_bytes(),
            )
        };
        assert!(nested(64).is_ok());
        assert_eq!(nested(65).unwrap_err().to_string(), "`a` must not nest deeper than 64 levels.");
        assert_eq!(nested(100_000).unwrap_err().to_string(), "`body` must not nest deeper than 64 levels.");
    }
}
