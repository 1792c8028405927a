//! Gives memory back to the system when work pauses. Otherwise Redline would stay as large as its busiest moment.

use std::time::Duration;

use redline_broker::Broker;

const QUIET: Duration = Duration::from_secs(5);
/// Shorter than [`QUIET`], so that what spare threads held is free by then.
pub(crate) const THREAD_KEEP_ALIVE: Duration = Duration::from_secs(4);

/// Runs until it is dropped, and wakes only after work.
pub(crate) async fn release_when_quiet(broker: Broker) {
    loop {
        if let Err(error) = broker.release_memory_after(QUIET).await {
            tracing::debug!(%error, "the store keeps its caches");
        }
        trim_heap();
    }
}

/// By default glibc makes a heap for each thread, and keeps up to 64 MB free at its end, where trimming does not reach.
/// With fewer than four heaps, posts wait for each other.
pub(crate) fn keep_heaps_short() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: these take no pointer, and lock the heap themselves.
    unsafe {
        nix::libc::mallopt(nix::libc::M_ARENA_MAX, 4);
        nix::libc::mallopt(nix::libc::M_TRIM_THRESHOLD, 16 * 1024);
        nix::libc::mallopt(nix::libc::M_TOP_PAD, 0);
    }
}

/// glibc keeps the free pages inside a heap until it is asked.
fn trim_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: it takes no pointer, and locks the heap itself.
    unsafe {
        nix::libc::malloc_trim(0);
    }
}
