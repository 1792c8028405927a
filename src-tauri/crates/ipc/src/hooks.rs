//! How each agent's hook is called, and how it wakes the agent. `setup` installs what `wait` speaks.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::IgnoredAny;

/// What `setup` gives a hook as its timeout. The waiter ends a minute sooner, while its agent still listens.
pub const HOOK_SECONDS: u64 = 8 * 60 * 60;

#[derive(Debug)]
pub struct Hook {
    pub agent: &'static str,
    /// Part of the name of the agent's program, and the arguments that make it run headless.
    pub program: &'static str,
    pub headless_arguments: &'static [&'static str],
    /// A variable, and the value that it has when a person uses the agent.
    pub interactive_sign: Option<(&'static str, &'static str)>,
    /// The variable that holds the agent's process id.
    pub pid_variable: Option<&'static str>,
    /// Whether a process has one conversation at a time. Its hooks then outlive `/clear`, which changes the session id.
    pub has_one_session: bool,
    /// The event at the start of a turn. Its hook listens once the turn is over, because an interrupted turn runs no other.
    pub turn_start_event: Option<&'static str>,
    pub project_clue: ProjectClue,
    pub signal: Signal,
}

/// What tells the project. It is what the agent's MCP connection goes by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProjectClue {
    VariablesThenCwd,
    Cwd,
    WorkspaceRoots,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// The sentence on stderr, and exit status 2.
    ExitTwo,
    /// A turn started through Codex's daemon, or else by `codex queue`.
    CodexTurn,
    /// `{"followup_message": SENTENCE}` on stdout.
    FollowUp,
}

pub const CLAUDE_CODE_HOOK: Hook = Hook {
    agent: "claude-code",
    program: "claude",
    headless_arguments: &["-p", "--print"],
    // `claude -p` would block on the hook.
    interactive_sign: Some(("CLAUDE_CODE_ENTRYPOINT", "cli")),
    pid_variable: Some("CLAUDE_PID"),
    has_one_session: true,
    turn_start_event: Some("UserPromptSubmit"),
    project_clue: ProjectClue::VariablesThenCwd,
    signal: Signal::ExitTwo,
};

pub const CODEX_HOOK: Hook = Hook {
    agent: "codex",
    program: "codex",
    headless_arguments: &["exec", "e"],
    interactive_sign: None,
    pid_variable: None,
    has_one_session: false,
    turn_start_event: Some("UserPromptSubmit"),
    project_clue: ProjectClue::Cwd,
    signal: Signal::CodexTurn,
};

pub const CURSOR_HOOK: Hook = Hook {
    agent: "cursor",
    program: "cursor",
    headless_arguments: &["-p", "--print"],
    interactive_sign: None,
    pid_variable: None,
    has_one_session: false,
    turn_start_event: None,
    project_clue: ProjectClue::WorkspaceRoots,
    signal: Signal::FollowUp,
};

pub const HOOKS: &[&Hook] = &[&CLAUDE_CODE_HOOK, &CODEX_HOOK, &CURSOR_HOOK];

/// What an agent writes to a hook's stdin, as far as Redline reads it.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct HookInput {
    pub session_id: Option<String>,
    pub cwd: Option<String>,
    pub hook_event_name: Option<String>,
    pub transcript_path: Option<PathBuf>,
    pub turn_id: Option<String>,
    /// The rest is Cursor's.
    pub conversation_id: Option<String>,
    pub workspace_roots: Vec<String>,
    pub cursor_version: Option<IgnoredAny>,
    pub status: Option<String>,
}
