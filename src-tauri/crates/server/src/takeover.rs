//! The app's start, which replaces a `redline serve`.

use std::time::Duration;

use redline_ipc::{Home, launch_turn};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep, timeout};

use crate::control::{self, Call, Status};
use crate::{Server, StartError, listen};

const TAKEOVER_TIMEOUT: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(20);

impl Server {
    /// Starts as [`Server::start`] does, but first asks a running server to stop.
    pub async fn take_over(home: Home, port: u16) -> Result<Self, StartError> {
        match Self::start(home.clone(), port).await {
            Err(StartError::AlreadyRunning { .. }) => {}
            started => return started,
        }
        // Entrypoints would otherwise start another `serve` in the gap.
        let waiting = home.clone();
        let _turn = timeout(TAKEOVER_TIMEOUT, spawn_blocking(move || launch_turn(&waiting))).await;
        // A server that works is not stopped for one that cannot start.
        if ask::<Status>(&home, Call::Status).await.is_some_and(|status| status.port != port) {
            listen::loopback(port).await?;
        }
        // It may stop before it answers.
        ask::<()>(&home, Call::Stop).await;
        let deadline = Instant::now() + TAKEOVER_TIMEOUT;
        loop {
            match Self::start(home.clone(), port).await {
                // It lets go of its lock and its port one after the other.
                Err(StartError::AlreadyRunning { .. } | StartError::PortTaken { .. })
                    if Instant::now() < deadline =>
                {
                    sleep(PAUSE).await;
                }
                started => return started,
            }
        }
    }
}

async fn ask<T: serde::de::DeserializeOwned + Send + 'static>(home: &Home, call: Call) -> Option<T> {
    let home = home.clone();
    spawn_blocking(move || control::call(&home, &call).ok()).await.ok().flatten()
}
