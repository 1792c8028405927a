//! The server inside the app. The app outlives a failed start, so that the window can explain it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use redline_broker::{Actor, Broker};
use redline_ipc::Home;
use redline_server::{Server, StartError, chosen_port, process, save_offline_manifest, settings};
use redline_setup::{Entry, address, snippet};
use serde::Serialize;
use tokio::sync::{Mutex, Notify, watch};

pub struct Host {
    pub home: Home,
    server: Mutex<Option<Server>>,
    state: watch::Sender<(Condition, Option<Broker>)>,
    /// Notified at `redline stop`.
    pub asked_to_stop: Arc<Notify>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Condition {
    Starting,
    Running { port: u16, address: String, snippet: String },
    PortRefused { message: String },
    Failed { message: String },
}

impl Condition {
    pub fn running(port: u16) -> Self {
        Self::Running { port, address: address(port), snippet: snippet(port) }
    }
}

impl Host {
    pub fn new(home: Home) -> Self {
        Self {
            home,
            server: Mutex::default(),
            state: watch::Sender::new((Condition::Starting, None)),
            asked_to_stop: Arc::default(),
        }
    }

    pub fn condition(&self) -> Condition {
        self.state.borrow().0.clone()
    }

    pub fn broker(&self) -> Result<Broker> {
        self.state.borrow().1.clone().ok_or_else(|| anyhow!("Redline is not running."))
    }

    pub fn subscribe(&self) -> watch::Receiver<(Condition, Option<Broker>)> {
        self.state.subscribe()
    }

    /// What an agent has to run. The copy is checked each time, so that a config always works.
    pub fn entry(&self) -> Result<Entry> {
        let program = std::env::current_exe()?;
        let entry = Entry::install(&self.home, &program)?;
        save_offline_manifest(&self.home, &program)?;
        Ok(entry)
    }

    pub async fn set_paused(&self, project: String, paused: bool) -> Result<()> {
        let broker = self.broker()?;
        broker.queue().set_paused(&broker.projects().caller_in(Actor::User, project).await?, paused).await?;
        Ok(())
    }

    /// Waits for the broker. The app starts one at most.
    pub async fn started(&self) -> Option<Broker> {
        self.subscribe().wait_for(|(_, broker)| broker.is_some()).await.ok()?.1.clone()
    }

    /// Does nothing if the server runs.
    pub async fn start(&self) -> Result<(), StartError> {
        let mut server = self.server.lock().await;
        if server.is_none() {
            let started = async { Server::take_over(self.home.clone(), chosen_port(&self.home)?).await };
            *server = Some(self.report(started.await)?);
        }
        Ok(())
    }

    /// A port is stored only once it works.
    pub async fn set_port(&self, port: u16) -> Result<()> {
        let mut server = self.server.lock().await;
        match &mut *server {
            Some(running) => {
                running.move_to(port).await.map_err(|error| anyhow!(in_window_words(&error)))?;
                self.state.send_modify(|state| state.0 = Condition::running(port));
            }
            None => {
                let started = self.report(Server::take_over(self.home.clone(), port).await);
                *server = Some(started.map_err(|error| anyhow!(in_window_words(&error)))?);
            }
        }
        Ok(settings::write(&self.home, "port", i64::from(port))?)
    }

    pub async fn stop(&self) {
        self.state.send_modify(|state| state.1 = None);
        if let Some(server) = self.server.lock().await.take() {
            let _ = server.broker().calls().flush().await;
        }
    }

    fn report(&self, started: Result<Server, StartError>) -> Result<Server, StartError> {
        self.state.send_replace(match &started {
            Ok(server) => {
                let (asked, app) = (server.asked_to_stop(), Arc::clone(&self.asked_to_stop));
                tokio::spawn(async move {
                    asked.await;
                    app.notify_one();
                });
                (Condition::running(server.port()), Some(server.broker().clone()))
            }
            Err(error) => {
                tracing::error!(%error, "cannot start");
                let message = in_window_words(error);
                match error {
                    StartError::PortTaken { .. } | StartError::Listen { .. } | StartError::BadPort(_) => {
                        (Condition::PortRefused { message }, None)
                    }
                    _ => (Condition::Failed { message }, None),
                }
            }
        });
        started
    }
}

/// The app's own path, for what stores it.
pub fn lasting_path() -> Result<PathBuf> {
    let path = std::env::current_exe()?;
    ensure!(
        process::is_in_lasting_place(&path),
        "Move Redline to the Applications folder and open it from there first."
    );
    Ok(path)
}

/// In the window, the way to another port is a field and not a variable.
fn in_window_words(error: &StartError) -> String {
    match error {
        StartError::PortTaken { port, holder } => {
            format!("Port {port} is taken by {holder}. Quit that program, or choose another port.")
        }
        StartError::Listen { port, reason } => {
            format!("Port {port} cannot be used: {reason}. Choose another.")
        }
        other => other.to_string(),
    }
}
