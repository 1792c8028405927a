//! Finds the files that may hold an element when the page does not name them.

use super::sources::Sources;
use crate::files::{has_markup, stem};
use crate::target::Target;

const MAX_SKIMMED_FILES: usize = 4_000;
const MAX_SKIMMED_BYTES: usize = 24 * 1024 * 1024;
const MAX_FOUND: usize = 12;
const COMPONENTS_SOUGHT: usize = 4;
const CLASSES_SOUGHT: usize = 8;
const WORDS_SOUGHT: usize = 4;

/// The likeliest first.
pub(super) fn search(sources: &Sources<'_>, target: &Target) -> Vec<String> {
    let names =
        target.trail.server_components.iter().chain(target.frames.iter().map(|frame| &frame.component));
    let components: Vec<&str> = names.take(COMPONENTS_SOUGHT).map(String::as_str).collect();
    let clues = clues(target, &components);
    let listing = sources.files.in_project(&target.app_folder);
    let mut names: Vec<&String> = listing.iter().filter(|name| has_markup(name) && !is_test(name)).collect();
    let is_named_after_component = |name: &str| {
        let stem = stem(name).replace(['-', '_'], "");
        components.iter().any(|component| component.eq_ignore_ascii_case(&stem))
    };
    names.sort_by_cached_key(|name| !is_named_after_component(name));

    let weight_of =
        |text: &str| clues.iter().filter(|(clue, _)| text.contains(clue)).map(|(_, weight)| weight).sum();
    let mut found = skim(sources, names.into_iter(), weight_of);
    found.sort_by_key(|(weight, _)| std::cmp::Reverse(*weight));
    found.into_iter().take(MAX_FOUND).map(|(_, name)| name.clone()).collect()
}

/// Those that may use the component of that name, or import a file of that name as something else.
pub(super) fn files_using(sources: &Sources<'_>, app_folder: &str, component: &str) -> Vec<String> {
    let clues = [format!("<{component}"), format!("/{component}.")];
    let listing = sources.files.in_project(app_folder);
    let names = listing.iter().filter(|name| has_markup(name) && !is_test(name));
    let found = skim(sources, names, |text| clues.iter().filter(|clue| text.contains(*clue)).count());
    found.into_iter().map(|(_, name)| name.clone()).collect()
}

/// Each file whose text has some weight, as far as the limits allow.
pub(super) fn skim<'a>(
    sources: &Sources<'_>,
    names: impl Iterator<Item = &'a String>,
    weight_of: impl Fn(&str) -> usize,
) -> Vec<(usize, &'a String)> {
    let (mut found, mut bytes) = (Vec::new(), 0);
    for name in names.take(MAX_SKIMMED_FILES) {
        let Some(text) = sources.files.read(name) else { continue };
        let weight = weight_of(&text);
        if weight > 0 {
            found.push((weight, name));
        }
        bytes += text.len();
        if bytes > MAX_SKIMMED_BYTES {
            break;
        }
    }
    found
}

/// Strings that the right files hold, each with its weight.
fn clues(target: &Target, components: &[&str]) -> Vec<(String, usize)> {
    let mut clues = Vec::new();
    for (depth, component) in components.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        let weight = 12 - 2 * depth;
        clues.extend(["function", "const", "class"].map(|word| (format!("{word} {component}"), weight)));
        clues.push((format!("<{component}"), weight / 2));
    }
    for id in target.id.iter().filter(|id| !id.is_empty()) {
        clues.extend(['"', '\''].map(|quote| (format!("{quote}{id}{quote}"), 8)));
    }
    // A run of plain words survives entities and most line breaks.
    let text = target.original_text.as_ref().unwrap_or(&target.text);
    let runs = text.split(|letter: char| !letter.is_alphanumeric() && letter != ' ');
    let words: Vec<&str> = runs.max_by_key(|run| run.len()).unwrap_or_default().split_whitespace().collect();
    clues.extend(words.chunks(WORDS_SOUGHT).take(2).map(|words| (words.join(" "), 8)));
    let classes = target.classes.iter().filter(|class| class.len() > 2).take(CLASSES_SOUGHT);
    clues.extend(classes.map(|class| (class.clone(), 1)));
    clues
}

pub(super) fn is_test(name: &str) -> bool {
    [".test.", ".spec.", ".stories.", "__tests__/", ".d.ts"].iter().any(|mark| name.contains(mark))
}
