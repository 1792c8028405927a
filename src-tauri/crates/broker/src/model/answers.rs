//! What agents, the command line and the popover read. Fields may be added, never changed.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    Element, Evidence, Frame, Kind, Message, MoveIntent, MovePlan, Page, PictureRole, Scope, SourceContext,
    StyleChange, TextChange, TextSource, Undoes,
};
use crate::{AnnotationId, ProjectId, SessionId, Time};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Status {
    Pending,
    Acknowledged,
    Resolved,
    Dismissed,
}

impl Status {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Pending | Self::Acknowledged)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Summary {
    pub id: AnnotationId,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub status: Status,
    pub session_id: SessionId,
    pub created_at: Time,
    /// One line that a simple edit can be applied from.
    pub summary: String,
    #[cfg_attr(test, ts(optional = false))]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_site: Option<String>,
    /// How many elements of the page come from the line in `source`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instances: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_source: Option<TextSource>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimed_by: Option<String>,
    /// Agents have left it undone, and it waits for the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<bool>,
    /// What get_edit_images has of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pictures: Option<Vec<PictureRole>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Source {
    /// Relative to the project's root when the file is there, otherwise as sent.
    pub file_name: String,
    pub line_number: Option<u32>,
    pub column_number: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Details {
    #[serde(flatten)]
    pub summary: Summary,
    pub element: Element,
    pub react_stack: Vec<Frame>,
    pub changes: Vec<StyleChange>,
    #[cfg_attr(test, ts(optional = false))]
    pub text_change: Option<TextChange>,
    #[cfg_attr(test, ts(optional = false))]
    pub move_intent: Option<MoveIntent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_plan: Option<MovePlan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deleted: Option<bool>,
    pub export_markdown: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Page>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment_text: Option<String>,
    /// What was said after the opening comment.
    pub thread: Vec<Message>,
    pub history: Vec<Step>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<AnnotationId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub superseded_by: Option<AnnotationId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes: Option<Undoes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_context: Option<SourceContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_site_context: Option<SourceContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_context: Option<SourceContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    /// When the overlay last sent it again after it was closed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent_again_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra: Option<Map<String, Value>>,
    /// The user has paused its project, so it cannot be claimed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    /// The fields that were cut to fit a tool's answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Step {
    pub status: Status,
    pub at: Time,
    /// `user`, `redline`, or the name of an agent's client.
    pub by: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProjectName {
    pub id: ProjectId,
    pub name: String,
    /// Null for an unlinked project.
    pub root: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct List {
    pub project: ProjectName,
    pub annotations: Vec<Summary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_cursor: Option<String>,
    /// The user has paused the project, so nothing can be claimed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    #[serde(flatten)]
    pub surroundings: Surroundings,
}

/// Where else work waits, and why an answer is empty.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Surroundings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub related: Option<Vec<Related>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Related {
    pub project_id: ProjectId,
    pub root: String,
    pub open: u32,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Watch {
    pub annotations: Vec<Watched>,
    pub cursor: String,
    pub timed_out: bool,
    /// How many more wait, which did not fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more: Option<u32>,
    #[serde(flatten)]
    pub surroundings: Surroundings,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Watched {
    #[serde(flatten)]
    pub summary: Summary,
    /// Empty unless the watch has claimed it.
    #[serde(flatten)]
    #[schemars(with = "Option<Work>")]
    pub work: Map<String, Value>,
}

/// The part of the details that is needed to act.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Work {
    pub changes: Vec<StyleChange>,
    pub text_change: Option<TextChange>,
    pub move_intent: Option<MoveIntent>,
    pub thread: Vec<Message>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deleted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment_text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Page>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<AnnotationId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_context: Option<SourceContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_site_context: Option<SourceContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_context: Option<SourceContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes: Option<Undoes>,
    /// These two only when the element was not found in the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<Element>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub react_stack: Option<Vec<Frame>>,
    /// Only for a selection, which nothing else describes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub export_markdown: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<Vec<String>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Export {
    pub markdown: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_cursor: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    /// True when none failed.
    pub ok: bool,
    pub results: Vec<OutcomeItem>,
    /// What to do about a doubtful verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl Outcome {
    pub(crate) fn of(results: Vec<OutcomeItem>) -> Self {
        Self { ok: results.iter().all(|result| result.error.is_none()), results, hint: None }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OutcomeItem {
    pub id: String,
    /// Null when the id is unknown, or another project's.
    pub status: Option<Status>,
    pub changed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimed_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl OutcomeItem {
    pub(crate) fn failed(id: String, status: Option<Status>, error: String) -> Self {
        Self { id, status, changed: false, claimed_by: None, evidence: None, error: Some(error) }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Corrected {
    /// The annotation that now waits for an agent. For an undo it is a new one.
    pub id: AnnotationId,
    pub changed: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Projects {
    pub projects: Vec<ProjectOverview>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ProjectOverview {
    #[serde(flatten)]
    pub project: ProjectName,
    pub open: u32,
    pub sessions: Vec<SessionOverview>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SessionOverview {
    pub id: SessionId,
    pub origin: String,
    pub last_seen_at: Time,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentOverview {
    pub name: String,
    pub pid: u32,
    /// Null when the agent has no project, or several to choose from.
    pub project_id: Option<ProjectId>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RefusedOrigin {
    pub origin: String,
    pub last_seen_at: Time,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Linked {
    pub project: ProjectName,
    /// How many open annotations moved into it.
    pub moved: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pruned {
    /// Null for all of them.
    pub project: Option<ProjectName>,
    pub deleted: usize,
    pub dry_run: bool,
}
