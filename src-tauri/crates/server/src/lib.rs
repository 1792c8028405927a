//! The ways in to the broker: HTTP for the overlay, and a local socket for agents and the command line.
//!
//! These are thin adapters. They hold no SQL and no product rule, and listen on this machine only.

pub mod control;
mod http;
mod listen;
mod logging;
mod mcp;
mod socket;

use std::fs::File;
use std::io;
use std::path::PathBuf;

pub use listen::port_from_env;
pub use logging::start_logging;
use redline_broker::{Broker, Options};
use redline_ipc::{Home, HomeError};
use tokio::task::JoinSet;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Home(#[from] HomeError),
    #[error(transparent)]
    Broker(#[from] redline_broker::Error),
    #[error("Redline is already running for {}{holder}; `redline status` shows it", home.display())]
    AlreadyRunning { home: PathBuf, holder: String },
    #[error("REDLINE_PORT is {0:?}, which is no port; set it to a number from 1 to 65535")]
    BadPort(String),
    #[error("port {port} is taken by {holder}; stop that program, or set REDLINE_PORT to a free port")]
    PortTaken { port: u16, holder: String },
    #[error("cannot listen on port {port} ({reason}); set REDLINE_PORT to another port")]
    Listen { port: u16, reason: io::Error },
    #[error("REDLINE_LOG is not a log filter ({0}); try `info` or `debug`")]
    BadLogFilter(String),
    #[error("cannot write {} ({reason}); check that the folder is yours and the disk has room", path.display())]
    File { path: PathBuf, reason: io::Error },
}

/// A running broker with its listeners. Dropping it stops them.
pub struct Server {
    _listeners: JoinSet<()>,
    instance: Instance,
    _lock: File,
}

/// What the adapters know of the server that they run in.
#[derive(Clone)]
struct Instance {
    broker: Broker,
    home: Home,
    port: u16,
}

impl Server {
    /// Port 0 takes any free port.
    pub async fn start(home: Home, port: u16) -> Result<Self, StartError> {
        home.create()?;
        let lock = listen::lock(&home)?;
        let (ports, port) = listen::loopback(port).await?;
        let broker = Broker::open(Options::new(home.store(), std::env::home_dir().unwrap_or_default()))?;
        let socket = listen::socket(&home)?;

        let instance = Instance { broker, home, port };
        let mut listeners = JoinSet::new();
        for listener in ports {
            listeners.spawn(http::serve(listener, instance.broker.clone()));
        }
        listeners.spawn(socket::serve(socket, instance.clone()));
        tracing::info!(version = VERSION, port, "started");
        Ok(Self { _listeners: listeners, instance, _lock: lock })
    }

    pub fn port(&self) -> u16 {
        self.instance.port
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(self.instance.home.socket());
        tracing::info!("stopped");
    }
}
