//! Keeps the popover's types in step with the app's. `UPDATE_TYPES=1 cargo test` rewrites them.

use ts_rs::{Config, TS};

use crate::commands::{AgentForm, AgentSetup, CommandLinePlace, Switch, Verb};
use crate::editor::Editor;
use crate::host::Condition;
use crate::popover::{Signal, View};
use crate::preferences::Preferences;

const TYPES_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/src/api/app-types.ts");

#[test]
fn the_committed_types_are_current() {
    let types = [
        AgentForm::decl,
        AgentSetup::decl,
        CommandLinePlace::decl,
        Condition::decl,
        Editor::decl,
        Preferences::decl,
        Signal::decl,
        Switch::decl,
        Verb::decl,
        View::decl,
    ];
    let declarations = types.map(|declare| format!("\nexport {}\n", declare(&Config::new()))).concat();
    let generated =
        format!("// Generated from the app by `UPDATE_TYPES=1 cargo test -p redline-app`.\n{declarations}");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(TYPES_FILE, &generated).unwrap();
    }
    assert_eq!(std::fs::read_to_string(TYPES_FILE).unwrap(), generated, "rerun with UPDATE_TYPES=1");
}
