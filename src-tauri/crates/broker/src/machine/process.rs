//! Asks the system about a running process.

use std::path::PathBuf;

use super::disk::Disk;

/// Where it is now, which follows a move.
#[cfg(target_os = "linux")]
pub(crate) async fn working_directory(_: &Disk, pid: u32) -> Option<PathBuf> {
    // Every tool call asks this. The link is read from memory, so it cannot hang and needs no thread.
    std::fs::read_link(format!("/proc/{pid}/cwd")).ok()
}

/// Where it is now, which follows a move.
#[cfg(not(target_os = "linux"))]
pub(crate) async fn working_directory(disk: &Disk, pid: u32) -> Option<PathBuf> {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

    let look = move || {
        let (pid, mut system) = (Pid::from_u32(pid), System::new().ok()?);
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cwd(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        system.process(pid)?.cwd().map(PathBuf::from)
    };
    disk.run_briefly(pid.to_string().as_ref(), move || Ok(look())).await.ok()?
}
