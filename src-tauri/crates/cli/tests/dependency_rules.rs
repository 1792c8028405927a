//! Holds the rules of docs/architecture.md about which crate may know what.
#![cfg(test)]

use std::collections::BTreeSet;
use std::process::Command;

const TRANSPORTS: &[&str] = &["axum", "hyper", "rmcp", "tauri"];
const HEAVY: &[&str] = &["tokio", "rusqlite", "axum", "rmcp", "tauri"];
const LIBRARIES: &[&str] =
    &["redline-broker", "redline-ipc", "redline-server", "redline-setup", "redline-source"];

/// Each crate, the Redline crates that it may use, and the libraries that it must not reach at any depth.
const RULES: &[(&str, &[&str], &[&str])] = &[
    ("redline-ipc", &[], HEAVY),
    ("redline-mcp", &["redline-ipc"], HEAVY),
    ("redline-setup", &["redline-ipc"], HEAVY),
    ("redline-source", &[], HEAVY),
    ("redline-broker", &["redline-source"], TRANSPORTS),
    ("redline-server", &["redline-broker", "redline-ipc", "redline-source"], &["tauri"]),
    ("redline", LIBRARIES, &["tauri"]),
    ("redline-app", LIBRARIES, &[]),
    ("redline-fuzz", &["redline-broker", "redline-source"], TRANSPORTS),
];

fn tree(arguments: &[&str]) -> BTreeSet<String> {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo
        .args(["tree", "--locked", "--edges", "normal", "--prefix", "none"])
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().filter_map(|line| line.split_whitespace().next()).map(str::to_owned).collect()
}

#[test]
fn every_crate_has_a_rule() {
    assert_eq!(tree(&["--workspace", "--depth", "0"]), RULES.iter().map(|rule| rule.0.to_owned()).collect());
}

#[test]
fn each_crate_reaches_only_what_it_may() {
    for (name, own_crates, forbidden) in RULES {
        for reached in tree(&["--package", name]).iter().filter(|reached| reached != name) {
            let allowed = match reached.starts_with("redline") {
                true => own_crates.contains(&reached.as_str()),
                false => !forbidden.contains(&reached.as_str()),
            };
            assert!(allowed, "{name} must not depend on {reached}");
        }
    }
}

#[test]
fn only_the_broker_opens_the_database() {
    let users = tree(&["--workspace", "--invert", "rusqlite", "--depth", "1"]);
    assert_eq!(
        users.iter().filter(|user| user.starts_with("redline")).collect::<Vec<_>>(),
        ["redline-broker"]
    );
}
