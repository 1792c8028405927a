//! Asks the system which user holds the other end of a loopback connection. TCP itself does not say.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(not(target_os = "linux"), test))]
mod macos;

use std::net::SocketAddr;

#[cfg(target_os = "linux")]
pub(super) use linux::client_user;
#[cfg(not(target_os = "linux"))]
pub(super) use macos::client_user;

/// The two ends of a connection to Redline.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ends {
    pub client: SocketAddr,
    pub server: SocketAddr,
}
