//! Asks the system about a running process.

use std::path::PathBuf;

/// Where it is now, which follows a move.
#[cfg(target_os = "linux")]
pub(crate) fn working_directory(pid: u32) -> Option<PathBuf> {
    // Every tool call asks this, and sysinfo would read several files for it.
    std::fs::read_link(format!("/proc/{pid}/cwd")).ok()
}

/// Where it is now, which follows a move.
#[cfg(not(target_os = "linux"))]
pub(crate) fn working_directory(pid: u32) -> Option<PathBuf> {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

    let (pid, mut system) = (Pid::from_u32(pid), System::new().ok()?);
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cwd(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    system.process(pid)?.cwd().map(Into::into)
}
