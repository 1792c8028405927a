//! Starts the installed entrypoint as an agent would.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use redline_ipc::Home;
use serde_json::{Value, json};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);

/// Makes the MCP handshake, and returns the number of tools on offer.
pub fn handshake(home: &Home) -> io::Result<usize> {
    let mut entrypoint = Command::new(home.entrypoint())
        .env("REDLINE_HOME", home.path())
        .env("REDLINE_NO_LAUNCH", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (report, outcome) = mpsc::channel();
    if let Some((input, output)) = entrypoint.stdin.take().zip(entrypoint.stdout.take()) {
        thread::spawn(move || report.send(count_tools(input, output)));
    }
    let tools = outcome.recv_timeout(HANDSHAKE_TIMEOUT);
    let _ = entrypoint.kill();
    entrypoint.wait()?;
    tools
        .map_err(|_| io::Error::other("it gives no answer"))?
        .ok_or_else(|| io::Error::other("it does not speak MCP"))
}

fn count_tools(mut input: ChildStdin, output: ChildStdout) -> Option<usize> {
    let mut answers =
        BufReader::new(output).lines().map_while(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
    let client = json!({ "name": "redline doctor", "version": env!("CARGO_PKG_VERSION") });
    let params = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    writeln!(input, "{}", json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params }))
        .ok()?;
    answers.find(|answer| answer["id"] == 1)?.get("result")?;
    writeln!(input, "{}", json!({ "jsonrpc": "2.0", "method": "notifications/initialized" })).ok()?;
    writeln!(input, "{}", json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/list" })).ok()?;
    Some(answers.find(|answer| answer["id"] == 2)?["result"]["tools"].as_array()?.len())
}
