//! What a project's agent is doing. `redline status` prints it, so fields may be added, never changed.

use serde::{Deserialize, Serialize};

use super::ProjectName;
use crate::text::count;

/// What the user pastes to an idle agent, and the end of every wake.
pub const APPLY_PROMPT: &str = "Apply my Redline edits: call watch_edits with claim true on the made-refine MCP \
    server, make each change in the source, then call resolve_edit.";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AgentStatus {
    pub project: ProjectName,
    pub open: u32,
    /// How many of those agents have left undone. They wait for the user.
    #[serde(default)]
    pub stuck: u32,
    /// Questions, failures, refusals and stuck work that the user has not seen.
    #[serde(default)]
    pub needs_you: u32,
    pub paused: bool,
    pub state: AgentState,
    /// The name of the agent that `state` is about.
    pub agent: Option<String>,
    /// The newest first.
    pub listeners: Vec<ListenerChoice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum AgentState {
    /// It holds a claim.
    Working,
    /// A hook has woken it, and it has neither taken anything nor stopped.
    Woken,
    /// A wait or a watch is open.
    Listening,
    Idle,
    Absent,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListenerChoice {
    pub id: String,
    pub name: String,
    pub pid: u32,
    pub picked: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pausing {
    pub project: ProjectName,
    pub paused: bool,
    pub changed: bool,
    pub open: u32,
}

impl AgentStatus {
    /// Such as "cursor is listening".
    pub fn describe(&self) -> String {
        let agent = self.agent.as_deref().unwrap_or_default();
        let state = match self.state {
            AgentState::Working => format!("{agent} is working"),
            AgentState::Woken => format!("{agent} was woken"),
            AgentState::Listening => format!("{agent} is listening"),
            AgentState::Idle => format!("{agent} is idle"),
            AgentState::Absent => "no agent".to_owned(),
        };
        let state = match self.stuck {
            _ if self.needs_you > self.stuck => {
                format!("{state}, {} you", count(self.needs_you as usize, "edit needs", "edits need"))
            }
            0 => state,
            1 => format!("{state}, 1 stuck edit needs you"),
            stuck => format!("{state}, {stuck} stuck edits need you"),
        };
        if self.paused { format!("paused, {state}") } else { state }
    }

    /// Whether there is anything to say about it.
    pub fn is_active(&self) -> bool {
        self.project.root.is_some()
            && (self.open + self.needs_you > 0 || self.paused || !self.listeners.is_empty())
    }
}
