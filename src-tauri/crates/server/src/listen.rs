//! Takes the lock, the port and the socket, or says who has them.

use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use redline_broker::{json, port_holders, text};
use redline_ipc::{Holder, Home};
use serde::Deserialize;
use tokio::net::{TcpListener, UnixListener};

use crate::{StartError, settings};

const DEFAULT_PORT: u16 = 4774;
/// Accepting fails when the process is out of file handles, and retrying at once would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// `REDLINE_PORT`, else the stored setting, else the default.
pub fn chosen_port(home: &Home) -> Result<u16, StartError> {
    #[derive(Deserialize)]
    struct Stored {
        port: Option<u16>,
    }
    let value = std::env::var_os("REDLINE_PORT").unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(settings::read::<Stored>(home)?.port.unwrap_or(DEFAULT_PORT)),
        value => value.parse().map_err(|_| StartError::BadPort(value.to_owned())),
    }
}

/// Whether Redline could listen on `port` now.
pub async fn try_port(port: u16) -> Result<(), StartError> {
    loopback(port).await.map(drop)
}

/// The system frees the lock when its holder ends, so a crash leaves no stale one.
pub(crate) fn lock(home: &Home) -> Result<File, StartError> {
    let failed = |reason| StartError::File { path: home.lock(), reason };
    let mut file = File::options().create(true).append(true).open(home.lock()).map_err(failed)?;
    match file.try_lock() {
        Ok(()) => {
            let holder = Holder { pid: std::process::id(), port: std::env::var("REDLINE_PORT").ok() };
            file.set_len(0)
                .and_then(|()| file.write_all(json::to_text(&holder).as_bytes()))
                .map_err(failed)?;
        }
        Err(TryLockError::WouldBlock) => {
            let holder =
                Holder::read(home).map(|holder| format!(" (process {})", holder.pid)).unwrap_or_default();
            return Err(StartError::AlreadyRunning { home: home.path().into(), holder });
        }
        Err(TryLockError::Error(reason)) => return Err(failed(reason)),
    }
    Ok(file)
}

/// Binds both loopback addresses, because a browser may take `localhost` for either. Also returns the port.
pub(crate) async fn loopback(wanted_port: u16) -> Result<(Vec<TcpListener>, u16), StartError> {
    let (v4, v6) = (IpAddr::from(Ipv4Addr::LOCALHOST), IpAddr::from(Ipv6Addr::LOCALHOST));
    // macOS would bind beside a program that listens on every address, and give Redline its connections.
    for address in [v4, v6] {
        if cfg!(target_os = "macos") && !port_holders(&[address], wanted_port).is_empty() {
            return Err(refusal(address, wanted_port, ErrorKind::AddrInUse.into()));
        }
    }
    let first =
        TcpListener::bind((v4, wanted_port)).await.map_err(|reason| refusal(v4, wanted_port, reason))?;
    let port = first.local_addr().map_err(|reason| refusal(v4, wanted_port, reason))?.port();
    match TcpListener::bind((v6, port)).await {
        Ok(second) => Ok((vec![first, second], port)),
        Err(reason) if reason.kind() == ErrorKind::AddrInUse => Err(refusal(v6, port, reason)),
        // This machine has no IPv6.
        Err(_) => Ok((vec![first], port)),
    }
}

fn refusal(address: IpAddr, port: u16, reason: io::Error) -> StartError {
    if reason.kind() != ErrorKind::AddrInUse {
        return StartError::Listen { port, reason };
    }
    let holder = match port_holders(&[address], port).first() {
        Some(holder) => format!("{} (process {})", text::escape(&holder.name), holder.pid),
        None => "another user's program".to_owned(),
    };
    StartError::PortTaken { port, holder }
}

/// Call it with the lock held: a socket file that is already there is then a dead one.
pub(crate) fn socket(home: &Home) -> Result<UnixListener, StartError> {
    let path = home.socket();
    let _ = fs::remove_file(&path);
    let bound = UnixListener::bind(&path)
        .and_then(|listener| fs::set_permissions(&path, Permissions::from_mode(0o600)).map(|()| listener));
    bound.map_err(|reason| StartError::File { path, reason })
}

pub(crate) async fn accepted<T, F: Future<Output = io::Result<T>>>(accept: impl Fn() -> F) -> T {
    loop {
        match accept().await {
            Ok(connection) => return connection,
            Err(error) => tracing::warn!(%error, "cannot accept a connection"),
        }
        tokio::time::sleep(ACCEPT_PAUSE).await;
    }
}
