//! `redline serve` and `redline stop`.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use redline_ipc::{ConnectError, Home, has_quit, is_held, launch_turn, note_quit};
use redline_server::control::{self, Call, CallError};
use redline_server::{Server, chosen_port, process, start_logging};
use redline_setup::address;

use crate::terminal::Terminal;

const STOP_TIMEOUT: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(10);

pub fn run(home: Home) -> Result<()> {
    let port = chosen_port(&home)?;
    let _log = start_logging(&home)?;
    let runtime = process::runtime()?;
    let served = runtime.block_on(async {
        let stop_signal = process::stop_signal()?;
        let server = Server::start(home.clone(), port).await?;
        // Serving goes on even if nobody reads this.
        let _ = writeln!(io::stdout(), "Redline is listening on {}", address(server.port()));
        tokio::select! {
            () = stop_signal => Ok(()),
            () = server.asked_to_stop() => {
                let why = if has_quit(&home) { "Stopped by `redline stop`." } else { "The menu-bar app takes over from here." };
                let _ = writeln!(io::stdout(), "{why}");
                Ok(())
            }
        }
    });
    // A thread may hang on a project's folder. Every answered write is on disk already.
    runtime.shutdown_timeout(Duration::from_secs(1));
    served
}

/// Returns once it writes no more, and another can start.
pub fn stop(terminal: &Terminal) -> Result<()> {
    let home = &terminal.home;
    home.create()?;
    // A broker that is on its way would otherwise arrive after this.
    let _turn = launch_turn(home).and_then(|turn| note_quit(home).map(|()| turn)).map_err(|error| {
        anyhow!("cannot write in {} ({error}); check that it is your folder", home.path().display())
    })?;
    let was_running = match control::call::<()>(home, &Call::Stop) {
        Err(CallError::Connect(ConnectError::NotRunning(_))) => false,
        // It may stop before it answers.
        Ok(()) | Err(CallError::NoAnswer(_)) => true,
        Err(error) => return Err(error.into()),
    };
    let deadline = Instant::now() + STOP_TIMEOUT;
    while was_running && is_held(home) {
        ensure!(
            Instant::now() < deadline,
            "Redline does not stop; end the process named in {}",
            home.lock().display()
        );
        thread::sleep(PAUSE);
    }
    terminal.print(&serde_json::json!({ "wasRunning": was_running }), |_| {
        let state = if was_running { "is stopped" } else { "was not running" };
        format!("Redline {state}. Agents do not start it again until you do, or reboot.\n")
    })
}
