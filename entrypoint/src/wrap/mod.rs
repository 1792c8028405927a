//! `redline-mcp wrap`: runs another MCP server, repairs its results and records its calls.

mod direct;
mod group;
mod ids;
mod options;
mod recorder;
mod repair;
mod schemas;
mod server;
pub mod shared;
mod stall;
mod supervisor;
mod traffic;

use std::process::ExitCode;

pub use options::Options;

use crate::Failure;

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    if options.is_shared { shared::run(options) } else { direct::run(options) }
}
