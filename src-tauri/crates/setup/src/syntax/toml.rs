//! Edits TOML. toml_edit normalises line endings and the order of dotted keys, so only the lines that it
//! changes are carried over to the file.

use serde::Serialize;
use serde_json::Value;
use similar::{ChangeTag, TextDiff};
use toml_edit::ser::ValueSerializer;
use toml_edit::{Document, Item, TableLike};

use super::nest;
use crate::file::{Problem, newline};

pub(super) fn parse(text: &str) -> Result<Value, Problem> {
    toml_edit::de::from_str(text)
        .map_err(|error| Problem::unparsable(text, start(error.span()), error.message()))
}

pub(super) fn print(value: &Value) -> String {
    toml::to_string(value).expect("an entry holds only strings, arrays and tables")
}

pub(super) fn set(text: &str, keys: &[&str], value: Option<&Value>) -> Result<String, Problem> {
    let parsed = Document::parse(text)
        .map_err(|error| Problem::unparsable(text, start(error.span()), error.message()))?;
    let (mut parent, mut depth) = (parsed.as_item(), 0);
    while let Some(inner) = parent.get(keys[depth]).filter(|_| depth + 1 < keys.len()) {
        if !inner.is_table_like() {
            return Err(Problem::unparsable(
                text,
                start(inner.span()),
                format!("`{}` must be a table", keys[depth]),
            ));
        }
        (parent, depth) = (inner, depth + 1);
    }
    if let Some(table @ Value::Object(_)) =
        value.filter(|_| parent.is_table() && parent.get(keys[depth]).is_none())
    {
        return Ok(append(text, &print(&nest(keys, table))));
    }

    let mut document = parsed.into_mut();
    let before = document.to_string();
    let parent = keys[..depth].iter().fold(document.as_item_mut(), |item, key| &mut item[key]);
    if let Some(table) = parent.as_table_like_mut() {
        put(table, keys[depth], value.map(|value| nest(&keys[depth + 1..], value)))?;
    }
    Ok(carry_over(text, &before, &document.to_string()))
}

/// A new table goes last, where it comes between no key and its comments.
fn append(text: &str, table: &str) -> String {
    let gap = if text.is_empty() {
        ""
    } else if text.ends_with('\n') {
        "\n"
    } else {
        "\n\n"
    };
    text.to_owned() + &format!("{gap}{table}").replace('\n', newline(text))
}

fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) -> Result<(), Problem> {
    let value =
        value.map(|value| value.serialize(ValueSerializer::new())).transpose().map_err(Problem::new)?;
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, new.into())),
        (_, None) => drop(table.remove(key)),
    }
    Ok(())
}

/// Makes in `text` the change from `before`, which is its normalised form, to `after`.
fn carry_over(text: &str, before: &str, after: &str) -> String {
    let mut unclaimed: Vec<&str> = text.split_inclusive('\n').collect();
    let original = unclaimed.clone();
    let (mut kept, mut added) = (vec![true; original.len()], vec![String::new(); original.len() + 1]);
    let mut place = 0;
    for change in TextDiff::from_lines(before, after).iter_all_changes() {
        let line = change.value().trim_end();
        if change.tag() == ChangeTag::Insert {
            added[place] += &change.value().replace('\n', newline(text));
        } else if let Some(index) = unclaimed.iter().position(|own| !own.is_empty() && own.trim_end() == line)
        {
            unclaimed[index] = "";
            // toml_edit takes the comments above a table with it, but they are the user's.
            kept[index] = change.tag() == ChangeTag::Equal || line.trim_start().starts_with('#');
            place = index + 1;
        }
    }
    let mut edited = added[0].clone();
    for (index, line) in original.iter().enumerate() {
        edited += if kept[index] { line } else { "" };
        if kept[index] && !line.ends_with('\n') && !added[index + 1].is_empty() {
            edited += newline(text);
        }
        edited += &added[index + 1];
    }
    edited
}

fn start(span: Option<std::ops::Range<usize>>) -> usize {
    span.unwrap_or_default().start
}
