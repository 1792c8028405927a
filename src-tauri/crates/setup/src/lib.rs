//! Connects coding agents and web apps to Redline.
//!
//! A change is planned before it is made, a rerun changes nothing, and files are written by rename.
//! What is not Redline's in a file keeps its bytes.

mod agents;
mod apps;
mod file;
mod handshake;
mod install;
mod machine;
mod syntax;

pub use agents::{
    AGENTS, Agent, Config, ConfigStatus, Entry, Fault, HookFile, Level, Part, Plan, WAKE_WARNING,
};
pub use apps::{
    App, Framework, Install, Survey, Wiring, address, files_with_markup, find_apps, snippet, why_unwired,
};
pub use file::{FileChange, FileError};
pub use handshake::handshake;
pub use install::{CommandLine, InstallError};
pub use machine::Machine;
