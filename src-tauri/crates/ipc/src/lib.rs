//! Where Redline's files are, and how a program reaches the running broker.
//!
//! Depends on no other Redline crate and on no runtime, so that the entrypoint stays small.

mod greeting;
mod home;

pub use greeting::{AgentGreeting, ConnectError, Greeting, connect};
pub use home::{Home, HomeError};
