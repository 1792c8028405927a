//! What `redline-mcp wait` and the broker say to each other.

use serde::{Deserialize, Serialize};

use crate::AgentGreeting;

/// A waiter's one line, once its agent has the wake. Without it, the work wakes another.
pub const DELIVERED: &str = "delivered\n";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WaitGreeting {
    /// Where it runs. `pid` is its agent's, and `client` names its hook.
    pub agent: AgentGreeting,
    /// The wait's own process. Its folder shows where a moved project went, and the agent's may be another.
    pub own_pid: Option<u32>,
    /// The agent's session, if it waits through a hook. For an agent with one session at a time, its process id.
    pub session: Option<String>,
    pub started_us: u64,
    /// Its agent's turn is over, but nothing can start another.
    #[serde(default)]
    pub only_ends_turn: bool,
}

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
