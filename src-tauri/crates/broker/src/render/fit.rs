//! Cuts an annotation's details, or the outcome of many, down to one tool answer.

use serde_json::{Map, Value};

use super::ANSWER_BYTES;
use crate::json;
use crate::model::{Details, Evidence, Outcome};
use crate::text::clip;

/// Enough for a summary or an ordinary comment.
const USEFUL_STRING_BYTES: usize = 1000;
/// Longer than any id, time or enum value, so that those are never cut.
const SHORTEST_STRING_BYTES: usize = 120;
const MOST_NAMES: usize = 30;
const NAME_CHARS: usize = 60;
const CUT_HINT: &str = "Some evidence was cut to fit; get_edit_details has it whole.";

/// Whole if it fits. Otherwise it is cut where that costs the least, and `truncated` names the places.
pub fn fit_details(details: Details) -> Value {
    let whole = json::to_value(&details);
    // Cutting takes room of its own.
    drop(details);
    fit(whole, ANSWER_BYTES)
}

/// Evidence is cut from the last result backwards, the least needed parts first. The details have it whole.
pub(crate) fn fit_outcome(mut outcome: Outcome) -> Outcome {
    let cuts: [fn(&mut Evidence); 3] = [
        |evidence| (evidence.observed, evidence.also_changed, evidence.errors) = (None, None, None),
        |evidence| (evidence.note, evidence.files) = (None, Vec::new()),
        |evidence| evidence.missing.clear(),
    ];
    if json::size(&outcome) <= ANSWER_BYTES {
        return outcome;
    }
    outcome.hint = Some(outcome.hint.map_or(CUT_HINT.to_owned(), |hint| format!("{hint} {CUT_HINT}")));
    let mut bytes = json::size(&outcome);
    for cut in cuts {
        for evidence in outcome.results.iter_mut().rev().filter_map(|result| result.evidence.as_mut()) {
            if bytes > ANSWER_BYTES {
                bytes -= json::size(evidence);
                cut(evidence);
                bytes += json::size(evidence);
            }
        }
    }
    outcome
}

pub(crate) fn fit(whole: Value, bytes: usize) -> Value {
    if json::size(&whole) <= bytes {
        return whole;
    }
    let cut = |string_bytes, extra_items, items| {
        let mut cutter = Cutter { string_bytes, extra_items, items, path: String::new(), names: Vec::new() };
        let mut value = cutter.cut(&whole);
        value["truncated"] = cutter.names.into();
        value
    };
    largest_that_fits(bytes, USEFUL_STRING_BYTES, |string_bytes| cut(string_bytes, usize::MAX, usize::MAX))
        .or_else(|| {
            largest_that_fits(bytes, 0, |extra_items| cut(USEFUL_STRING_BYTES, extra_items, usize::MAX))
        })
        .or_else(|| {
            largest_that_fits(bytes, SHORTEST_STRING_BYTES, |string_bytes| cut(string_bytes, 0, usize::MAX))
        })
        .or_else(|| largest_that_fits(bytes, 1, |items| cut(SHORTEST_STRING_BYTES, 0, items)))
        .unwrap_or_else(|| cut(SHORTEST_STRING_BYTES, 0, 0))
}

fn largest_that_fits(bytes: usize, smallest: usize, cut_at: impl Fn(usize) -> Value) -> Option<Value> {
    let fitted = |limit| Some(cut_at(limit)).filter(|value| json::size(value) <= bytes);
    let mut best = fitted(smallest)?;
    let (mut fits, mut too_large) = (smallest, bytes.max(smallest));
    while too_large - fits > 1 {
        let limit = fits.midpoint(too_large);
        match fitted(limit) {
            Some(value) => (fits, best) = (limit, value),
            None => too_large = limit,
        }
    }
    Some(best)
}

struct Cutter {
    string_bytes: usize,
    /// For lists and objects under `extra`, whose keys are of the page's choosing.
    extra_items: usize,
    /// For all other lists. Other objects keep their keys, as the schema requires.
    items: usize,
    path: String,
    names: Vec<String>,
}

impl Cutter {
    fn cut(&mut self, value: &Value) -> Value {
        let extra_items = self.path.starts_with(".extra").then_some(self.extra_items);
        match value {
            Value::String(text) => self.cut_string(text).into(),
            Value::Array(items) => {
                let kept = extra_items.unwrap_or(self.items);
                self.note_if(items.len() > kept);
                let items = items.iter().take(kept).enumerate();
                items.map(|(index, item)| self.cut_inside(&format!("[{index}]"), item)).collect()
            }
            Value::Object(fields) => {
                let kept = extra_items.unwrap_or(usize::MAX);
                self.note_if(fields.len() > kept);
                let fields = fields.iter().take(kept);
                let cut =
                    fields.map(|(key, field)| (key.clone(), self.cut_inside(&format!(".{key}"), field)));
                cut.collect::<Map<_, _>>().into()
            }
            scalar => scalar.clone(),
        }
    }

    fn cut_inside(&mut self, step: &str, value: &Value) -> Value {
        let parent_length = self.path.len();
        self.path.push_str(step);
        let cut = self.cut(value);
        self.path.truncate(parent_length);
        cut
    }

    fn cut_string(&mut self, text: &str) -> String {
        let mut bytes = 0;
        let overflow = text.char_indices().find(|(_, character)| {
            bytes += json_bytes(*character);
            bytes > self.string_bytes
        });
        self.note_if(overflow.is_some());
        overflow.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
    }

    fn note_if(&mut self, was_cut: bool) {
        if was_cut && self.names.len() < MOST_NAMES {
            self.names.push(clip(self.path.trim_start_matches('.'), NAME_CHARS));
        }
    }
}

fn json_bytes(character: char) -> usize {
    match character {
        '"' | '\\' | '\n' | '\r' | '\t' => 2,
        '\0'..' ' => 6,
        _ => character.len_utf8(),
    }
}
