//! What the source and the running page say about an annotation. It is stored as JSON, so a new field must have a default.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SourceContext {
    pub file_name: String,
    pub start_line: u32,
    pub text: String,
    pub located: Located,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Located {
    Exact,
    Adjusted,
    Unverified,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Evidence {
    pub verdict: Verdict,
    pub files: Vec<String>,
    pub missing: Vec<String>,
    /// Why some of it could not be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// These three are absent from verdicts of releases that read the source, and from an answer that is cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed: Option<Vec<Observed>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also_changed: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors: Option<Vec<String>>,
    /// How many elements looked like it before, and lack the change. Absent if none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alike_unchanged: Option<u32>,
}

impl Evidence {
    pub(crate) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            files: Vec::new(),
            missing: Vec::new(),
            note: None,
            observed: Some(Vec::new()),
            also_changed: Some(0),
            errors: Some(Vec::new()),
            alike_unchanged: None,
        }
    }
}

/// One thing that was asked for, as the page measured it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Observed {
    pub property: String,
    pub asked: String,
    /// Null if no page was connected when the edit arrived.
    pub before: Option<String>,
    pub now: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Verdict {
    Matched,
    Partial,
    NotFound,
    Unknown,
}

impl Verdict {
    /// Something that was asked for is missing.
    pub fn is_doubtful(self) -> bool {
        matches!(self, Self::Partial | Self::NotFound)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What an agent said and did when it resolved an annotation.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Resolution {
    pub message: Option<String>,
    pub evidence: Evidence,
    pub diffs: Vec<FileDiff>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileDiff {
    pub file: String,
    /// In the unified format, without the files' header.
    pub hunks: String,
}
