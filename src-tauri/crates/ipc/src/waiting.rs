//! What `redline-mcp wait` and the broker say to each other after the greeting.

use serde::{Deserialize, Serialize};

/// A waiter's one line, once its agent has the wake. Without it, the work wakes another.
pub const DELIVERED: &str = "delivered\n";

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum WaitNews {
    Listening,
    /// The sentence for the agent.
    Wake(String),
    /// A newer wait of the same session has begun, or this one only ended a turn.
    Replaced,
    Refused(String),
}
