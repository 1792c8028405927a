//! Notices the end of a Codex turn that runs no `Stop` hook: after Esc, or an error of its API.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::mpsc::Receiver;

use serde_json::Value;

use super::{Event, look_again};

#[derive(Debug, PartialEq)]
pub enum TurnEnd {
    Completed,
    Failed,
    Interrupted,
}

/// `None` if the agent ends first, or its transcript cannot be read.
pub fn await_turn_end(transcript: &Path, turn_id: &str, inbox: &Receiver<Event>) -> Option<TurnEnd> {
    let mut transcript = BufReader::new(File::open(transcript).ok()?);
    let mut line = Vec::new();
    loop {
        transcript.read_until(b'\n', &mut line).ok()?;
        if line.ends_with(b"\n") {
            if let Some(end) = end_in(&String::from_utf8_lossy(&line), turn_id) {
                return Some(end);
            }
            line.clear();
        } else if !look_again(inbox) {
            return None;
        }
    }
}

fn end_in(line: &str, turn_id: &str) -> Option<TurnEnd> {
    // Most of a long transcript is about other turns, and need not be parsed.
    if !line.contains(turn_id) {
        return None;
    }
    let event = &serde_json::from_str::<Value>(line).ok()?["payload"];
    if event["turn_id"] != turn_id {
        return None;
    }
    match event["type"].as_str()? {
        "turn_aborted" => Some(TurnEnd::Interrupted),
        "task_complete" if event["error"].is_null() => Some(TurnEnd::Completed),
        "task_complete" => Some(TurnEnd::Failed),
        _ => None,
    }
}
