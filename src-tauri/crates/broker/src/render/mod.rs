//! Turns the model into text for agents and people.

pub(crate) mod blocks;
pub(crate) mod fit;
pub(crate) mod glance;
pub(crate) mod markdown;
pub(crate) mod summary;

/// The most that one tool answer holds: under 28 KB, which every known client takes whole.
pub(crate) const ANSWER_BYTES: usize = 27_500;

/// `file:line:column`, as far as it is known.
pub fn position(file: &str, line: Option<u32>, column: Option<u32>) -> String {
    match (line, column) {
        (Some(line), Some(column)) => format!("{file}:{line}:{column}"),
        (Some(line), None) => format!("{file}:{line}"),
        (None, _) => file.to_owned(),
    }
}
