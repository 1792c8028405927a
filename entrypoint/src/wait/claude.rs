//! Notices the end of a Claude Code turn that runs no `Stop` hook: after Esc, or an error of its API.

use std::fs;
use std::sync::mpsc::Receiver;

use serde_json::Value;

use super::{Event, look_again};

/// Returns when the turn ended, in epoch microseconds. `None` if the agent ends first, or keeps no status file.
pub fn await_turn_end(pid: u32, began_us: u64, inbox: &Receiver<Event>) -> Option<u64> {
    let file =
        super::agent::agent_folder("CLAUDE_CONFIG_DIR", ".claude").join(format!("sessions/{pid}.json"));
    while look_again(inbox) {
        // A file that is being written is read again.
        let Ok(session) = serde_json::from_slice::<Value>(&fs::read(&file).ok()?) else { continue };
        let changed_us = session["statusUpdatedAt"].as_u64()?.saturating_mul(1000);
        // `shell` is idle with a command in the background.
        if matches!(session["status"].as_str()?, "idle" | "shell") && changed_us > began_us {
            return Some(changed_us);
        }
    }
    None
}
