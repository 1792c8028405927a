//! What every command has at hand: the home folder and stdout.

use std::io::{self, ErrorKind, IsTerminal, Write};

use anyhow::Result;
use redline_broker::json;
use redline_broker::text::is_hazard;
use redline_ipc::Home;
use redline_server::control::{self, Call};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Terminal {
    pub home: Home,
    pub as_json: bool,
}

impl Terminal {
    /// Prints the broker's answer.
    pub fn show<T: Serialize + DeserializeOwned>(
        &self,
        call: Call,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<()> {
        self.print(&control::call(&self.home, &call)?, describe)
    }

    pub fn print<T: Serialize>(&self, result: &T, describe: impl FnOnce(&T) -> String) -> Result<()> {
        write(if self.as_json { safe_json(&json::to_text(result)) } else { describe(result) }.as_bytes())
    }

    /// As JSON, each of `results` is a line.
    pub fn print_lines<T: Serialize>(&self, results: &[T], describe: impl FnOnce() -> String) -> Result<()> {
        let lines = results.iter().map(|result| safe_json(&json::to_text(result)));
        write(if self.as_json { lines.collect() } else { describe() }.as_bytes())
    }
}

pub fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Return alone gives the `usual` answer. The end of input is a no.
pub fn confirm(question: &str, usual: bool) -> Result<bool> {
    write!(io::stderr(), "{question} {} ", if usual { "[Y/n]" } else { "[y/N]" })?;
    let Some(answer) = io::stdin().lines().next().transpose()? else { return Ok(false) };
    Ok(match answer.trim().to_lowercase().as_str() {
        "" => usual,
        answer => matches!(answer, "y" | "yes"),
    })
}

/// A reader that has seen enough, as `head` does, changes neither the work nor the exit status.
pub fn write(output: &[u8]) -> Result<()> {
    match io::stdout().write_all(output) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

/// JSON escapes only ASCII's controls; a terminal also obeys the others.
fn safe_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        match is_hazard(character) {
            true => {
                safe.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")))
            }
            false => safe.push(character),
        }
    }
    safe + "\n"
}
