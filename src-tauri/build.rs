//! Builds the popover that the app embeds, so that `cargo build` is the only step.

use std::process::Command;

fn main() {
    for input in ["src", "index.html", "package-lock.json", "vite.config.ts"] {
        println!("cargo::rerun-if-changed=../ui/{input}");
    }
    let built =
        Command::new("make").args(["-C", "..", "ui/dist"]).status().is_ok_and(|status| status.success());
    assert!(built, "cannot build the popover; run `make ui/dist` to see why");
    tauri_build::build();
}
