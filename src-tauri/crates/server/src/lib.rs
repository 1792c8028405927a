//! The ways in to the broker: HTTP for the overlay, and a local socket for agents and the command line.
//!
//! These are thin adapters. They hold no SQL and no product rule, and listen on this machine only.

pub mod control;
mod file_handles;
mod http;
mod listen;
mod logging;
mod mcp;
mod memory;
pub mod process;
pub mod settings;
mod socket;
mod takeover;
mod waiting;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

pub use listen::{chosen_port, try_port};
pub use logging::start_logging;
pub use mcp::save_offline_manifest;
use redline_broker::{Broker, Files, Options};
use redline_ipc::{Home, HomeError};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Home(#[from] HomeError),
    #[error(transparent)]
    Broker(#[from] redline_broker::Error),
    #[error(transparent)]
    Settings(#[from] settings::SettingsError),
    #[error("Redline is already running for {}{holder}; `redline status` shows it, and `redline stop` stops it", home.display())]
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

/// A running broker with its listeners. Dropping it stops them. A process runs one at most.
pub struct Server {
    port_listeners: JoinSet<()>,
    _tasks: JoinSet<()>,
    instance: Instance,
}

/// What the adapters know of the server that they run in.
#[derive(Clone)]
struct Instance {
    broker: Broker,
    home: Home,
    port: Arc<AtomicU16>,
    asked_to_stop: CancellationToken,
}

impl Server {
    /// Port 0 takes any free port.
    pub async fn start(home: Home, port: u16) -> Result<Self, StartError> {
        home.create()?;
        let lock = listen::lock(&home)?;
        let (ports, port) = listen::loopback(port).await?;
        let files = Files {
            store: home.store(),
            call_history: home.calls(),
            audit: home.audit(),
            crash_marks: home.crash_marks(),
        };
        settings::takes_pictures(&home)?;
        let own_home = home.clone();
        // A file that has since been spoilt may have said no.
        let takes_pictures = Arc::new(move || settings::takes_pictures(&own_home).unwrap_or(false));
        let options = Options::new(files, std::env::home_dir().unwrap_or_default());
        let broker = Broker::open(Options { takes_pictures, max_pages: file_handles::pages(), ..options })?;
        if let Err(error) = save_offline_manifest(&home, &std::env::current_exe().unwrap_or_default()) {
            tracing::warn!(%error, "entrypoints cannot stand in for this broker");
        }
        redline_ipc::forget_quit(&home);
        let socket = listen::socket(&home)?;

        let instance =
            Instance { broker, home, port: Arc::new(port.into()), asked_to_stop: CancellationToken::new() };
        let port_listeners = serve_http(ports, &instance);
        let mut tasks = JoinSet::from_iter([instance.broker.agents().await_returning_agents()]);
        tasks.spawn(instance.broker.queue().clone().maintain());
        tasks.spawn(instance.broker.projects().clone().mark_older_projects());
        tasks.spawn(memory::release_when_quiet(instance.broker.clone()));
        tasks.spawn(socket::serve(socket, instance.clone()));
        tracing::info!(version = VERSION, port, "started");
        // The broker's threads write on after this is dropped, so only the end of the process frees the lock.
        std::mem::forget(lock);
        Ok(Self { port_listeners, _tasks: tasks, instance })
    }

    pub fn port(&self) -> u16 {
        self.instance.port.load(Ordering::Relaxed)
    }

    pub fn broker(&self) -> &Broker {
        &self.instance.broker
    }

    /// Listens on another port. Agents stay connected, and a failure leaves the old port open.
    pub async fn move_to(&mut self, port: u16) -> Result<(), StartError> {
        if port != self.port() {
            let (ports, port) = listen::loopback(port).await?;
            std::mem::replace(&mut self.port_listeners, serve_http(ports, &self.instance)).shutdown().await;
            self.instance.port.store(port, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Ends at `redline stop`, or when the app wants this server's place.
    pub fn asked_to_stop(&self) -> impl Future<Output = ()> + use<> {
        self.instance.asked_to_stop.clone().cancelled_owned()
    }
}

fn serve_http(ports: Vec<TcpListener>, Instance { broker, home, .. }: &Instance) -> JoinSet<()> {
    ports.into_iter().map(|listener| http::serve(listener, broker.clone(), home.clone())).collect()
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(self.instance.home.socket());
        tracing::info!("stopped");
    }
}
