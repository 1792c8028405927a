//! Connects coding agents to Redline.
//!
//! Paths are passed in, a rerun changes nothing, and files are written by rename.

mod agents;
mod install;

pub use agents::{AGENTS, Agent, Entry};
pub use install::InstallError;
