//! How each agent spells an MCP server in its config.

use std::path::Path;

use redline_ipc::Home;
use serde_json::{Value, json};

const SERVER_KEY: &str = "made-refine";

#[derive(Debug)]
pub struct Agent {
    pub name: &'static str,
    /// The top-level key that holds its servers.
    servers_key: &'static str,
    form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Form {
    Plain,
    TypedStdio,
    Toml,
    OpenCode,
}

/// The first is also the form that most other MCP clients read.
pub const AGENTS: &[Agent] = &[
    Agent { name: "claude-code", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "claude-desktop", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "cursor", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "vscode", servers_key: "servers", form: Form::TypedStdio },
    Agent { name: "codex", servers_key: "mcp_servers", form: Form::Toml },
    Agent { name: "gemini", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "windsurf", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "zed", servers_key: "context_servers", form: Form::Plain },
    Agent { name: "opencode", servers_key: "mcp", form: Form::OpenCode },
];

/// What an agent has to run.
pub struct Entry {
    command: String,
    /// Agents drop most variables, so a home folder other than the default goes in the entry.
    home: Option<String>,
}

impl Entry {
    pub fn new(entrypoint: &Path, home: &Home) -> Self {
        let home = (!home.is_default()).then(|| home.path().display().to_string());
        Self { command: entrypoint.display().to_string(), home }
    }
}

impl Agent {
    /// A whole config that holds only `entry`.
    pub fn config(&self, entry: &Entry) -> Value {
        let (mut server, env_key) = match self.form {
            Form::Plain | Form::Toml => (json!({ "command": entry.command }), "env"),
            Form::TypedStdio => (json!({ "type": "stdio", "command": entry.command }), "env"),
            Form::OpenCode => (json!({ "type": "local", "command": [entry.command] }), "environment"),
        };
        if let Some(home) = &entry.home {
            server[env_key] = json!({ "REDLINE_HOME": home });
        }
        json!({ self.servers_key: { SERVER_KEY: server } })
    }

    /// The same, in the format of the agent's file.
    pub fn config_text(&self, entry: &Entry) -> String {
        let config = self.config(entry);
        match self.form {
            Form::Toml => toml::to_string(&config).expect("an entry holds only strings and tables"),
            _ => format!("{config:#}\n"),
        }
    }
}
