//! What a program that hosts the server needs around it.

use std::io;
use std::path::Path;

use nix::sys::statvfs::{FsFlags, statvfs};
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};

use crate::{file_handles, memory};

/// For a program whose main thread is free. Disk work has threads of its own, so more would only wake each other.
pub fn runtime() -> io::Result<Runtime> {
    build(&mut Builder::new_current_thread())
}

/// For the app, whose main thread draws. A command that waits for that thread must not hold up the server.
pub fn background_runtime() -> io::Result<Runtime> {
    build(Builder::new_multi_thread().worker_threads(2))
}

fn build(builder: &mut Builder) -> io::Result<Runtime> {
    file_handles::raise_limit();
    memory::keep_heaps_short();
    builder.thread_keep_alive(memory::THREAD_KEEP_ALIVE).enable_all().build()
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
