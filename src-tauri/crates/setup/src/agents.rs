//! How each agent spells an MCP server in its config.

use std::path::Path;

use redline_ipc::Home;
use serde_json::{Value, json};

use crate::install::{InstallError, install_entrypoint};

const SERVER_KEY: &str = "made-refine";

#[derive(Debug)]
pub struct Agent {
    pub name: &'static str,
    pub title: &'static str,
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
    Agent { name: "claude-code", title: "Claude Code", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "claude-desktop", title: "Claude Desktop", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "cursor", title: "Cursor", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "vscode", title: "VS Code", servers_key: "servers", form: Form::TypedStdio },
    Agent { name: "codex", title: "Codex", servers_key: "mcp_servers", form: Form::Toml },
    Agent { name: "gemini", title: "Gemini CLI", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "windsurf", title: "Windsurf", servers_key: "mcpServers", form: Form::Plain },
    Agent { name: "zed", title: "Zed", servers_key: "context_servers", form: Form::Plain },
    Agent { name: "opencode", title: "OpenCode", servers_key: "mcp", form: Form::OpenCode },
];

/// What an agent has to run.
pub struct Entry {
    command: String,
    /// Agents drop most variables, so a home folder other than the default goes in the entry.
    home: Option<String>,
}

impl Entry {
    /// Installs the entrypoint that came with `program`, so that the entry works at once.
    pub fn install(home: &Home, program: &Path) -> Result<Self, InstallError> {
        let program = program.canonicalize().unwrap_or_else(|_| program.into());
        let entrypoint = install_entrypoint(home, program.parent().unwrap_or(Path::new("/")))?;
        let home = (!home.is_default()).then(|| home.path().display().to_string());
        Ok(Self { command: entrypoint.display().to_string(), home })
    }
}

impl Agent {
    /// The agent of that name, or else the first, whose form is the common one.
    pub fn named(name: Option<&str>) -> &'static Self {
        let named =
            AGENTS.iter().find(|agent| name.is_some_and(|name| name.eq_ignore_ascii_case(agent.name)));
        named.unwrap_or(&AGENTS[0])
    }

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
