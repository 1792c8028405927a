//! An annotation as the window and the pill show it. Both ship with the broker, so these shapes may change.

use serde::{Deserialize, Serialize};

use super::{Author, Picture, PictureId, Source, Status};
use crate::{AnnotationId, ProjectId, Time};

/// An annotation at a glance. Its strings are page text: shortened, but not escaped.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    pub id: AnnotationId,
    pub project_id: ProjectId,
    pub status: Status,
    pub state: RowState,
    /// The state in words.
    pub headline: String,
    pub tone: Tone,
    /// Until the user acts on it or marks it seen.
    pub needs_you: bool,
    pub created_at: Time,
    /// What the element reads, or is called.
    pub label: String,
    /// The nearest component, or else the element's tag.
    pub component: String,
    /// The first few, the weightiest first. Never empty.
    pub changes: Vec<Change>,
    pub is_undo: bool,
    pub source: Option<Source>,
    /// The name of the agent that works on it, or that closed it.
    pub agent: Option<String>,
    /// That agent's latest words, or its open question.
    pub words: Option<String>,
    /// What has gone wrong, or why it was not checked.
    pub reason: Option<String>,
    pub corrections: Vec<Correction>,
    /// What the page has captured, in the order before, asked, after.
    pub pictures: Vec<Picture>,
}

/// What has become of an annotation, the worst news first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum RowState {
    Question,
    Failed,
    Partial,
    /// Resolved with no changed file, and no page has measured it.
    Unchanged,
    /// An agent has dismissed it.
    Refused,
    Stuck,
    /// The page has sent it again, and it stays closed.
    SentAgain,
    /// It came through a link, and the project lacks its source file.
    Misplaced,
    Checking,
    Working,
    /// Its project is paused.
    Held,
    Waiting,
    Unchecked,
    /// The page has measured it. No other state is a success.
    Applied,
    UndoAsked,
    /// By the user, as is the next.
    Resolved,
    Dismissed,
    Superseded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Tone {
    Question,
    Bad,
    Warning,
    Busy,
    Plain,
    Good,
}

/// One thing that an annotation asks for.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    pub topic: Topic,
    /// A style's property.
    pub property: Option<String>,
    pub before: Option<String>,
    pub asked: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Topic {
    Comment,
    Deletion,
    Move,
    Text,
    Style,
    Selection,
}

/// What one click asks for, after an outcome that the user does not want.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Correction {
    AskAgain,
    OnlyThisOne,
    AllOfThem,
    Undo,
}

/// A message, ready to show. An agent's Markdown has been read into blocks, which hold only text.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownMessage {
    pub author: Author,
    pub at: Time,
    pub blocks: Vec<Block>,
    pub attachments: Vec<PictureId>,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Block {
    /// The bullet or the number of a list's item.
    pub marker: Option<String>,
    pub spans: Vec<Span>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Span {
    pub style: SpanStyle,
    pub text: String,
}

/// Named as the HTML elements that show them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum SpanStyle {
    Span,
    Strong,
    Em,
    Code,
}
