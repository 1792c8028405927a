//! Connects to a command's host, and starts it if there is none.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use redline_ipc::Home;
use redline_ipc::shared::{Greeting, StartFailure, Welcome, json_line};

use super::socket_name::socket_name;
use crate::wrap::options::Options;
use crate::{Failure, launch};

pub const LAUNCH_SUBCOMMAND: &str = "launch-host";
pub const HOST_SUBCOMMAND: &str = "host";
/// A host that says or takes nothing for this long is frozen. It never waits for its server.
pub const HOST_TIMEOUT: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(10);

pub struct Dialer {
    home: Home,
    socket: PathBuf,
    /// Noted at the start: Linux no longer gives the path once an update has replaced the file.
    own_program: PathBuf,
    /// Until then a host counts as frozen, so that a burst of requests does not wait once for each.
    frozen_until: Instant,
}

impl Dialer {
    pub fn new(options: &Options) -> Result<Self, Failure> {
        let home = Home::from_env()?;
        let socket = home.shared_servers().join(socket_name(&options.command));
        Ok(Self { home, socket, own_program: env::current_exe()?, frozen_until: Instant::now() })
    }

    /// A connection that the host has taken.
    pub fn dial(&mut self) -> Result<UnixStream, StartFailure> {
        let deadline = Instant::now() + HOST_TIMEOUT;
        while (self.frozen_until..deadline).contains(&Instant::now()) {
            let stream = self.connect().map_err(|reason| self.failure(&reason.to_string()))?;
            match greet(&stream) {
                Ok(welcome) => return welcome.map(|()| stream),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.frozen_until = Instant::now() + HOST_TIMEOUT;
                }
                // That host was just ending.
                Err(_) => thread::sleep(PAUSE),
            }
        }
        Err(self.failure("it does not answer"))
    }

    fn connect(&self) -> Result<UnixStream, Failure> {
        if let Ok(stream) = UnixStream::connect(&self.socket) {
            return Ok(stream);
        }
        self.home.create()?;
        let _turn = private_folder_lock(&self.home.shared_servers())?;
        // Another may have started it meanwhile.
        match UnixStream::connect(&self.socket) {
            Err(error) if [ErrorKind::NotFound, ErrorKind::ConnectionRefused].contains(&error.kind()) => {}
            connected => return Ok(connected?),
        }
        let _ = fs::remove_file(&self.socket);
        let listener = UnixListener::bind(&self.socket)?;
        fs::set_permissions(&self.socket, Permissions::from_mode(0o600))?;
        // The host gets the socket ready made, so others can connect at once, and nobody polls for it.
        let (own_end, hosts_end) = UnixStream::pair()?;
        let mut launch = Command::new(&self.own_program);
        launch.arg(LAUNCH_SUBCOMMAND).args(env::args_os().skip(2)).stderr(Stdio::null());
        launch.stdin(OwnedFd::from(listener)).stdout(OwnedFd::from(hosts_end)).status()?;
        Ok(own_end)
    }

    fn failure(&self, cause: &str) -> StartFailure {
        let sentence = format!(
            "cannot reach the shared server through {} ({cause}); run `redline doctor`, or leave out `--shared`",
            self.socket.display()
        );
        StartFailure { sentence, exit_status: 1 }
    }
}

/// The folder's own mode keeps other users out, whatever the home folder's is.
fn private_folder_lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    let file = File::open(folder)?;
    file.lock().map(|()| file)
}

fn greet(mut stream: &UnixStream) -> io::Result<Welcome> {
    stream.set_read_timeout(Some(HOST_TIMEOUT))?;
    stream.set_write_timeout(Some(HOST_TIMEOUT))?;
    stream.write_all(&json_line(&Greeting::Client { pid: process::id() }))?;
    // Byte by byte, because messages follow it.
    let (mut line, mut byte) = (Vec::new(), [0]);
    while byte != *b"\n" {
        stream.read_exact(&mut byte)?;
        line.extend(byte);
    }
    // macOS refuses this once the host has closed its end.
    let _ = stream.set_read_timeout(None);
    Ok(serde_json::from_slice(&line)?)
}

/// A short process between `wrap` and the host, which is so in no agent's session, group or process tree.
pub fn launch_host(arguments: Vec<OsString>) -> Result<ExitCode, Failure> {
    launch::detach()?;
    Command::new(env::current_exe()?).arg(HOST_SUBCOMMAND).args(arguments).spawn()?;
    Ok(ExitCode::SUCCESS)
}
