//! What the menu-bar app reads. It ships with the broker, so these shapes may change.

use serde::{Deserialize, Serialize};

use super::{Attendance, ProjectName, Source, Status, Verdict};
use crate::{AnnotationId, SessionId, Time};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Shelf {
    Open,
    Resolved,
    Dismissed,
}

/// A project's part of a shelf. It holds only ids; the rows in view are fetched a page at a time.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProjectGroup {
    pub project: ProjectName,
    pub sessions: Vec<SessionGroup>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SessionGroup {
    pub id: SessionId,
    pub page: PageName,
    pub annotations: Vec<AnnotationId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageName {
    pub origin: String,
    pub browser: Option<&'static str>,
}

/// An annotation at a glance. Its strings are page text: shortened, but not escaped.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    pub id: AnnotationId,
    pub status: Status,
    pub created_at: Time,
    /// The nearest component, or else the element's tag.
    pub component: String,
    pub topic: Topic,
    pub change: String,
    pub source: Option<Source>,
    pub claimed_by: Option<String>,
    pub verdict: Option<Verdict>,
    /// The verdict is from a release that read the source and did not measure the page.
    pub is_from_source: bool,
    /// What the agent said when it resolved it.
    pub message: Option<String>,
    /// What an agent asked, until the user answers.
    pub question: Option<String>,
    /// Agents have left it undone, and it wakes no more of them.
    pub is_stuck: bool,
    pub sent_again: bool,
    pub superseded: bool,
    /// It came through a link, and the project lacks its source file.
    pub misplaced: bool,
}

/// The weightiest thing that an annotation asks for.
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

/// The state of the whole chain from page to agent.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    pub open: u32,
    pub last_page: Option<PageName>,
    pub agents: Vec<ConnectedAgent>,
    /// Only the active ones.
    pub projects: Vec<Attendance>,
    pub unlinked: Vec<UnlinkedPage>,
    pub refused: Vec<RefusedPage>,
    pub allowed: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ConnectedAgent {
    pub name: String,
    pub project: Option<String>,
    /// It holds a claim.
    pub working: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnlinkedPage {
    pub origin: String,
    pub because: String,
    pub open: u32,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RefusedPage {
    pub origin: String,
    /// False for a file or a sandboxed frame, which has no origin to allow.
    pub can_allow: bool,
}
