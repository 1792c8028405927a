//! Where an edit is to be made: the element, the use of its component, and its text.

use super::call_site::{call_site, call_sites};
use super::components::definition;
use super::find::find;
use super::sources::{Node, Snapshot, Sources, node_at};
use super::text_place::{TextPlace, text_place};
use crate::files::Language;
use crate::target::{Place, Target};

#[derive(Debug, Default)]
pub struct Places {
    /// `None` unless the element is known to be there.
    pub source: Option<Place>,
    pub call_site: Option<Place>,
    /// Only for a text that is in the lines of neither.
    pub text: Option<TextPlace>,
}

/// With the files in which they were sought, as they are now.
pub(crate) fn places(sources: &Sources<'_>, target: &Target) -> (Places, Snapshot) {
    let mut files: Vec<String> = target.source.iter().map(|source| source.file.clone()).collect();
    let (source, node) = match known_source(sources, target) {
        Some(place) => (Some(place.clone()), node_at(sources, place, &target.tag)),
        None => {
            let mut found = find(sources, target);
            files = found.files;
            let node = found.best.pop().filter(|_| found.best.is_empty());
            (node.as_ref().map(|node| place_of(node, target.source.as_ref())), node)
        }
    };
    let used = node.as_ref().and_then(|node| call_site(sources, target, node));
    let mut chain: Vec<Node> = node.into_iter().collect();
    if let Some(used) = used.clone().filter(|_| !target.sought_texts.is_empty()) {
        chain.extend(call_sites(sources, target, used));
    }
    let text = text_place(sources, target, &chain);
    let call_site = used.as_ref().map(|used| place_of(used, None));
    files.extend(source.iter().chain(&call_site).map(|place| place.file.clone()));
    files.extend(text.iter().map(|text| text.file.clone()));
    let snapshot = files.into_iter().filter_map(|name| Some((name.clone(), sources.files.read(&name)?)));
    (Places { source, call_site, text }, snapshot.collect())
}

/// What a compiler has said, if the file still bears that out.
fn known_source<'a>(sources: &Sources<'_>, target: &'a Target) -> Option<&'a Place> {
    // In a script the overlay's line may be that of compiled code, which can name a like element.
    let is_in_template = |place: &&Place| Language::of(&place.file) == Some(Language::Template);
    if let Some(mark) = target.trail.mark.as_ref().or(target.source.as_ref().filter(is_in_template)) {
        return has_tag_at(sources, mark, &target.tag).then_some(mark);
    }
    // A library's element stands where the project uses the library.
    let used = target.trail.uses.first()?;
    let node = node_at(sources, used, "")?;
    definition(sources, &node).is_none().then_some(used)
}

/// This also finds a tag in a string of HTML, which is not parsed.
fn has_tag_at(sources: &Sources<'_>, place: &Place, tag: &str) -> bool {
    let text = sources.files.read(&place.file).unwrap_or_default();
    let line = place.line.and_then(|line| text.lines().nth((line as usize).checked_sub(1)?));
    line.is_some_and(|line| line.to_lowercase().contains(&format!("<{}", tag.to_lowercase())))
}

/// What the overlay has `sent` stays as it is, if its line is right.
fn place_of(node: &Node, sent: Option<&Place>) -> Place {
    let element = node.element();
    let is_right = |sent: &&Place| sent.file == node.file() && sent.line == Some(element.first_line);
    let found = || Place {
        file: node.file().to_owned(),
        line: Some(element.first_line),
        column: Some(element.column),
    };
    sent.filter(is_right).cloned().unwrap_or_else(found)
}
