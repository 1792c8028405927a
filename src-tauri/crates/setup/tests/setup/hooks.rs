//! What is not Redline's in a hooks file keeps its bytes.

use redline_setup::{Agent, Config, ConfigStatus, Level};

use crate::support::*;

const AGENTS: [(&str, &str); 3] = [("claude-code", "Stop"), ("codex", "Stop"), ("cursor", "stop")];

/// `EVENT` stands for the agent's own name for it.
const FORMS: &[&str] = &[
    "",
    "{}",
    "// Nothing yet\n{\n}\n",
    "{\"hooks\":{}}",
    "{\n\t\"version\": 1,\n\t\"hooks\": {\n\t\t\"EVENT\": []\n\t}\n}",
    "{\n  \"hooks\": {\n    \"EVENT\": [\n      { \"command\": \"a\", \"hooks\": [{ \"command\": \"a\" }] }, // Mine\n    ],\n    \"Other\": []\n  }\n}\n",
    "{\n  \"permissions\": { \"allow\": [\"Bash(ls)\"], \"deny\": [] }\n}\n",
    "{\n  \"permissions\": {\n    \"allow\": [\n      \"mcp__made-refine__*\"\n    ]\n  }\n}\n",
];

fn hooks_with(world: &World, agent: &str, text: &str) -> Config {
    let config = Agent::named(Some(agent)).hook_config(&world.machine, &Level::User).unwrap();
    write(&config.path, text);
    config
}

#[test]
fn every_form_gets_its_hooks_once_and_is_restored() {
    for (agent, event) in AGENTS {
        let world = World::new();
        for before in FORMS.iter().flat_map(|form| as_people_save(&form.replace("EVENT", event))) {
            let config = hooks_with(&world, agent, &before);
            let after = world.add(&config);
            let events = if agent == "cursor" { 1 } else { 2 };
            assert_eq!(after.matches(&format!("wait --hook {agent}")).count(), events, "{after}");
            assert!(only_adds(&before.replace(' ', ""), &after) && has_one_line_ending(&after), "{after:?}");
            assert!(!matches!(config.status(&world.machine, &world.home, None), Ok(ConfigStatus::Absent)));
            assert_eq!(world.remove(&config), Some(before));
        }
    }
}

#[test]
fn removal_keeps_what_was_added_since() {
    let world = World::new();
    let config = hooks_with(&world, "claude-code", "{\"a\":1}");
    let added = world.add(&config).replacen("\"hooks\":[", "\"hooks\":[{\"command\":\"b\"},", 1);
    write(&config.path, &added.replace("\"allow\":[", "\"allow\":[\"c\","));
    assert_eq!(
        world.remove(&config).unwrap(),
        r#"{"a":1,"hooks":{"Stop":[{"hooks":[{"command":"b"}]}]},"permissions":{"allow":["c"]}}"#
    );
}

#[test]
fn a_later_hook_keeps_the_version_that_it_relies_on() {
    let world = World::new();
    let config = hooks_with(&world, "cursor", "{\"a\":1}");
    write(&config.path, &world.add(&config).replace("\"stop\":[", "\"stop\":[{\"command\":\"b\"},"));
    assert_eq!(world.remove(&config).unwrap(), r#"{"a":1,"version":1,"hooks":{"stop":[{"command":"b"}]}}"#);
}

#[test]
fn a_hook_that_would_block_its_agent_is_replaced() {
    let world = World::new();
    let blocking =
        r#"{"hooks":{"Stop":[{"hooks":[{"command":"/old/redline-mcp wait --hook claude-code"}]}]}}"#;
    let after = world.add(&hooks_with(&world, "claude-code", blocking));
    assert!(after.contains("asyncRewake") && !after.contains("/old/"), "{after}");
}

#[test]
fn a_file_of_another_shape_is_named_and_left_alone() {
    let world = World::new();
    for (text, cause) in [
        ("{\"hooks\": []}", "`hooks` must hold an object"),
        ("{\"hooks\": {\"stop\": 1}}", "`hooks.stop` must hold a list"),
    ] {
        let error = hooks_with(&world, "cursor", text).plan_adding(&world.home).unwrap_err().to_string();
        assert!(error.contains("hooks.json, line 1") && error.contains(cause), "{error}");
    }
}
