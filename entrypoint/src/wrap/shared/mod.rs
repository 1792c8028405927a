//! `wrap --shared`: one server for all clients of a command.
//!
//! ```text
//! client ─ stdio ─ wrap ─┐
//! client ─ stdio ─ wrap ─┴─ socket ─ host ─ stdio ─ server
//! ```
//!
//! Each `wrap` repairs and records for its own client. The host only routes, and lives as long as its
//! server, so the end of either is one case: `wrap` fails its open requests, and starts a host for the next.

mod client;
mod clients;
mod dial;
mod handshake;
mod host;
mod link;
mod outbox;
mod router;
mod socket_name;

pub use client::run;
pub use dial::{HOST_SUBCOMMAND, LAUNCH_SUBCOMMAND, launch_host};
pub use host::run as run_host;

/// Starts a line from the host that is the server's stderr. No JSON starts so.
const STDERR_MARK: u8 = b'!';
