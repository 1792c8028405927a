//! What the broker asks of a page, and the page's answers. Its script ships with the broker, so these may change.

use serde::{Deserialize, Serialize};

use super::{Locator, Page, PageState, Pin, TextChange, Trail, VisualDelta};
use crate::AnnotationId;

/// The names of what is asked for besides styles, in [`Reading::property`] and in evidence.
pub const TEXT: &str = "text";
pub const PLACE: &str = "place";
pub const PRESENCE: &str = "presence";

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PageMessage {
    State(PageState),
    Task(Task),
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "task", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Task {
    Pin {
        edit: Box<Edit>,
        wants_pictures: bool,
    },
    Check {
        checks: Vec<Check>,
        /// The edits of this page's session that are still open, whose previews must stay.
        open: Vec<AnnotationId>,
        wants_pictures: bool,
    },
}

/// The part of an annotation that a page needs.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    pub id: AnnotationId,
    pub tag: String,
    pub selector: String,
    pub classes: Vec<String>,
    /// Cut with `...` when long. After a text edit it is the new text.
    pub text_preview: String,
    pub page: Option<Page>,
    /// Each property with its value.
    pub styles: Vec<(String, String)>,
    pub text: Option<TextChange>,
    pub destination: Option<Destination>,
    pub deleted: bool,
    pub restored: bool,
}

/// Where an element was moved to. The selectors were made while it stood there.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Destination {
    pub parent: String,
    pub previous: Option<String>,
    pub next: Option<String>,
    /// For an element that keeps its neighbours, and was dragged by this much.
    pub shift: Option<VisualDelta>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Check {
    #[cfg_attr(test, ts(type = "number"))]
    pub number: i64,
    pub edit: Edit,
    pub pin: Option<Pin>,
    /// `None` if no source file was saved since the edit arrived.
    pub saved_ms_ago: Option<f64>,
    /// No agent waits for it, or another page has tried.
    pub is_late: bool,
    pub awaits_merge: bool,
    /// Elements with edits of their own, which do not count as changed by this one.
    pub others: Vec<Locator>,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PinAnswer {
    pub id: AnnotationId,
    /// `None` if the page does not have the element.
    pub pin: Option<Pin>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Trail>", optional))]
    pub trail: Trail,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckAnswer {
    pub page_id: String,
    #[cfg_attr(test, ts(type = "number"))]
    pub number: i64,
    pub finding: Finding,
    /// Those that the page did not have when the edit arrived.
    pub errors: Vec<String>,
    /// The overlay had kept the edit, and the page has made it forget that.
    #[serde(default)]
    pub is_forgotten: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "is", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Finding {
    Measured {
        readings: Vec<Reading>,
        also_changed: u32,
        #[serde(default)]
        alike_unchanged: u32,
    },
    Lost,
    Broken,
    Unable {
        obstacle: Obstacle,
    },
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    pub property: String,
    pub asked: String,
    pub now: String,
    pub is_met: bool,
}

/// Why a page could not measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Obstacle {
    NotShown,
    Ambiguous,
    ServerDown,
    NotUpdated,
    NotLoaded,
}
