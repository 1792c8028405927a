//! What a program that hosts the server needs around it.

use std::io;
use std::path::Path;

use nix::sys::statvfs::{FsFlags, statvfs};
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};

use crate::file_handles;

/// The work is small and waits on one disk, so more threads would only cost memory.
const WORKER_THREADS: usize = 2;

pub fn runtime() -> io::Result<Runtime> {
    file_handles::raise_limit();
    Builder::new_multi_thread().worker_threads(WORKER_THREADS).enable_all().build()
}

/// Ends at an interrupt or a request to terminate. It catches them from this call on, not from its first poll.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// False where macOS runs a fresh download from: a disk image, or a folder that it makes for one run.
pub fn is_in_lasting_place(program: &Path) -> bool {
    let is_in_disk_image = program.starts_with("/Volumes")
        && statvfs(program).is_ok_and(|disk| disk.flags().contains(FsFlags::ST_RDONLY));
    !is_in_disk_image && !program.iter().any(|folder| folder == "AppTranslocation")
}
