use std::ffi::OsString;
use std::time::Duration;

use lexopt::Arg::{Long, Short, Value};
use lexopt::{Error, Parser, ValueExt};
use redline_ipc::HOOKS;

use crate::{launch, wait, wrap};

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
      --integer-ids         Give it integer ids in place of the client's string ids

Your agent starts this command for you. `redline config` prints the entry to give it.";

pub enum Command {
    Relay { project: Option<OsString> },
    Wait(wait::Options),
    Wrap(wrap::Options),
    Launch,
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
            Value(word) if word == "wrap" && project.is_none() => return parse_wrap(parser),
            Value(word) if word == launch::SUBCOMMAND => return Ok(Command::Launch),
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Command::Relay { project })
}

fn parse_wait(mut parser: Parser, project: Option<OsString>) -> Result<Command, Error> {
    let seconds = |text: &str| {
        let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        seconds.ok_or("--timeout takes a number of seconds")
    };
    let hook = |name: &str| {
        let known = HOOKS.iter().find(|hook| hook.agent.eq_ignore_ascii_case(name));
        known.copied().ok_or("--hook takes claude-code, codex or cursor")
    };
    let mut options = wait::Options { project, timeout: None, hook: None };
    while let Some(argument) = parser.next()? {
        match argument {
            Long("project") => options.project = Some(parser.value()?),
            Long("timeout") => options.timeout = Some(parser.value()?.parse_with(seconds)?),
            Long("hook") => options.hook = Some(parser.value()?.parse_with(hook)?),
            Short('h') | Long("help") => return Ok(Command::Help),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Command::Wait(options))
}

fn parse_wrap(mut parser: Parser) -> Result<Command, Error> {
    let mut options = wrap::Options::default();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("name") => options.name = Some(parser.value()?.string()?),
            Long("drop-output-schema") => options.drop_output_schema = true,
            Long("integer-ids") => options.integer_ids = true,
            Value(program) => options.command = [program].into_iter().chain(parser.raw_args()?).collect(),
            Short('h') | Long("help") => return Ok(Command::Help),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Command::Wrap(options))
}
