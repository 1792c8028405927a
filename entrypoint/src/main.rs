//! `redline-mcp`, the command that a coding agent starts.
//!
//! The tools live in the broker, so an old entrypoint works with a new Redline. Stdout carries MCP only.

mod arguments;
mod client_lines;
mod json;
mod launch;
mod lines;
mod lock;
mod message;
mod outline;
mod relay;
mod stdio;
mod wait;
mod wrap;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use arguments::Command;

type Failure = Box<dyn Error>;

fn main() -> ExitCode {
    let command = match arguments::parse() {
        Ok(command) => command,
        Err(error) => {
            warn(format!("{error}; see `redline-mcp --help`"));
            // Status 2 would wake Claude Code, again after each turn.
            let is_hook = std::env::args_os().any(|word| word.as_encoded_bytes().starts_with(b"--hook"));
            return ExitCode::from(if is_hook { 1 } else { 2 });
        }
    };
    run(command).unwrap_or_else(|error| {
        warn(error);
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Help => writeln!(io::stdout(), "{}", arguments::HELP)?,
        Command::Version => writeln!(io::stdout(), "redline-mcp {}", env!("CARGO_PKG_VERSION"))?,
        Command::Relay { project } => relay::run(project)?,
        Command::Wrap(options) => return wrap::run(&options),
        Command::LaunchHost(arguments) => return wrap::shared::launch_host(arguments),
        Command::Host(options) => return wrap::shared::run_host(options),
        Command::Wait(options) => return wait::run(options),
        Command::Launch => return launch::run(),
    }
    Ok(ExitCode::SUCCESS)
}

/// Unlike `eprintln!`, it does not panic when the agent has closed stderr.
fn warn(text: impl Display) {
    let _ = io::stderr().write_all(format!("redline-mcp: {text}\n").as_bytes());
}
