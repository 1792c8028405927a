//! `redline-mcp`, the command that a coding agent starts.
//!
//! The tools live in the broker, so an old entrypoint works with a new Redline. Stdout carries MCP only.

mod relay;

use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use lexopt::Arg::{Long, Short};
use redline_ipc::{AgentGreeting, Greeting, Home};

const HELP: &str = "\
Connects a coding agent to Redline: an MCP server on stdin and stdout.

Usage: redline-mcp [--project PATH]

Options:
      --project PATH  The project to serve. By default it is the agent's own folder.
  -h, --help          Print help
  -V, --version       Print version

Your agent starts this command for you. `redline config` prints the entry to give it.";

enum Command {
    Relay { project: Option<OsString> },
    Help,
    Version,
}

fn main() -> ExitCode {
    match parse_arguments() {
        Ok(Command::Help) => println!("{HELP}"),
        Ok(Command::Version) => println!("redline-mcp {}", env!("CARGO_PKG_VERSION")),
        Ok(Command::Relay { project }) => {
            if let Err(error) = serve(project) {
                eprintln!("redline-mcp: {error}");
                return ExitCode::FAILURE;
            }
        }
        Err(error) => {
            eprintln!("redline-mcp: {error}; see `redline-mcp --help`");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn parse_arguments() -> Result<Command, lexopt::Error> {
    let mut parser = lexopt::Parser::from_env();
    let mut project = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("project") => project = Some(parser.value()?),
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Command::Relay { project })
}

fn serve(project: Option<OsString>) -> Result<(), Box<dyn Error>> {
    let broker = redline_ipc::connect(&Home::from_env()?, &greeting(project))?;
    Ok(relay::run(broker)?)
}

fn greeting(project: Option<OsString>) -> Greeting {
    let text = |value: Option<OsString>| value.map(|value| value.to_string_lossy().into_owned());
    let pid = std::process::id();
    // Process ids are reused; the start time tells two holders apart.
    let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Greeting::Agent(AgentGreeting {
        agent_id: format!("{pid}-{:x}", started.as_micros()),
        pid,
        project_flag: text(project),
        claude_project_dir: text(std::env::var_os("CLAUDE_PROJECT_DIR")),
        workspace_folder_paths: text(std::env::var_os("WORKSPACE_FOLDER_PATHS")),
        working_directory: text(std::env::current_dir().ok().map(Into::into)),
    })
}
