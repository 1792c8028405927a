//! The user's Quit, which keeps entrypoints from starting Redline until the user does, or reboots.

use std::process::Command;
use std::{fs, io};

use crate::Home;

pub fn note_quit(home: &Home) -> io::Result<()> {
    fs::write(home.quit_marker(), boot_id()?)
}

pub fn forget_quit(home: &Home) {
    let _ = fs::remove_file(home.quit_marker());
}

pub fn has_quit(home: &Home) -> bool {
    fs::read(home.quit_marker()).is_ok_and(|marked| boot_id().is_ok_and(|current| current == marked))
}

fn boot_id() -> io::Result<Vec<u8>> {
    match cfg!(target_os = "macos") {
        true => Ok(Command::new("/usr/sbin/sysctl").args(["-n", "kern.bootsessionuuid"]).output()?.stdout),
        false => fs::read("/proc/sys/kernel/random/boot_id"),
    }
}
