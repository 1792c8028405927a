//! Where Redline's files are, how it saves one, and how a program reaches or starts the broker.
//!
//! Depends on no other Redline crate and on no runtime, so that the entrypoint stays small.

mod calls;
mod directions;
mod greeting;
mod home;
mod hooks;
pub mod lesson;
mod locks;
mod quit;
mod save;
mod waiting;

pub use calls::{CallRecord, Ending};
pub use directions::{Directions, folder_of};
pub use greeting::{AgentGreeting, ConnectError, Greeting, connect, epoch_us};
pub use home::{Home, HomeError};
pub use hooks::*;
pub use locks::{Holder, is_held, launch_turn};
pub use quit::{forget_quit, has_quit, note_quit};
pub use save::{follow_links, save, save_program};
pub use waiting::{DELIVERED, WaitGreeting, WaitNews};

/// The `reason` with which the entrypoint cancels a call that it has answered in the broker's place.
pub const REFUSED_BY_ENTRYPOINT: &str = "redline-mcp has refused it";
