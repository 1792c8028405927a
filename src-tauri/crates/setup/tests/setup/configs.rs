//! What is not Redline's in a config keeps its bytes.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use redline_setup::{AGENTS, Entry};

use crate::support::*;

/// `KEY` stands for the agent's own key.
const JSON_FORMS: &[&str] = &[
    "",
    " \n",
    "{}",
    "{ }\n",
    "{\n}\n",
    "// Nothing yet",
    "{ // Nothing yet\n}",
    "{\"KEY\":{}}",
    "{\n  \"KEY\": {}\n}\n",
    "{\n  \"KEY\": {\n    // \"old\": {}\n  }\n}\n",
    "{\"theme\":\"dark\",\"KEY\":{\"other\":{\"command\":\"x\"}}}",
    "{\n\t\"KEY\": {\n\t\t\"other\": { \"command\": \"x\" }\n\t}\n}",
    "{\n    \"KEY\": {\n        \"other\": {},\n    },\n    \"inputs\": [1,],\n}\n",
    "/* Mine */\n{\n  \"theme\": \"dark\" // At night\n  // \"font\": 12\n}\n// End\n",
    "{\n  \"name\": \"Zoë 🍵 \\u00e9\",\n  \"big\": 12345678901234567890123,\n  \"huge\": 1e999,\n  \"exact\": 1.50\n}\n",
    "{\n  \"history\": \"cut \\ud83c\",\n  \"url\": \"http://a//b\"\n}\n",
    "{\n  \"KEY\": { \"shadowed\": {} },\n  \"KEY\": { \"other\": {} }\n}\n",
];

const TOML_FORMS: &[&str] = &[
    "",
    "\n",
    "# Nothing yet",
    "model = \"é\" # Mine\n# effort = 1\n",
    "big = 9223372036854775807\nwhen = 2026-01-01\nlist = [\n\t1,\n]",
    "[mcp_servers]\n",
    "[mcp_servers.other]\n\tcommand = 'x'\n\t# args = []\n\n[tui]\na.x = 1\nb = 2\na.y = 3\n",
    "mcp_servers.other.command = \"x\"\n",
    "a.x = 1\nb = 2\na.y = 3\nmcp_servers = { other = { command = \"x\" } } # Inline\n",
    "mcp_servers = {}",
    "note = '''\n[mcp_servers.made-refine]\n'''\n",
];

#[test]
fn every_form_gets_the_same_entry_and_is_restored() {
    for agent in AGENTS {
        let world = World::new();
        write(&world.path("redline-mcp"), "");
        let clean = agent.config(&Entry::install(&world.home, &world.path("redline")).unwrap());
        let (key, servers) = clean.as_object().unwrap().iter().next().unwrap();
        let forms = if agent.name == "codex" { TOML_FORMS } else { JSON_FORMS };
        for before in forms.iter().flat_map(|form| as_people_save(&form.replace("KEY", key))) {
            let config = world.config_with(agent.name, &before);
            let after = world.add(&config);
            assert_eq!(meaning(&config, &after)[key]["made-refine"], servers["made-refine"], "{after}");
            assert!(only_adds(&before.replace(' ', ""), &after) && has_one_line_ending(&after), "{after:?}");
            assert_eq!(world.remove(&config), Some(before));
        }
        assert!(!world.home.receipts().exists());
    }
}

#[test]
fn the_entry_follows_the_files_layout() {
    let world = World::new();
    let check = |before: &str, expected: &str| {
        let config = redline_setup::Config {
            level: redline_setup::Level::Project("".into()),
            ..world.config_with("cursor", before)
        };
        let script = r#""exec \"$HOME/.redline/bin/redline-mcp\"""#;
        assert_eq!(world.add(&config).replace(script, "S"), expected);
    };
    check(
        "{\n\t\"mcpServers\": {\n\t\t\"a\": {} // Mine\n\t}\n}",
        "{\n\t\"mcpServers\": {\n\t\t\"a\": {}, // Mine\n\t\t\"made-refine\": {\n\t\t\t\"command\": \"sh\",\n\
         \t\t\t\"args\": [\n\t\t\t\t\"-c\",\n\t\t\t\tS\n\t\t\t]\n\t\t}\n\t}\n}",
    );
    check(r#"{"a":1}"#, r#"{"a":1,"mcpServers":{"made-refine":{"command":"sh","args":["-c",S]}}}"#);
    check(r#"{"mcpServers":null}"#, r#"{"mcpServers":{"made-refine":{"command":"sh","args":["-c",S]}}}"#);
    assert_eq!(world.remove(&world.config("cursor")).unwrap(), r#"{"mcpServers":null}"#);
}

#[test]
fn removal_keeps_what_was_added_since() {
    let world = World::new();
    let check = |agent: &str, before: &str, (old, new): (&str, &str), expected: &str| {
        let config = world.config_with(agent, before);
        write(&config.path, &world.add(&config).replacen(old, new, 1));
        assert_eq!(world.remove(&config).unwrap(), expected);
    };
    let plain = "{\n  \"a\": 1\n}\n";
    check("cursor", plain, ("1", "2"), "{\n  \"a\": 2\n}\n");
    check("cursor", plain, ("\"command\"", "\"disabled\": true,\n\"command\""), plain);
    check("cursor", "{}", ("\n}", ",\n  \"b\": 2\n}"), "{\n  \"b\": 2\n}");
    check(
        "cursor",
        plain,
        ("\n  }", ",\n    \"b\": {}\n  }"),
        "{\n  \"a\": 1,\n  \"mcpServers\": {\n    \"b\": {}\n  }\n}\n",
    );
    let approvals = "[mcp_servers.made-refine.tools.a]\r\nok = true\r\n\r\n[tui]\r\nb = 2\r\n\r\n[mcp_servers.made-refine.env]";
    check(
        "codex",
        "a = 1\r\n# Mine\r\n",
        ("[mcp_servers.made-refine.env]", approvals),
        "a = 1\r\n# Mine\r\n\r\n[tui]\r\nb = 2\r\n",
    );
}

#[test]
fn removal_takes_the_files_and_folders_that_were_made_and_no_others() {
    let world = World::new();
    let config = world.config("vscode");
    world.add(&config);
    write(&world.path(".config/other"), "");
    assert_eq!(world.remove(&config), None);
    assert!(!world.path(".config/Code").exists() && world.path(".config").exists());
}

#[test]
fn without_a_receipt_only_the_entry_goes() {
    let world = World::new();
    let config = world.config_with(
        "cursor",
        "{\"mcpServers\": {// Mine\n\"made-refine\": {\"command\": \"/a/redline-mcp\"}}}",
    );
    assert_eq!(world.remove(&config).unwrap(), "{\"mcpServers\": {// Mine\n}}");
}

#[test]
fn a_file_that_cannot_be_parsed_is_named_with_its_line() {
    let world = World::new();
    for (agent, text, expected) in [
        ("cursor", "{\n  \"a\": 1\n  \"b\": 2\n}", "mcp.json, line 2: Expected comma"),
        ("cursor", "\u{feff}{\r\n\r\n  'a': 1}", "mcp.json, line 3: "),
        ("cursor", "\n[]", "line 2: the file must hold an object"),
        ("cursor", "{\n\"mcpServers\": []}", "line 2: `mcpServers` must hold an object"),
        ("cursor", "{}\n{}", "line 2: "),
        ("cursor", &"[".repeat(100_000), "line 1: "),
        ("codex", "a = 1\r\nb = \r\n", "config.toml, line 2: "),
        ("codex", "\nmcp_servers = 1", "line 2: `mcp_servers` must be a table"),
    ] {
        let error = world.config_with(agent, text).plan_adding(&world.home).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let config = world.config("cursor");
    fs::write(&config.path, b"\xff\xfe{\0}\0").unwrap();
    assert!(config.plan_adding(&world.home).unwrap_err().to_string().contains("Save it as UTF-8"));
}

#[test]
fn a_file_that_changes_meanwhile_is_not_overwritten() {
    let world = World::new();
    let config = world.config_with("claude-code", "{}");
    let plan = config.plan_adding(&world.home).unwrap();
    write(&config.path, "{\"live\": 1}");
    assert!(plan.apply(&world.home).unwrap_err().to_string().contains("Try again"));
    assert_eq!(fs::read_to_string(&config.path).unwrap(), "{\"live\": 1}");
}

/// An object with comments and white space in every gap.
fn untidy_object(members: impl Strategy<Value = Vec<String>>) -> impl Strategy<Value = String> {
    let gap = prop::sample::select(&["", " ", "\n", "\n\t", "\r\n  ", "/* , } */", " // é,\n"][..]);
    (members, prop::collection::vec(gap, 12), any::<bool>()).prop_map(
        |(members, gaps, has_trailing_comma)| {
            let spaced =
                members.iter().zip(gaps.chunks(2)).map(|(member, gaps)| [gaps[0], member, gaps[1]].concat());
            let comma = if has_trailing_comma && !members.is_empty() { "," } else { "" };
            format!("{{{}{comma}{}}}", spaced.collect::<Vec<_>>().join(","), gaps[11])
        },
    )
}

fn untidy_config() -> impl Strategy<Value = String> {
    let others = || vec![r#""a": 1"#.to_owned(), r#""b":{"c":[]}"#.to_owned()];
    untidy_object(prop::sample::subsequence(others(), 0..=2)).prop_flat_map(move |servers| {
        let members = [others(), vec![format!("\"mcpServers\": {servers}")]].concat();
        untidy_object(prop::sample::subsequence(members, 0..=3).prop_shuffle())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_layout_is_kept_and_restored(before in untidy_config(), loses_receipt: bool) {
        let world = World::new();
        let config = world.config_with("cursor", &before);
        prop_assert!(only_adds(&before, &world.add(&config)));
        if loses_receipt {
            fs::remove_file(world.home.receipts()).unwrap();
            let after = world.remove(&config).unwrap();
            prop_assert!(!after.contains("made-refine") && after.matches('é').count() == before.matches('é').count());
        } else {
            prop_assert_eq!(world.remove(&config), Some(before));
        }
    }
}
