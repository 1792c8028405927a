//! Shares out the files that the process may have open, so that no crowd takes the store's or another's.

use rlimit::Resource;

/// An app on macOS starts with 256, which a few dozen agents and pages would use up.
const WANTED: u64 = 8192;
/// For the stores, the logs, projects' files and the window.
const KEPT_BACK: usize = 64;
/// A browser opens six connections to one host.
const SMALLEST_SHARE: usize = 8;

pub(crate) fn raise_limit() {
    let _ = rlimit::increase_nofile_limit(WANTED);
}

/// For each of the two loopback addresses. A connection may also hold a file for its body.
pub(crate) fn http_connections() -> usize {
    share(8).min(512)
}

/// Pages' WebSockets, which no longer count as HTTP connections.
pub(crate) fn pages() -> usize {
    share(4).min(redline_broker::MAX_PAGES)
}

/// Connections to the local socket that stay: agents, waits and `wrap`s.
pub(crate) fn agents() -> usize {
    share(4)
}

fn share(parts: usize) -> usize {
    let limit = Resource::NOFILE.get_soft().unwrap_or(WANTED) as usize;
    (limit.saturating_sub(KEPT_BACK) / parts).max(SMALLEST_SHARE)
}
