//! Wakes a Codex thread, unless the user has left it.
//!
//! Codex keeps a thread and its hooks running for a minute after `/quit` or `/clear`, and no hook tells of either.

use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};
use waitpid_any::WaitHandle;

use super::{Delivery, Event};
use crate::Failure;

const DAEMON_SOCKET: &str = "app-server-control/app-server-control.sock";
/// It has a file for each loaded thread, made when the thread is loaded.
const THREAD_LOCKS: &str = "thread-writer-locks";
/// A little more than Codex takes to unload a thread that was left, which ends the thread's hooks.
const UNLOAD_DELAY: Duration = Duration::from_secs(70);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);
const QUEUE_TIMEOUT: Duration = Duration::from_secs(20);

/// Sends an event at the end of each of the thread's turns, and when the daemon unloads it.
pub fn follow_in_daemon(thread_id: &str, events: &Sender<Event>) -> Result<(), Failure> {
    let mut daemon = Daemon::connect(thread_id)?;
    if daemon.read_status()? == Status::Unloaded {
        return Err("this thread is not in Codex's daemon, so nothing tells whether it is still open".into());
    }
    daemon.socket.get_ref().set_read_timeout(None)?;
    let events = events.clone();
    thread::spawn(move || {
        while daemon.await_turn_end().is_ok() {
            let _ = events.send(Event::TurnEnded);
        }
        let _ = events.send(Event::AgentEnded);
    });
    Ok(())
}

/// Unlike `codex queue`, this also wakes a thread after Esc, and leaves no message to run later unseen.
pub fn wake_in_daemon(thread_id: &str, sentence: &str) -> Result<Delivery, Failure> {
    let mut daemon = Daemon::connect(thread_id)?;
    match daemon.read_status()? {
        Status::Unloaded => return Ok(Delivery::Abandoned),
        Status::Active => return Ok(Delivery::AfterTurn),
        Status::Idle => {}
    }
    if !daemon.has_viewer()? {
        return Ok(Delivery::Abandoned);
    }
    daemon.call("turn/start", json!({ "input": [{ "type": "text", "text": sentence }] }))?;
    Ok(Delivery::Done)
}

/// For a Codex with no daemon, whose process ends when the user quits.
pub fn wake_by_queue(program: &Path, thread_id: &str, sentence: &str) -> Result<Delivery, Failure> {
    if let Some(delay) = time_until_unloaded(thread_id) {
        return Ok(Delivery::After(delay));
    }
    queue(program, thread_id, sentence).map_err(|error| format!("`codex queue` failed ({error})"))?;
    Ok(Delivery::Done)
}

/// A newer thread may have come from `/clear`. This one is still open only if it outlives the delay.
fn time_until_unloaded(thread_id: &str) -> Option<Duration> {
    let locks = codex_home().join(THREAD_LOCKS);
    let loaded_at = |lock: PathBuf| fs::metadata(lock).ok()?.modified().ok();
    let own = loaded_at(locks.join(format!("{thread_id}.lock")))?;
    let newest = fs::read_dir(locks).ok()?.filter_map(|lock| loaded_at(lock.ok()?.path())).max()?;
    if newest <= own {
        return None;
    }
    UNLOAD_DELAY.checked_sub(newest.elapsed().unwrap_or_default())
}

fn queue(program: &Path, thread_id: &str, sentence: &str) -> Result<(), Failure> {
    let mut command = Command::new(program);
    command.args(["queue", "--thread", thread_id, "--message", sentence]);
    // A hook's stdout must be empty or JSON.
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn()?;
    let ended =
        WaitHandle::open(child.id() as i32).and_then(|mut process| process.wait_timeout(QUEUE_TIMEOUT));
    if matches!(ended, Ok(None)) {
        child.kill()?;
    }
    let status = child.wait()?;
    if status.success() { Ok(()) } else { Err(status.to_string().into()) }
}

fn codex_home() -> PathBuf {
    super::agent::agent_folder("CODEX_HOME", ".codex")
}

#[derive(PartialEq)]
enum Status {
    Unloaded,
    Active,
    Idle,
}

impl Status {
    fn parse(status: &Value) -> Self {
        match status["type"].as_str() {
            Some("idle" | "systemError") => Self::Idle,
            Some("active") => Self::Active,
            _ => Self::Unloaded,
        }
    }
}

/// A connection to Codex's daemon about one thread: JSON-RPC over a WebSocket.
struct Daemon {
    socket: WebSocket<UnixStream>,
    thread_id: String,
    last_id: u64,
    /// The thread's changes of status that have come and are not dealt with, the oldest first.
    changes: Vec<Status>,
}

impl Daemon {
    fn connect(thread_id: &str) -> Result<Self, Failure> {
        // The link's own path may be too long for a socket.
        let stream = fs::canonicalize(codex_home().join(DAEMON_SOCKET)).and_then(UnixStream::connect);
        let stream = stream.map_err(|error| format!("cannot reach Codex's daemon ({error})"))?;
        stream.set_read_timeout(Some(ANSWER_TIMEOUT))?;
        let (socket, _) = tungstenite::client("ws://localhost/", stream)?;
        let mut daemon = Self { socket, thread_id: thread_id.to_owned(), last_id: 0, changes: Vec::new() };
        let client = json!({ "name": "redline", "version": env!("CARGO_PKG_VERSION") });
        daemon.request(
            "initialize",
            json!({ "clientInfo": client, "capabilities": { "experimentalApi": true } }),
        )?;
        daemon.socket.send(Message::text(json!({ "method": "initialized" }).to_string()))?;
        Ok(daemon)
    }

    fn read_status(&mut self) -> Result<Status, Failure> {
        Ok(Status::parse(&self.call("thread/read", json!({}))?["thread"]["status"]))
    }

    /// No request asks this. But a resume with a setting reloads an idle thread exactly when no client shows it,
    /// which changes its status. With this setting, the reloaded thread is unloaded when this connection closes.
    fn has_viewer(&mut self) -> Result<bool, Failure> {
        self.changes.clear();
        self.call(
            "thread/resume",
            json!({ "excludeTurns": true, "config": { "thread_unload_delay_secs": 0 } }),
        )?;
        Ok(self.changes.iter().all(|status| *status == Status::Active))
    }

    /// It fails once the thread is unloaded.
    fn await_turn_end(&mut self) -> Result<(), Failure> {
        loop {
            while self.changes.is_empty() {
                self.receive()?;
            }
            match self.changes.remove(0) {
                Status::Unloaded => return Err("the thread is unloaded".into()),
                Status::Active => {}
                Status::Idle => return Ok(()),
            }
        }
    }

    fn call(&mut self, method: &str, mut params: Value) -> Result<Value, Failure> {
        params["threadId"] = json!(self.thread_id);
        self.request(method, params)
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        self.last_id += 1;
        let request = json!({ "id": self.last_id, "method": method, "params": params });
        self.socket.send(Message::text(request.to_string()))?;
        loop {
            let mut message = self.receive()?;
            // The daemon's own requests have ids too.
            if message["id"] != self.last_id || message["method"].is_string() {
                continue;
            }
            return match message.get("error") {
                Some(error) => Err(format!("Codex refused {method} ({})", error["message"]).into()),
                None => Ok(message["result"].take()),
            };
        }
    }

    fn receive(&mut self) -> Result<Value, Failure> {
        let message: Value = serde_json::from_slice(&self.socket.read()?.into_data()).unwrap_or_default();
        if message["method"] == "thread/status/changed" && message["params"]["threadId"] == *self.thread_id {
            self.changes.push(Status::parse(&message["params"]["status"]));
        }
        Ok(message)
    }
}
