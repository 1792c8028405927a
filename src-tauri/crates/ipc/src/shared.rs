//! The socket of a server that `wrap --shared` runs for several clients.

use std::fs;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Home;

const STATUS_TIMEOUT: Duration = Duration::from_secs(2);

/// The first line on a connection.
#[derive(Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "camelCase")]
pub enum Greeting {
    /// A [`Welcome`] comes back, and MCP follows.
    Client { pid: u32 },
    /// A [`Status`] comes back.
    Status,
}

pub type Welcome = Result<(), StartFailure>;

#[derive(Serialize, Deserialize)]
pub struct StartFailure {
    pub sentence: String,
    /// As a shell would give it.
    pub exit_status: u8,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub name: String,
    pub command: Vec<String>,
    pub pid: u32,
    pub clients: Vec<Client>,
    /// It has left the handshake or a tool list unanswered for long, as Xcode does until the user approves.
    pub stalled: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Client {
    /// Empty until it has given one.
    pub name: String,
    /// Of its `wrap`.
    pub pid: u32,
}

pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).unwrap_or_default();
    line.push(b'\n');
    line
}

/// The servers that run, and the sockets that do not answer.
pub fn running(home: &Home) -> (Vec<Status>, Vec<PathBuf>) {
    let (mut servers, mut silent) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(home.shared_servers()).into_iter().flatten().flatten() {
        match status(&entry.path()) {
            Ok(server) => servers.push(server),
            Err(error) if error.kind() == ErrorKind::WouldBlock => silent.push(entry.path()),
            // It has ended.
            Err(_) => {}
        }
    }
    servers.sort_by_key(|server| server.pid);
    (servers, silent)
}

fn status(socket: &Path) -> io::Result<Status> {
    let mut stream = UnixStream::connect(socket)?;
    stream.set_read_timeout(Some(STATUS_TIMEOUT))?;
    stream.write_all(&json_line(&Greeting::Status))?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
