//! A change to one of the user's files, which can be shown before it is made.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use similar::TextDiff;

use crate::Machine;

const BOM: &str = "\u{feff}";

#[derive(Debug, thiserror::Error)]
#[error("{}{problem}", path.display())]
pub struct FileError {
    path: PathBuf,
    problem: Problem,
}

impl FileError {
    /// The message, with the path as people write it.
    pub fn abbreviated(&self, machine: &Machine) -> String {
        format!("{}{}", machine.abbreviate(&self.path), self.problem)
    }
}

/// What is wrong with a text. It is printed straight after the file's name.
#[derive(Debug, thiserror::Error)]
#[error("{}: {message}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub(crate) struct Problem {
    line: Option<usize>,
    message: String,
}

impl Problem {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { line: None, message: message.to_string() }
    }

    pub fn at(text: &str, offset: usize, message: impl fmt::Display) -> Self {
        let line = text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
        Self { line: Some(line), ..Self::new(message) }
    }

    pub fn unparsable(text: &str, offset: usize, cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self::at(text, offset, format!("{}. Correct that first", cause.trim_end_matches('.')))
    }

    pub fn within(self, path: &Path) -> FileError {
        FileError { path: path.into(), problem: self }
    }
}

/// `None` stands for no file.
#[derive(Debug)]
pub struct FileChange {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl FileChange {
    pub fn is_empty(&self) -> bool {
        self.before == self.after
    }

    /// The hunks of a unified diff.
    pub fn diff(&self) -> String {
        let [before, after] = [&self.before, &self.after].map(|text| text.as_deref().unwrap_or_default());
        TextDiff::from_lines(before, after).unified_diff().context_radius(2).to_string()
    }

    pub(crate) fn apply(&self, new_mode: u32) -> Result<(), FileError> {
        if self.is_empty() {
            return Ok(());
        }
        // An agent may keep its own live state in the same file.
        if read(&self.path)? != self.before {
            return Err(Problem::new("another program has just changed it. Try again").within(&self.path));
        }
        let written = match &self.after {
            Some(text) => redline_ipc::save(&self.path, text.as_bytes(), new_mode),
            None => redline_ipc::follow_links(&self.path).and_then(fs::remove_file),
        };
        written.map_err(|error| failed(&self.path, "write", &error))
    }
}

pub(crate) fn read(path: &Path) -> Result<Option<String>, FileError> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(Problem::new("it is not UTF-8. Save it as UTF-8 first").within(path))
        }
        Err(error) => Err(failed(path, "read", &error)),
    }
}

fn failed(path: &Path, verb: &str, error: &io::Error) -> FileError {
    Problem::new(format!("cannot {verb} it: {error}. Make it a file that you may {verb}")).within(path)
}

/// The byte order mark, if there is one, and the rest.
pub(crate) fn split_bom(text: &str) -> (&str, &str) {
    text.split_at(if text.starts_with(BOM) { BOM.len() } else { 0 })
}

/// The line ending for new lines in `text`.
pub(crate) fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// `text` with each range replaced. The ranges must not overlap; those that start together keep their order.
pub(crate) fn splice(text: &str, mut edits: Vec<(std::ops::Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut spliced = text.to_owned();
    edits.into_iter().rev().for_each(|(range, new)| spliced.replace_range(range, &new));
    spliced
}
