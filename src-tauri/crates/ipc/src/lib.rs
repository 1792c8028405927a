//! Where Redline's files are, how it saves one, and how a program reaches the running broker.
//!
//! Depends on no other Redline crate and on no runtime, so that the entrypoint stays small.

mod greeting;
mod home;
mod save;

pub use greeting::{AgentGreeting, ConnectError, Greeting, connect};
pub use home::{Home, HomeError};
pub use save::{follow_links, save, save_program};
