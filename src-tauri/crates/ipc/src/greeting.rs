use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::Home;

/// A socket on macOS holds only 8 KiB, so a frozen broker could hold up a long greeting for good.
const GREETING_TIMEOUT: Duration = Duration::from_secs(1);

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
    /// [`CallRecord`](crate::CallRecord)s follow, one on a line.
    Calls,
    /// [`WaitNews`](crate::WaitNews) comes back, one on a line.
    Wait(WaitGreeting),
}

/// What an entrypoint knows about its agent. These are bare facts: the broker weighs them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentGreeting {
    /// Unique to one entrypoint process: its process id, a dash, and its start time.
    pub agent_id: String,
    pub pid: u32,
    /// The process that started it, which is the agent.
    pub parent_pid: Option<u32>,
    pub project_flag: Option<String>,
    pub claude_project_dir: Option<String>,
    pub workspace_folder_paths: Option<String>,
    pub working_directory: Option<String>,
    /// The client's name, once it has given one.
    pub client: Option<String>,
    /// By id, how long ago each request arrived that no broker has answered: those that follow, and refused ones.
    #[serde(default)]
    pub waited_ms: BTreeMap<String, u64>,
}

impl AgentGreeting {
    /// The facts of this process.
    pub fn own(project_flag: Option<OsString>) -> Self {
        let text = |value: Option<OsString>| value.map(|value| value.to_string_lossy().into_owned());
        let pid = std::process::id();
        Self {
            // Process ids are reused; the start time tells two holders apart.
            agent_id: format!("{pid}-{:x}", epoch_us()),
            pid,
            parent_pid: Some(std::os::unix::process::parent_id()),
            project_flag: text(project_flag),
            claude_project_dir: text(env::var_os("CLAUDE_PROJECT_DIR")),
            workspace_folder_paths: text(env::var_os("WORKSPACE_FOLDER_PATHS")),
            working_directory: text(env::current_dir().ok().map(Into::into)),
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WaitGreeting {
    /// Where it runs. `pid` is its agent's, and `client` names its hook.
    pub agent: AgentGreeting,
    /// The wait's own process. Its folder shows where a moved project went, and the agent's may be another.
    pub own_pid: Option<u32>,
    /// The agent's session, if it waits through a hook. For an agent with one session at a time, its process id.
    pub session: Option<String>,
    pub started_us: u64,
    /// Its agent's turn is over, but nothing can start another.
    #[serde(default)]
    pub only_ends_turn: bool,
}

pub fn epoch_us() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64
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
        stream.set_write_timeout(Some(GREETING_TIMEOUT))?;
        stream.write_all(&line)?;
        stream.set_write_timeout(None)?;
        Ok(stream)
    };
    dial().map_err(|reason| match reason.kind() {
        // The last three are from a broker that ends at this very moment.
        ErrorKind::NotFound
        | ErrorKind::ConnectionRefused
        | ErrorKind::InvalidInput
        | ErrorKind::ConnectionReset
        | ErrorKind::BrokenPipe => ConnectError::NotRunning(socket),
        _ => ConnectError::Unreachable { socket, reason },
    })
}
