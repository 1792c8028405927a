//! Where Redline's files are, how it saves one, and how a program reaches or starts the broker.
//!
//! Depends on no other Redline crate and on no runtime, so that the entrypoint stays small.

mod calls;
mod greeting;
mod home;
mod hooks;
mod locks;
mod offline_manifest;
pub mod prompts;
mod quit;
mod save;
pub mod shared;
mod waiting;

pub use calls::{CallRecord, Ending};
pub use greeting::{AgentGreeting, ConnectError, Greeting, WaitGreeting, connect, epoch_us};
pub use home::{Home, HomeError};
pub use hooks::*;
pub use locks::{Holder, is_held, launch_turn};
pub use offline_manifest::{OfflineManifest, folder_of};
pub use quit::{forget_quit, has_quit, note_quit};
pub use save::{follow_links, save, save_program};
pub use waiting::{DELIVERED, WaitNews};

/// The `reason` with which the entrypoint cancels a call that it has answered in the broker's place.
pub const REFUSED_BY_ENTRYPOINT: &str = "redline-mcp has refused it";
/// The longest line that an agent may send. Parsed, a line takes several times its size.
pub const MAX_REQUEST_MIB: usize = 1;
/// All that an agent hears from a broker that has no file handles to spare for it.
pub const TOO_MANY_AGENTS: &str =
    "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/redline/too_many_agents\"}\n";
