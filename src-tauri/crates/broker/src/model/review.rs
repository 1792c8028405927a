//! What the menu-bar app reads. It ships with the broker, so these shapes may change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{AgentStatus, ProjectName, Resolution, ShownMessage};
use crate::{AnnotationId, SessionId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum StatusFilter {
    Open,
    Resolved,
    Dismissed,
}

/// One of the window's lists. It holds only ids; the rows in view are fetched a page at a time.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outline {
    /// Only in the list of open ones, whose groups leave these out.
    pub needs_you: Vec<NeedsYou>,
    pub groups: Vec<ProjectGroup>,
    /// For a search, how many it finds in each list.
    pub matches: BTreeMap<StatusFilter, u32>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NeedsYou {
    pub id: AnnotationId,
    pub project: ProjectName,
    pub is_open: bool,
}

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

/// What the window shows of one annotation, beyond its row and its details.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Background {
    pub resolution: Option<Resolution>,
    /// The latest ones, from the opening comment on.
    pub messages: Vec<ShownMessage>,
    /// What the code gave the element, by property.
    pub before: BTreeMap<String, String>,
    pub selection: Vec<Selected>,
}

/// An element of a multi-selection.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Selected {
    pub component: String,
    pub text: String,
}

/// The state of the whole chain from page to agent.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    /// Those that are open, or that need the user.
    pub unfinished: u32,
    pub needs_you: u32,
    pub last_page: Option<PageName>,
    pub agents: Vec<ConnectedAgent>,
    /// Only the active ones.
    pub projects: Vec<AgentStatus>,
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
