//! What the pill reads, and what the user does there.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{AgentState, Correction, Locator, PictureData, Row, RowState, ShownMessage};
use crate::{AnnotationId, Time};

/// What has become of one session's annotations. The pill ships with the broker, so this may change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageState {
    pub is_linked: bool,
    pub is_paused: bool,
    pub agent: AgentState,
    pub prompt: &'static str,
    /// What is open, what needs the user, and the latest outcomes.
    pub counts: BTreeMap<RowState, u32>,
    pub needs_you: bool,
    /// When an agent last closed one.
    pub closed_at: Option<Time>,
    /// It changes when the rows do.
    pub revision: String,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageRow {
    pub row: Row,
    /// The latest few.
    pub messages: Vec<ShownMessage>,
    pub locator: Option<Locator>,
    pub path: Option<String>,
    pub is_from_closed_tab: bool,
}

/// What the user does with a row of the pill.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageRequest {
    pub id: AnnotationId,
    pub action: PageAction,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "is", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PageAction {
    Reply {
        message: String,
        attachments: Vec<PictureData>,
    },
    Correct {
        correction: Correction,
    },
    MarkSeen,
    Withdraw,
    /// The page has made the overlay forget a withdrawn edit.
    Forget,
}
