use std::ffi::OsString;

use lexopt::Arg::{Long, Short, Value};
use lexopt::{Error, Parser, ValueExt};

use crate::{launch, wrap};

pub const HELP: &str = "\
Connects a coding agent to Redline: an MCP server on stdin and stdout.

Usage: redline-mcp [--project PATH]
       redline-mcp wrap [OPTIONS] [-- COMMAND...]

Options:
      --project PATH  The project to serve. By default it is the agent's own folder.
  -h, --help          Print help
  -V, --version       Print version

`wrap` runs another MCP server, by default `xcrun mcpbridge`, and adds structuredContent
to the results that lack it. Its options:
      --name NAME           What `redline stats` and `redline audit` call the server
      --drop-output-schema  Take outputSchema out of its tool lists
      --integer-ids         Give it integer ids in place of the client's string ids

Your agent starts this command for you. `redline config` prints the entry to give it.";

pub enum Command {
    Relay { project: Option<OsString> },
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
            Value(word) if word == "wrap" && project.is_none() => return parse_wrap(parser),
            Value(word) if word == launch::SUBCOMMAND => return Ok(Command::Launch),
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Command::Relay { project })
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
