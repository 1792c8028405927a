//! Everything that differs from one agent to the next.

use redline_ipc::{CLAUDE_CODE_HOOK, CODEX_HOOK, CURSOR_HOOK};
use serde_json::json;

use super::entry::Form;
use super::{Agent, HookFile};
use crate::machine::Base::{self, Home, OnMacos, Variable, Xdg};
use crate::syntax::Syntax;

const SUPPORT: Base = OnMacos("Library/Application Support");

const COMMON: Agent = Agent {
    name: "",
    title: "",
    user_files: &[],
    project_files: &[],
    syntax: Syntax::JSON,
    servers_key: "mcpServers",
    form: Form::Plain,
    program: None,
    own_folder: None,
    project_consent: None,
    hook: None,
    needs_skill: false,
};

/// The first is also the form that most other MCP clients read.
pub const AGENTS: &[Agent] = &[
    Agent {
        name: "claude-code",
        title: "Claude Code",
        user_files: &[(Variable("CLAUDE_CONFIG_DIR", ""), ".claude.json")],
        project_files: &[".mcp.json"],
        program: Some("claude"),
        own_folder: Some((Home, ".claude")),
        project_consent: Some("approve the server when it asks"),
        hook: Some(&HookFile {
            hook: &CLAUDE_CODE_HOOK,
            user_file: (Variable("CLAUDE_CONFIG_DIR", ".claude"), "settings.json"),
            project_file: ".claude/settings.json",
            event: "Stop",
            has_groups: true,
            settings: || json!({ "type": "command", "asyncRewake": true }),
            // In place of "Stop hook feedback" on the screen, and of "Stop hook blocking error" for the model.
            labels: &[
                ("rewakeSummary", "Redline has new edits"),
                ("rewakeMessage", "The user's Redline hook reports new work:"),
            ],
            needs_version: false,
            approval: Some("mcp__made-refine__*"),
            consent: None,
        }),
        ..COMMON
    },
    Agent {
        name: "claude-desktop",
        title: "Claude Desktop",
        user_files: &[(SUPPORT, "Claude/claude_desktop_config.json")],
        ..COMMON
    },
    Agent {
        name: "cursor",
        title: "Cursor",
        user_files: &[(Home, ".cursor/mcp.json")],
        project_files: &[".cursor/mcp.json"],
        program: Some("cursor"),
        project_consent: Some("approve the server in its MCP settings"),
        hook: Some(&HookFile {
            hook: &CURSOR_HOOK,
            user_file: (Home, ".cursor/hooks.json"),
            project_file: ".cursor/hooks.json",
            event: "stop",
            has_groups: false,
            settings: || json!({ "loop_limit": null }),
            labels: &[],
            needs_version: true,
            approval: None,
            consent: Some("allow made-refine's tools when Cursor first asks"),
        }),
        ..COMMON
    },
    Agent {
        name: "vscode",
        title: "VS Code",
        user_files: &[(SUPPORT, "Code/User/mcp.json")],
        project_files: &[".vscode/mcp.json"],
        syntax: Syntax::JSONC,
        servers_key: "servers",
        form: Form::TypedStdio,
        own_folder: Some((SUPPORT, "Code")),
        ..COMMON
    },
    Agent {
        name: "codex",
        title: "Codex",
        user_files: &[(Variable("CODEX_HOME", ".codex"), "config.toml")],
        project_files: &[".codex/config.toml"],
        syntax: Syntax::Toml,
        servers_key: "mcp_servers",
        program: Some("codex"),
        project_consent: Some("trust this project"),
        hook: Some(&HookFile {
            hook: &CODEX_HOOK,
            user_file: (Variable("CODEX_HOME", ".codex"), "hooks.json"),
            project_file: ".codex/hooks.json",
            event: "Stop",
            has_groups: true,
            settings: || json!({ "type": "command", "async": true }),
            labels: &[],
            needs_version: false,
            // It does not ask about tools that are neither destructive nor open-world.
            approval: None,
            consent: Some("trust the hooks when Codex next starts; until then they are skipped"),
        }),
        needs_skill: true,
        ..COMMON
    },
    Agent {
        name: "gemini",
        title: "Gemini CLI",
        user_files: &[(Variable("GEMINI_CLI_HOME", ""), ".gemini/settings.json")],
        project_files: &[".gemini/settings.json"],
        syntax: Syntax::Json { comments: true, trailing_commas: false },
        program: Some("gemini"),
        project_consent: Some("trust this folder"),
        ..COMMON
    },
    Agent {
        name: "windsurf",
        title: "Windsurf",
        // It was renamed Devin Desktop, and whether new builds read the old file is not known.
        user_files: &[(Home, ".config/devin/mcp_config.json"), (Home, ".codeium/windsurf/mcp_config.json")],
        project_files: &[".devin/mcp_config.json"],
        ..COMMON
    },
    Agent {
        name: "zed",
        title: "Zed",
        user_files: &[(OnMacos(".config"), "zed/settings.json")],
        project_files: &[".zed/settings.json"],
        syntax: Syntax::JSONC,
        servers_key: "context_servers",
        form: Form::WithArguments,
        ..COMMON
    },
    Agent {
        name: "opencode",
        title: "OpenCode",
        user_files: &[(Xdg, "opencode/opencode.json"), (Xdg, "opencode/opencode.jsonc")],
        project_files: &["opencode.json", "opencode.jsonc"],
        syntax: Syntax::JSONC,
        servers_key: "mcp",
        form: Form::OpenCode,
        program: Some("opencode"),
        ..COMMON
    },
];
