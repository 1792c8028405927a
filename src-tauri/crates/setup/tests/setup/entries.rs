//! Where an entry goes, what becomes of one that is there, and how one is judged.

use std::fs;

use redline_setup::{AGENTS, Agent, ConfigStatus, Level};
use serde_json::json;

use crate::support::*;

fn places(world: &World, level: &Level) -> Vec<String> {
    let configs = AGENTS.iter().flat_map(|agent| agent.configs_to_write(&world.machine, level));
    configs.map(|config| world.machine.abbreviate(&config.path)).collect()
}

#[test]
fn each_config_is_where_its_agent_looks() {
    let mut world = World::new();
    let mut expected = [
        "~/.claude.json",
        "~/.config/Claude/claude_desktop_config.json",
        "~/.cursor/mcp.json",
        "~/.config/Code/User/mcp.json",
        "~/.codex/config.toml",
        "~/.gemini/settings.json",
        "~/.config/devin/mcp_config.json",
        "~/.config/zed/settings.json",
        "~/.config/opencode/opencode.json",
    ];
    assert_eq!(places(&world, &Level::User), expected);

    let moved = [
        ("CLAUDE_CONFIG_DIR", "/a"),
        ("CODEX_HOME", "/b"),
        ("GEMINI_CLI_HOME", "/c"),
        ("XDG_CONFIG_HOME", "/d"),
    ];
    world.machine.variables = moved.map(|(name, folder)| (name.into(), folder.into())).into();
    world.machine.is_macos = true;
    expected[0] = "/a/.claude.json";
    expected[1] = "~/Library/Application Support/Claude/claude_desktop_config.json";
    expected[3] = "~/Library/Application Support/Code/User/mcp.json";
    expected[4] = "/b/config.toml";
    expected[5] = "/c/.gemini/settings.json";
    expected[8] = "/d/opencode/opencode.json";
    assert_eq!(places(&world, &Level::User), expected);
    world.machine.is_macos = false;
    assert_eq!(places(&world, &Level::User)[7], "/d/zed/settings.json");

    assert_eq!(
        places(&world, &Level::Project("/p".into())).join(" "),
        "/p/.mcp.json /p/.cursor/mcp.json /p/.vscode/mcp.json /p/.codex/config.toml /p/.gemini/settings.json \
         /p/.devin/mcp_config.json /p/.zed/settings.json /p/opencode.json"
    );
}

#[test]
fn windsurf_gets_each_folder_that_exists() {
    let world = World::new();
    let windsurf = || {
        places(&world, &Level::User)
            .into_iter()
            .filter(|path| path.ends_with("mcp_config.json"))
            .collect::<Vec<_>>()
    };
    fs::create_dir_all(world.path(".codeium/windsurf")).unwrap();
    assert_eq!(windsurf(), ["~/.codeium/windsurf/mcp_config.json"]);
    fs::create_dir_all(world.path(".config/devin")).unwrap();
    assert_eq!(windsurf().len(), 2);
}

#[test]
fn opencode_keeps_its_file_name_and_its_shape() {
    let world = World::new();
    for (before, pointer) in [
        (r#"{"mcp": {"servers": {}}}"#, "/mcp/servers/made-refine/type"),
        (r#"{"mcp": {"servers": {"type": "remote"}}}"#, "/mcp/made-refine/type"),
    ] {
        write(&world.path(".config/opencode/opencode.jsonc"), before);
        let config = world.config("opencode");
        assert!(config.path.ends_with("opencode.jsonc"));
        assert_eq!(meaning(&config, &world.add(&config)).pointer(pointer).unwrap(), "local");
        assert_eq!(world.remove(&config).unwrap(), before);
    }
}

#[test]
fn another_servers_entry_keeps_its_settings_and_comes_back() {
    let world = World::new();
    let (command, env) = (world.home.entrypoint(), json!({ "KEY": "1", "REDLINE_HOME": world.home.path() }));
    let json = r#"{"mcpServers": {"made-refine": {"type": "http", "url": "u", "args": [ "-y" ], "env": {"KEY": "1"}, "tools": {"a": 1}}}}"#;
    let toml = "[mcp_servers.\"made-refine\"]\r\ncommand = 'npx' # Why\r\nargs = [\r\n  '-y',\r\n]\r\nenv.KEY = '1'\r\n\r\n\
                [mcp_servers.made-refine.tools]\r\na = 1";
    for (agent, before, key) in [("cursor", json, "mcpServers"), ("codex", toml, "mcp_servers")] {
        let config = world.config_with(agent, before);
        assert_eq!(world.remove(&config).unwrap(), before);
        assert!(config.plan_adding(&world.home).unwrap().meets_namesake);
        let after = world.add(&config);
        let expected = json!({ "command": command, "args": [], "env": env, "tools": { "a": 1 } });
        assert_eq!(meaning(&config, &after)[key]["made-refine"], expected);
        assert!(
            has_one_line_ending(&after) && after.contains("# Why") == before.contains("# Why"),
            "{after}"
        );
        assert_eq!(world.remove(&config).unwrap(), before);
    }
}

#[test]
fn an_older_entry_of_redlines_keeps_its_arguments() {
    let mut world = World::new();
    let config = world.config_with("cursor", "{ }");
    let with_arguments = world.add(&config).replace("\"env\"", "\"args\": [\"--project\", \"/p\"], \"env\"");
    write(&config.path, &with_arguments.replace("/bin/", "/old/"));
    assert_eq!(world.add(&config), with_arguments);

    world.home = redline_ipc::Home::at(&world.path("moved")).unwrap();
    let entry = &meaning(&config, &world.add(&config))["mcpServers"]["made-refine"];
    assert_eq!(
        (&entry["env"]["REDLINE_HOME"], &entry["args"][1]),
        (&json!(world.path("moved")), &json!("/p"))
    );
}

#[test]
fn an_entry_that_cannot_work_says_why() {
    let world = World::new();
    let config = world.config_with("claude-code", "{}");
    let status = |text: &str| {
        write(&config.path, text);
        config.status(&world.machine, &world.home, Some("/p".as_ref())).unwrap()
    };
    let good = world.add(&config);
    assert!(format!("{:?}", status(&good)).contains("which is missing"));
    write(&world.home.entrypoint(), "");
    assert_eq!((status("{}"), status(&good)), (ConfigStatus::Absent, ConfigStatus::Works));
    for (old, new, expected) in [
        ("redline-mcp", "npx", "is another server"),
        ("REDLINE_HOME", "OTHER", "another REDLINE_HOME"),
        ("\"command\"", "\"disabled\": true, \"command\"", "switched off"),
        ("{", "{ // Mine\n", "may not read the file's comments"),
        ("{", r#"{"projects": {"/p": {"mcpServers": {"made-refine": {}}}},"#, "claude mcp remove"),
    ] {
        let judged = format!("{:?}", status(&good.replacen(old, new, 1)));
        assert!(judged.contains(expected), "{judged}");
    }
}

#[test]
fn an_agent_is_found_by_its_folder_its_file_or_its_program() {
    for (sign, agent) in [
        (".claude/x", "claude-code"),
        (".claude.json", "claude-code"),
        (".config/Code/x", "vscode"),
        (".cursor/x", "cursor"),
        ("bin/codex", "codex"),
    ] {
        let mut world = World::new();
        world.machine.variables.insert("PATH".into(), world.path("bin").into());
        write(&world.path(sign), "");
        let found: Vec<&Agent> = AGENTS.iter().filter(|agent| agent.is_installed(&world.machine)).collect();
        assert_eq!(found.iter().map(|agent| agent.name).collect::<Vec<_>>(), [agent]);
    }
}
