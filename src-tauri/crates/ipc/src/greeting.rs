use std::io::{self, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Home;

/// The first line on every socket connection. It says what the rest will be, and gets no answer.
///
/// An installed entrypoint may be older than the broker, so fields may be added but must be optional.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "camelCase")]
pub enum Greeting {
    /// MCP follows.
    Agent(AgentGreeting),
    /// One control call follows.
    Control,
}

/// What an entrypoint knows about its agent. These are bare facts: the broker weighs them.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentGreeting {
    /// Unique to one entrypoint process.
    pub agent_id: String,
    pub pid: u32,
    pub project_flag: Option<String>,
    pub claude_project_dir: Option<String>,
    pub workspace_folder_paths: Option<String>,
    pub working_directory: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("Redline is not running (nothing listens on {}); open the app, or start it with `redline serve`", .0.display())]
    NotRunning(PathBuf),
    #[error("cannot reach Redline through {} ({reason}); check that REDLINE_HOME is your own folder", socket.display())]
    Unreachable { socket: PathBuf, reason: io::Error },
}

pub fn connect(home: &Home, greeting: &Greeting) -> Result<UnixStream, ConnectError> {
    let socket = home.socket();
    let dial = || -> io::Result<UnixStream> {
        let mut stream = UnixStream::connect(&socket)?;
        let mut line = serde_json::to_vec(greeting)?;
        line.push(b'\n');
        stream.write_all(&line)?;
        Ok(stream)
    };
    dial().map_err(|reason| match reason.kind() {
        ErrorKind::NotFound | ErrorKind::ConnectionRefused => ConnectError::NotRunning(socket),
        _ => ConnectError::Unreachable { socket, reason },
    })
}
