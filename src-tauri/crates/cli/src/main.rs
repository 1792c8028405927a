//! `redline`, the command line.
//!
//! It changes the store only through the running broker. Results go to stdout, diagnostics to stderr.

mod activity;
mod arguments;
mod commands;
mod display;
mod doctor;
mod init;
mod serve;
mod setup;
mod status;
mod style;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use redline_broker::text;

fn main() -> ExitCode {
    let Err(error) = commands::run(arguments::Arguments::parse()) else { return ExitCode::SUCCESS };
    for line in error.to_string().lines() {
        let _ = writeln!(io::stderr(), "redline: {}", text::escape(line));
    }
    ExitCode::FAILURE
}
