//! Redline's own parts: the broker, its socket, port and store, and the entrypoint.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;

use anyhow::Result;
use redline_broker::check_store;
use redline_broker::text::count;
use redline_ipc::{ConnectError, Home};
use redline_server::control::{CallError, Status};
use redline_server::{chosen_port, process, try_port};
use redline_setup::{Machine, address, handshake};

use super::Check;

const RESTART: &str = "quit Redline and start it again";
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) fn checks(
    home: &Home,
    machine: &Machine,
    answer: &Result<Status, CallError>,
) -> Result<Vec<Check>> {
    let socket = machine.abbreviate(&home.socket());
    let mut checks = match answer {
        Ok(status) => vec![broker(status), Check::ok("socket", socket), open_port(status.port)],
        Err(CallError::Connect(ConnectError::NotRunning(_))) => vec![
            Check::failure("broker", "Redline is not running", "open the app, or run `redline serve`"),
            Check::skipped("socket", format!("nothing listens on {socket}")),
            free_port(home)?,
        ],
        Err(error) => vec![Check::failure("socket", error.to_string(), RESTART)],
    };
    checks.push(store(home, machine));
    checks.push(entrypoint(home, machine, answer.is_ok()));
    Ok(checks)
}

fn broker(status: &Status) -> Check {
    let running = format!("Redline {} is running (process {})", status.version, status.pid);
    match env!("CARGO_PKG_VERSION") {
        own if own == status.version => Check::ok("broker", running),
        own => Check::warning("broker", format!("{running}, and this command is {own}"), RESTART),
    }
}

/// Asks as a page would.
fn open_port(port: u16) -> Check {
    let ask = || -> io::Result<bool> {
        let mut stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), ANSWER_TIMEOUT)?;
        stream.set_read_timeout(Some(ANSWER_TIMEOUT))?;
        stream.write_all(b"GET /v1/health HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")?;
        Ok(io::read_to_string(stream.take(4096))?.contains("protocolVersion"))
    };
    match ask() {
        Ok(true) => Check::ok("port", format!("{} answers", address(port))),
        _ => Check::failure(
            "port",
            format!("{} does not answer", address(port)),
            format!("let loopback connections through your firewall, or {RESTART}"),
        ),
    }
}

fn free_port(home: &Home) -> Result<Check> {
    let tried = process::runtime()?.block_on(async {
        let port = chosen_port(home)?;
        try_port(port).await.map(|()| port)
    });
    Ok(match tried {
        Ok(port) => Check::ok("port", format!("{port} is free")),
        Err(error) => with_own_fix("port", &error.to_string(), "; "),
    })
}

fn store(home: &Home, machine: &Machine) -> Check {
    let name = machine.abbreviate(&home.store());
    match check_store(&home.store()) {
        Ok(annotations) => Check::ok(
            "store",
            format!("{name} is intact, with {}", count(annotations as usize, "annotation", "annotations")),
        ),
        Err(_) if !home.store().exists() => Check::skipped("store", format!("{name} is not made yet")),
        Err(error) => with_own_fix("store", &error.to_string(), ". "),
    }
}

fn entrypoint(home: &Home, machine: &Machine, is_running: bool) -> Check {
    let name = machine.abbreviate(&home.entrypoint());
    let failure =
        |cause: String| Check::failure("entrypoint", cause, "run `redline setup`, or `redline config`");
    if !home.entrypoint().exists() {
        return failure(format!("{name} is not installed"));
    }
    match is_running.then(|| handshake(home)) {
        Some(Ok(tools)) => {
            Check::ok("entrypoint", format!("{name} makes the handshake and lists {tools} tools"))
        }
        Some(Err(error)) => failure(format!("{name} fails the handshake: {error}")),
        None => Check::skipped("entrypoint", format!("{name} is there; a handshake needs Redline running")),
    }
}

/// Redline's errors end with their fix, after `separator`.
fn with_own_fix(name: &'static str, error: &str, separator: &str) -> Check {
    let (cause, fix) = error.rsplit_once(separator).unwrap_or((error, RESTART));
    Check::failure(name, cause, fix)
}
