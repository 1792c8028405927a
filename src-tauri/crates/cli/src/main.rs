//! `redline`, the command line.
//!
//! It reaches state only through the running broker. Results go to stdout, diagnostics to stderr.

mod arguments;
mod commands;
mod display;
mod serve;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use redline_broker::text;

fn main() -> ExitCode {
    match commands::run(arguments::Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as `head` does.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            error.to_string().lines().for_each(|line| eprintln!("redline: {}", text::escape(line)));
            ExitCode::FAILURE
        }
    }
}
