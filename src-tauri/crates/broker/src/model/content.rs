//! What the user sent. It is stored as JSON, so a new field must have a default.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{FileDiff, Located, Location, MoveIntent, MovePlan, Page, PictureId, Trail};
use crate::text::{count, quote};
use crate::{AnnotationId, Time};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Content {
    pub element: Element,
    pub source: Option<Location>,
    /// The root of the project that `source` lies in, if that is not the page's.
    pub source_project: Option<String>,
    pub call_site: Option<Location>,
    pub scope: Option<Scope>,
    pub trail: Trail,
    /// Set once `source` is known to be the element's place: whether the overlay had that right.
    pub located: Option<Located>,
    pub text_source: Option<TextSource>,
    pub react_stack: Vec<Frame>,
    pub changes: Vec<StyleChange>,
    pub text_change: Option<TextChange>,
    pub move_intent: Option<MoveIntent>,
    pub move_plan: Option<MovePlan>,
    pub deleted: bool,
    /// It undoes a deletion.
    pub restored: bool,
    pub undoes: Option<Undoes>,
    /// The user wants the same change in the elements that look like this one.
    pub covers_look_alikes: bool,
    pub comment_text: Option<String>,
    pub replies: Vec<Message>,
    pub page: Option<Page>,
    /// As in [`ReportedPage`](super::ReportedPage).
    pub query_hash: String,
    pub markdown: Option<String>,
    /// What the code gave the element, by property, as the page measured it on arrival.
    pub before: BTreeMap<String, String>,
    /// What the page calls the element.
    pub label: Option<String>,
    /// Where a move should end, by what its neighbours read.
    pub asked_place: Option<String>,
    /// By property, the Tailwind class that has the asked value in this project.
    pub classes: BTreeMap<String, String>,
    /// An object. It stays text until it is shown, because parsed it can take over a hundred times its size.
    pub extra: Option<Box<RawValue>>,
}

impl Content {
    pub fn kind(&self) -> Kind {
        if self.comment_text.is_some() { Kind::Comment } else { Kind::Edit }
    }

    pub fn styles(&self) -> impl Iterator<Item = &StyleChange> {
        self.changes.iter().filter(|change| change.asks_for_something())
    }

    /// False for a bare selection, whose meaning is only in the overlay's Markdown.
    pub fn asks_for_something(&self) -> bool {
        self.styles().next().is_some()
            || self.text_change.is_some()
            || self.move_intent.is_some()
            || self.deleted
            || self.restored
            || self.comment_text.is_some()
    }

    /// How many elements the overlay's Markdown describes; each opens with `@<Name>`.
    pub fn elements_in_markdown(&self) -> usize {
        self.markdown
            .iter()
            .flat_map(|markdown| markdown.lines())
            .filter(|line| line.starts_with("@<"))
            .count()
    }

    /// Every source path in it, the element's own first.
    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.places_mut().map(|(file, ..)| file)
    }

    /// Each of those with its line and its column.
    pub fn places_mut(&mut self) -> impl Iterator<Item = (&mut String, &mut Option<u32>, &mut Option<u32>)> {
        let anchors = (self.move_intent.iter_mut().flat_map(MoveIntent::anchors_mut))
            .chain(self.move_plan.iter_mut().flat_map(MovePlan::anchors_mut));
        let frames = self.react_stack.iter_mut();
        (self.source.iter_mut().chain(&mut self.call_site))
            .chain(anchors.filter_map(|anchor| anchor.source.as_mut()))
            .chain(self.trail.places_mut())
            .map(|Location { file, line, column }| (file, line, column))
            .chain(frames.filter_map(|Frame { file, line, column, .. }| Some((file.as_mut()?, line, column))))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Kind {
    Edit,
    Comment,
}

/// Whether the user changed one use of a component, or the shared component itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Scope {
    Instance,
    Component,
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Element {
    pub tag_name: String,
    pub id: Option<String>,
    pub class_list: Vec<String>,
    pub dom_selector: String,
    pub target_html: String,
    pub text_preview: String,
}

/// Where an element's text is written, if that is neither at the element nor at its call site.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct TextSource {
    pub file_name: String,
    pub line_number: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

impl fmt::Display for TextSource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = self.key.as_ref().map(|key| format!(" ({key})")).unwrap_or_default();
        write!(formatter, "{}:{}{key}", self.file_name, self.line_number)
    }
}

/// A component around the element. Its location is where it is used, not where it is defined.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Frame {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct StyleChange {
    pub css_property: String,
    pub css_value: String,
    pub tailwind_class: String,
    /// The project's own name for the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

impl StyleChange {
    /// A fill also sends `background` with no value.
    pub fn asks_for_something(&self) -> bool {
        !self.css_value.trim().is_empty()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextChange {
    pub original_text: String,
    pub new_text: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Message {
    pub author: Author,
    pub text: String,
    pub at: Time,
    /// An agent's message that waits for no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_note: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<PictureId>>,
}

impl Message {
    pub fn new(author: Author, text: &str, at: Time) -> Self {
        Self { author, text: text.to_owned(), at, is_note: None, attachments: None }
    }

    /// For an agent, which is told where its pictures are.
    pub(crate) fn quoted(&self) -> String {
        let text = quote(&self.text, usize::MAX);
        match &self.attachments {
            Some(ids) => {
                format!("{text} with {} (see get_edit_images)", count(ids.len(), "picture", "pictures"))
            }
            None => text,
        }
    }
}

/// The annotation that an undo takes back.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Undoes {
    pub id: AnnotationId,
    /// All that changed between its arrival and its resolution, which may hold other edits' work.
    pub diffs: Vec<FileDiff>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Author {
    User,
    Agent,
}
