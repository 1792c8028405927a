//! What the in-page indicator reports and reads.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AgentState, Status, Verdict};
use crate::{AnnotationId, Time};

/// The page as the user saw it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page {
    pub path: String,
    pub viewport: Viewport,
    pub color_scheme: ColorScheme,
}

impl fmt::Display for Page {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at {}x{}, ", self.path, self.viewport.width, self.viewport.height)?;
        self.color_scheme.serialize(formatter)
    }
}

/// What a tab last said about itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReportedPage {
    #[serde(flatten)]
    pub page: Page,
    /// Stands for the query and the fragment, which may hold a secret. Empty if there are none.
    #[serde(default)]
    pub query_hash: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ColorScheme {
    Light,
    Dark,
}

/// What has become of one session's annotations. The indicator ships with the broker, so this may change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageState {
    pub is_linked: bool,
    pub is_paused: bool,
    pub agent: AgentState,
    pub prompt: &'static str,
    pub waiting: u32,
    pub working: u32,
    pub stuck: u32,
    pub questions: Vec<Question>,
    /// What agents closed last, newest first.
    pub closed: Vec<Closed>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    pub id: AnnotationId,
    pub about: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Closed {
    pub about: String,
    pub status: Status,
    pub verdict: Option<Verdict>,
    pub is_checking: bool,
    pub at: Time,
}
