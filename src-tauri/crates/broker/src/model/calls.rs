//! Records of tool calls, native or wrapped, and the figures made from them.

use serde::{Deserialize, Serialize};

use crate::Time;

/// One line of the audit log. It never holds arguments or results.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ToolCall {
    /// When it ended.
    pub time: Time,
    pub server: String,
    pub client: String,
    pub tool: String,
    pub duration_ms: f64,
    pub outcome: CallOutcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum CallOutcome {
    Ok,
    Error,
    Cancelled,
}

/// A stretch of time that ends now.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Period {
    Hour,
    Day,
    Month,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Activity {
    /// Equal parts of the period, oldest first.
    pub bars: Vec<Bar>,
    /// The most called first.
    pub tools: Vec<ToolFigures>,
    /// Newest first.
    pub recent: Vec<ToolCall>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bar {
    pub from: Time,
    pub calls: u32,
    pub errors: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stats {
    pub tools: Vec<ToolFigures>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ToolFigures {
    pub server: String,
    pub tool: String,
    pub calls: u32,
    pub errors: u32,
    pub p50_ms: f64,
    pub p95_ms: f64,
}
