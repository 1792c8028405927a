//! Speaks an agent's hook protocol. What differs between agents is [`redline_ipc::HOOKS`].

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use redline_ipc::{Hook, HookInput, ProjectClue, Signal, WaitGreeting};

use super::agent::{Process, file_name};
use super::{Delivery, codex};
use crate::Failure;

/// Cursor may leave stdin open.
const INPUT_TIMEOUT: Duration = Duration::from_secs(2);
/// Grok runs other agents' hooks, and hangs on them.
const GROK_VARIABLE: &str = "GROK_HOOK_EVENT";

/// One run of a hook.
pub struct Call {
    pub session: String,
    pub moment: Moment,
    /// Under a Codex process that serves many threads, and outlives their terminals.
    pub is_in_daemon: bool,
    signal: Signal,
    /// What runs the agent's command line.
    program: PathBuf,
}

/// When in its agent's turn a hook runs.
pub enum Moment {
    TurnEnd,
    ClaudeTurnStart,
    CodexTurnStart { transcript: PathBuf, turn_id: String },
}

/// Puts what the agent says into `greeting`. `None` if this run must not wait.
pub fn introduce(hook: &Hook, agent: &Process, greeting: &mut WaitGreeting) -> Result<Option<Call>, Failure> {
    if env::var_os(GROK_VARIABLE).is_some() || is_headless(hook, agent) {
        return Ok(None);
    }
    let input = read_input()?;
    let own = &mut greeting.agent;
    let session = match hook.project_clue {
        // After an interruption or an error, Cursor sends no follow-up.
        ProjectClue::WorkspaceRoots if input.status.is_some_and(|status| status != "completed") => None,
        ProjectClue::WorkspaceRoots => {
            own.workspace_folder_paths = Some(input.workspace_roots.join(","));
            (own.claude_project_dir, own.working_directory) = (None, None);
            input.conversation_id
        }
        // Cursor also runs Claude Code's hooks.
        _ if input.cursor_version.is_some() || input.conversation_id.is_some() => None,
        project_clue => {
            own.working_directory = input.cwd.or(own.working_directory.take());
            own.workspace_folder_paths = None;
            own.claude_project_dir.take_if(|_| project_clue == ProjectClue::Cwd);
            input.session_id
        }
    };
    own.client = Some(hook.agent.to_owned());
    own.pid = hook.pid_variable.and_then(|name| env::var(name).ok()?.parse().ok()).unwrap_or(own.pid);
    let Some(session) = session.filter(|session| !session.is_empty()) else { return Ok(None) };
    greeting.session = Some(if hook.has_one_session { own.pid.to_string() } else { session.clone() });
    let is_at_turn_start = input.hook_event_name.is_some_and(|event| hook.turn_start_event == Some(&event));
    let moment = match (hook.signal, input.transcript_path, input.turn_id) {
        _ if !is_at_turn_start => Moment::TurnEnd,
        (Signal::CodexTurn, Some(transcript), Some(turn_id)) => {
            Moment::CodexTurnStart { transcript, turn_id }
        }
        (Signal::CodexTurn, ..) => return Ok(None),
        _ => Moment::ClaudeTurnStart,
    };
    Ok(Some(Call {
        session,
        moment,
        is_in_daemon: hook.signal == Signal::CodexTurn && agent.words.iter().any(|word| word == "app-server"),
        signal: hook.signal,
        program: program_of(hook, agent),
    }))
}

/// The running agent's own, since one that came with an app is not on `PATH`.
fn program_of(hook: &Hook, agent: &Process) -> PathBuf {
    match agent.words.first().map(Path::new) {
        Some(own) if own.is_absolute() && own.ends_with(hook.program) && own.is_file() => own.into(),
        _ => hook.program.into(),
    }
}

fn is_headless(hook: &Hook, agent: &Process) -> bool {
    // The second word names a program that an interpreter runs.
    let is_the_agent = agent.words.iter().take(2).any(|word| file_name(word).contains(hook.program));
    // A prompt may hold a subcommand's name, so only the first few words count for those.
    let makes_headless = |(place, word): (usize, &String)| {
        hook.headless_arguments.contains(&word.as_str()) && (word.starts_with('-') || place < 3)
    };
    hook.interactive_sign.is_some_and(|(name, value)| env::var_os(name).is_none_or(|set| set != value))
        || (is_the_agent && agent.words.iter().enumerate().any(makes_headless))
}

fn read_input() -> Result<HookInput, Failure> {
    let (sender, input) = mpsc::channel();
    let first_value = || serde_json::Deserializer::from_reader(io::stdin()).into_iter().next();
    thread::spawn(move || sender.send(first_value()).is_ok());
    let input = input.recv_timeout(INPUT_TIMEOUT).ok().flatten();
    let input = input.ok_or("--hook reads its agent's JSON from stdin, and got none")?;
    Ok(input.map_err(|error| format!("stdin is not a hook's JSON ({error})"))?)
}

impl Call {
    pub fn wake(&self, sentence: &str) -> Result<Delivery, Failure> {
        match self.signal {
            Signal::ExitTwo => writeln!(io::stderr(), "{sentence}")?,
            Signal::FollowUp => {
                writeln!(io::stdout(), "{}", serde_json::json!({ "followup_message": sentence }))?
            }
            Signal::CodexTurn if self.is_in_daemon => return codex::wake_in_daemon(&self.session, sentence),
            Signal::CodexTurn => return codex::wake_by_queue(&self.program, &self.session, sentence),
        }
        Ok(Delivery::Done)
    }
}

pub fn woken_status(hook: &Hook) -> ExitCode {
    ExitCode::from(if hook.signal == Signal::ExitTwo { 2 } else { 0 })
}
