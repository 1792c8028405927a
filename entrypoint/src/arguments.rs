use std::ffi::OsString;
use std::time::Duration;

use lexopt::Arg::{Long, Short, Value};
use lexopt::{Error, Parser, ValueExt};
use redline_ipc::HOOKS;

use crate::wrap::{self, shared};
use crate::{launch, wait};

pub const HELP: &str = "\
Connects a coding agent to Redline: an MCP server on stdin and stdout.

Usage: redline-mcp [--project PATH]
       redline-mcp wait [--project PATH] [--timeout SECONDS] [--hook AGENT]
       redline-mcp wrap [OPTIONS] [-- COMMAND...]

Options:
      --project PATH  The project to serve. By default it is the agent's own folder.
  -h, --help          Print help
  -V, --version       Print version

`wait` blocks until the project has new work, prints one sentence and exits 0. Its options:
      --timeout SECONDS  Print nothing and exit 1 after this long
      --hook AGENT       Speak the hook protocol of claude-code, codex or cursor;
                         `redline setup --wake` installs that

`wrap` runs another MCP server, by default `xcrun mcpbridge`, and adds structuredContent
to the results that lack it. Its options:
      --name NAME           What `redline stats` and `redline audit` call the server
      --drop-output-schema  Take outputSchema out of its tool lists
      --repair-schemas      Declare as strings the choices that Xcode 26.5 declares as objects
      --integer-ids         Give it integer ids in place of the client's string ids
      --shared              Use one server for all clients of this command, so that Xcode
                            asks for approval once
      --linger SECONDS      How long a shared server stays after its last client [default: 1800]

Your agent starts this command for you. `redline config` prints the entry to give it.";

pub enum Command {
    Relay { project: Option<OsString> },
    Wait(wait::Options),
    Wrap(wrap::Options),
    Launch,
    LaunchHost(Vec<OsString>),
    Host(wrap::Options),
    Help,
    Version,
}

pub fn parse() -> Result<Command, Error> {
    let mut parser = Parser::from_env();
    let mut project = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("project") => project = Some(parser.value()?),
            Value(word) if word == "wait" => return parse_wait(parser, project),
            Value(word) if word == "wrap" && project.is_none() => return parse_wrap(parser, Command::Wrap),
            Value(word) if word == shared::HOST_SUBCOMMAND => return parse_wrap(parser, Command::Host),
            Value(word) if word == shared::LAUNCH_SUBCOMMAND => {
                return Ok(Command::LaunchHost(parser.raw_args()?.collect()));
            }
            Value(word) if word == launch::SUBCOMMAND => return Ok(Command::Launch),
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Command::Relay { project })
}

fn parse_wait(mut parser: Parser, project: Option<OsString>) -> Result<Command, Error> {
    let hook = |name: &str| {
        let known = HOOKS.iter().find(|hook| hook.agent.eq_ignore_ascii_case(name));
        known.copied().ok_or("--hook takes claude-code, codex or cursor")
    };
    let mut options = wait::Options { project, timeout: None, hook: None };
    while let Some(argument) = parser.next()? {
        match argument {
            Long("project") => options.project = Some(parser.value()?),
            Long("timeout") => options.timeout = Some(seconds("--timeout", &mut parser)?),
            Long("hook") => options.hook = Some(parser.value()?.parse_with(hook)?),
            Short('h') | Long("help") => return Ok(Command::Help),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Command::Wait(options))
}

fn parse_wrap(mut parser: Parser, command: fn(wrap::Options) -> Command) -> Result<Command, Error> {
    let mut options = wrap::Options::default();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("name") => options.name = Some(parser.value()?.string()?),
            Long("drop-output-schema") => options.drop_output_schema = true,
            Long("repair-schemas") => options.repair_schemas = true,
            Long("shared") => options.is_shared = true,
            Long("linger") => options.linger = Some(seconds("--linger", &mut parser)?),
            Long("integer-ids") => options.integer_ids = true,
            Value(program) => options.command = [program].into_iter().chain(parser.raw_args()?).collect(),
            Short('h') | Long("help") => return Ok(Command::Help),
            _ => return Err(argument.unexpected()),
        }
    }
    if options.linger.is_some() && !options.is_shared {
        return Err("--linger needs --shared".into());
    }
    options.default_to_xcode();
    Ok(command(options))
}

fn seconds(option: &str, parser: &mut Parser) -> Result<Duration, Error> {
    parser.value()?.parse_with(|text| {
        let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        seconds.ok_or(format!("{option} takes a number of seconds"))
    })
}
