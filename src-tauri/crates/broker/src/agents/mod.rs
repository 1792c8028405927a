//! The agents that are connected or listening now, and what each project's agent is doing.

mod listeners;
mod presence;
mod status;

pub(crate) use listeners::{LONGEST_TURN, Listener, Listeners, Listening, Way, at_work};
pub(crate) use presence::NAME_CHARS;
pub use presence::{Agent, AgentConnection, Agents};
pub use status::AgentStatuses;
