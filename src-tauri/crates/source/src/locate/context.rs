//! The lines around an element, as they are now.

use super::find::{find, find_among};
use super::follow::follow;
use super::sources::{Node, Snapshot, Sources, node_at};
use crate::files::has_markup;
use crate::target::{Place, Target};

const LINES_AROUND: u32 = 3;
const LINES_AROUND_A_GUESS: u32 = 8;
const MAX_LINES: usize = 40;
const MAX_CALL_SITE_LINES: u32 = 16;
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

pub(crate) fn context(sources: &Sources<'_>, target: &Target, snapshot: &Snapshot) -> Option<Context> {
    let known = target.source.as_ref().filter(|_| target.is_source_known);
    let earlier = sources.as_in(snapshot);
    let nodes = match known.map(|place| (place, node_at(&earlier, place, &target.tag))) {
        Some((place, None)) => return line_context(sources, place, snapshot, LINES_AROUND),
        Some((_, Some(node))) => {
            sources.script(node.file()).and_then(|today| Some(vec![follow(&node, &today)?]))
        }
        None => followed(sources, target, snapshot),
    };
    let nodes = nodes.unwrap_or_else(|| find(sources, target).best);
    let Some(node) = nodes.first() else {
        let source = target.source.as_ref().filter(|source| has_markup(&source.file))?;
        let line = source.line.unwrap_or(1);
        let (start_line, text) =
            excerpt(&sources.files.read(&source.file)?, line, line, LINES_AROUND_A_GUESS)?;
        return Some(Context { file: source.file.clone(), start_line, text, located: Located::Unverified });
    };
    let element = node.element();
    let is_at = |line: u32| element.opening_lines().contains(&line);
    let located = match &target.source {
        _ if nodes.len() > 1 => Located::Unverified,
        Some(source) if source.file == node.file() && source.line.is_some_and(is_at) => Located::Exact,
        _ => Located::Adjusted,
    };
    let whole = sources.files.read(node.file())?;
    let (start_line, text) = excerpt(&whole, element.first_line, element.last_line, LINES_AROUND)?;
    Some(Context { file: node.file().to_owned(), start_line, text, located })
}

pub(crate) fn call_site_context(
    sources: &Sources<'_>,
    place: &Place,
    snapshot: &Snapshot,
) -> Option<Context> {
    let earlier = node_at(&sources.as_in(snapshot), place, "");
    let Some(node) = earlier.and_then(|node| follow(&node, &sources.script(&place.file)?)) else {
        let context = line_context(sources, place, snapshot, LINES_AROUND)?;
        return Some(Context { located: Located::Unverified, ..context });
    };
    let first = node.element().first_line;
    let last = node.element().last_line.min(first + MAX_CALL_SITE_LINES);
    let (start_line, text) = excerpt(&sources.files.read(&place.file)?, first, last, LINES_AROUND)?;
    let located = if place.line == Some(first) { Located::Exact } else { Located::Adjusted };
    Some(Context { file: place.file.clone(), start_line, text, located })
}

/// Follows a line to the nearest one that reads the same.
pub(crate) fn line_context(
    sources: &Sources<'_>,
    place: &Place,
    snapshot: &Snapshot,
    around: u32,
) -> Option<Context> {
    let (today, line) = (sources.files.read(&place.file)?, place.line?);
    let earlier = snapshot.get(&place.file).unwrap_or(&today).lines().nth(line.checked_sub(1)? as usize);
    let same = today.lines().zip(1..).filter(|(text, _)| Some(*text) == earlier).map(|(_, number)| number);
    let (line, located) = match same.min_by_key(|number: &u32| number.abs_diff(line)) {
        Some(now) if now == line => (line, Located::Exact),
        Some(now) => (now, Located::Adjusted),
        None => (line, Located::Unverified),
    };
    let (start_line, text) = excerpt(&today, line, line, around)?;
    Some(Context { file: place.file.clone(), start_line, text, located })
}

/// Finds the element as it was, and follows it into today's file.
fn followed(sources: &Sources<'_>, target: &Target, snapshot: &Snapshot) -> Option<Vec<Node>> {
    let files = snapshot.keys().filter(|name| has_markup(name)).cloned().collect();
    let earlier = find_among(&sources.as_in(snapshot), target, files).best;
    if earlier.is_empty() {
        return None;
    }
    // A second one is enough to show that there is doubt.
    earlier.iter().take(2).map(|node| follow(node, &sources.script(node.file())?)).collect()
}

/// The first line's number and the lines. `None` for an empty file.
fn excerpt(whole: &str, first: u32, last: u32, around: u32) -> Option<(u32, String)> {
    let line_count = whole.lines().count() as u32;
    if line_count == 0 {
        return None;
    }
    let start_line = first.min(line_count).saturating_sub(around).max(1);
    let count = (last.saturating_add(around) - start_line) as usize + 1;
    let (mut lines, mut bytes) = (Vec::new(), 0);
    for line in whole.lines().skip(start_line as usize - 1).take(count.min(MAX_LINES)) {
        let line = match line.char_indices().nth(LINE_CHARS) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line.to_owned(),
        };
        bytes += line.len();
        if bytes > MAX_BYTES {
            break;
        }
        lines.push(line);
    }
    Some((start_line, lines.join("\n")))
}
