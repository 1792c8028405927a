//! Pictures of an annotation's element, and those that the user attaches.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::AnnotationId;

pub type PictureId = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PictureRole {
    Before,
    Asked,
    After,
    Attachment,
}

impl fmt::Display for PictureRole {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A stored picture, without its bytes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    pub id: PictureId,
    pub role: PictureRole,
    pub shape: Shape,
}

/// In the page's CSS pixels, or for an attachment in its own.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shape {
    pub width: u32,
    pub height: u32,
    /// Where the element is.
    pub focus: Area,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// A picture on its way between programs.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PictureData {
    pub media_type: String,
    pub base64: String,
}

/// What a page has captured.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Capture {
    pub id: AnnotationId,
    pub role: PictureRole,
    /// For `after`, the number of the check that it was taken in.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub check: Option<i64>,
    pub shape: Shape,
    pub data: PictureData,
}

/// What `get_edit_images` gives an agent.
pub struct LabelledPictures {
    pub introduction: String,
    pub pictures: Vec<(String, PictureData)>,
}
