use serde::{Deserialize, Serialize};

/// A wrapped server's call that has just ended. It never holds arguments or results.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CallRecord {
    pub server: String,
    pub client: String,
    pub tool: String,
    pub duration_us: u64,
    pub outcome: Ending,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Ok,
    Error,
    Cancelled,
}
