//! The lines around an element, as they are now.

use crate::files::Language;
use crate::follow::Follower;
use crate::locate::locate;
use crate::run::Node;
use crate::{Snapshot, Target, Tree};

const LINES_AROUND: u32 = 3;
const LINES_AROUND_A_GUESS: u32 = 8;
const MAX_LINES: usize = 40;
const LINE_CHARS: usize = 400;
const MAX_BYTES: usize = 4_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Context {
    pub file: String,
    pub start_line: u32,
    pub text: String,
    pub located: Located,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Located {
    /// The element is at the overlay's line.
    Exact,
    /// It was found at another line, or in another file.
    Adjusted,
    /// It was not found, or several fit.
    Unverified,
}

impl Tree {
    /// `snapshot` lets it find an element that has changed since the page saw it. It may be empty.
    pub fn context(&self, target: &Target, snapshot: &Snapshot) -> Option<Context> {
        self.begin();
        let mut follower = Follower::new(self);
        let earlier = if snapshot.is_empty() { Vec::new() } else { locate(&Self::of(snapshot), target).best };
        let mut nodes: Vec<Node> =
            earlier.iter().map(|seen| follower.kept(&seen.node)).collect::<Option<_>>().unwrap_or_default();
        if nodes.is_empty() {
            nodes.extend(locate(self, target).best.into_iter().map(|seen| seen.node));
        }
        let Some(node) = nodes.first() else {
            let source = target.source.as_ref().filter(|source| crate::files::has_markup(&source.file))?;
            let line = source.line.unwrap_or(1);
            return self.excerpt(&source.file, line, line, LINES_AROUND_A_GUESS, Located::Unverified);
        };
        let element = node.element();
        let is_at = |line: u32| element.opening_lines().contains(&line);
        let located = match &target.source {
            _ if nodes.iter().any(|other| other != node) => Located::Unverified,
            Some(source) if source.file == node.file() && source.line.is_some_and(is_at) => Located::Exact,
            _ => Located::Adjusted,
        };
        self.excerpt(node.file(), element.first_line, element.last_line, LINES_AROUND, located)
    }

    fn excerpt(&self, file: &str, first: u32, last: u32, around: u32, located: Located) -> Option<Context> {
        let whole = self.read(file)?;
        let start_line = first.min(whole.lines().count() as u32).saturating_sub(around).max(1);
        let count = (last.saturating_add(around) - start_line) as usize + 1;
        let mut bytes = 0;
        let lines = whole.lines().skip(start_line as usize - 1).take(count.min(MAX_LINES)).map(|line| {
            line.char_indices()
                .nth(LINE_CHARS)
                .map_or_else(|| line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
        });
        let lines = lines.take_while(|line| {
            bytes += line.len();
            bytes <= MAX_BYTES
        });
        Some(Context {
            file: file.to_owned(),
            start_line,
            text: lines.collect::<Vec<_>>().join("\n"),
            located,
        })
    }
}
