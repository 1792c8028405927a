//! `wait`: blocks until the project has new work, and then tells a script or wakes an agent.

mod agent;
mod claude;
mod codex;
mod codex_transcript;
mod dial;
mod hook;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use agent::Process;
use codex_transcript::TurnEnd;
use hook::{Call, Moment};
use redline_ipc::{AgentGreeting, DELIVERED, HOOK_SECONDS, Home, Hook, WaitGreeting, WaitNews, epoch_us};

use crate::{Failure, warn};

const HOOK_TIMEOUT: Duration = Duration::from_secs(HOOK_SECONDS - 60);
/// How long a hook waits for its first broker, which may have to be started.
const FIRST_ANSWER: Duration = Duration::from_secs(4);
/// How long the broker may take to store that the wake was delivered.
const LAST_ANSWER: Duration = Duration::from_secs(3);
/// How often a hook looks whether its turn was interrupted. It is well within the quiet before a wake.
const LOOK_AGAIN: Duration = Duration::from_millis(100);

pub struct Options {
    pub project: Option<OsString>,
    pub timeout: Option<Duration>,
    pub hook: Option<&'static Hook>,
}

enum Event {
    News {
        news: WaitNews,
        broker: UnixStream,
    },
    /// No broker has answered yet, and none can be started. With the cause, if one is known.
    NoBroker(Option<String>),
    /// Only Codex's daemon tells this.
    TurnEnded,
    AgentEnded,
}

/// What became of a wake. Unless it is done, its work may wake another agent.
enum Delivery {
    Done,
    /// The user has left this agent.
    Abandoned,
    /// Not now; listen again when the agent's turn has ended.
    AfterTurn,
    /// Not now; listen again after this long.
    After(Duration),
}

pub fn run(options: Options) -> Result<ExitCode, Failure> {
    let agent = Process::agent();
    let own = AgentGreeting { pid: agent.pid, ..AgentGreeting::own(options.project) };
    let greeting = WaitGreeting {
        agent: own,
        own_pid: Some(std::process::id()),
        session: None,
        started_us: epoch_us(),
        only_ends_turn: false,
    };
    let Some(hook) = options.hook else {
        let print = |sentence: &str| {
            writeln!(io::stdout(), "{sentence}")?;
            Ok(Delivery::Done)
        };
        let is_woken = Wait::new(greeting, options.timeout.unwrap_or(Duration::MAX))?.listen(print)?;
        return Ok(if is_woken { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    };
    let woken = run_hook(hook, &agent, greeting, options.timeout.unwrap_or(HOOK_TIMEOUT));
    // An agent shows any other status as a fault, after each turn.
    Ok(if woken.inspect_err(|error| warn(error)).unwrap_or(false) {
        hook::woken_status(hook)
    } else {
        ExitCode::SUCCESS
    })
}

fn run_hook(
    hook: &Hook,
    agent: &Process,
    mut greeting: WaitGreeting,
    timeout: Duration,
) -> Result<bool, Failure> {
    let Some(call) = hook::introduce(hook, agent, &mut greeting)? else { return Ok(false) };
    let mut wait = Wait::new(greeting, timeout)?;
    if !await_turn_end(&call, &mut wait) {
        return Ok(false);
    }
    if call.is_in_daemon {
        codex::follow_in_daemon(&call.session, &wait.events)?;
    }
    wait.listen(|sentence| call.wake(sentence))
}

/// Returns false if the turn's own `Stop` hook takes over, or the agent has ended.
fn await_turn_end(call: &Call, Wait { greeting, inbox, .. }: &mut Wait) -> bool {
    let ended_us = match &call.moment {
        Moment::TurnEnd => Some(greeting.started_us),
        Moment::ClaudeTurnStart => claude::await_turn_end(greeting.agent.pid, greeting.started_us, inbox),
        Moment::CodexTurnStart { transcript, turn_id } => {
            match codex_transcript::await_turn_end(transcript, turn_id, inbox) {
                None | Some(TurnEnd::Completed) => None,
                Some(end) => {
                    // Codex reads no queued message after Esc, and only its daemon has another way to start a turn.
                    greeting.only_ends_turn = end == TurnEnd::Interrupted && !call.is_in_daemon;
                    Some(epoch_us())
                }
            }
        }
    };
    let Some(ended_us) = ended_us else { return false };
    greeting.started_us = ended_us;
    true
}

/// Pauses between two looks at an agent's file. False once the agent has ended.
fn look_again(inbox: &Receiver<Event>) -> bool {
    matches!(inbox.recv_timeout(LOOK_AGAIN), Err(RecvTimeoutError::Timeout))
}

struct Wait {
    home: Home,
    greeting: WaitGreeting,
    began: Instant,
    timeout: Duration,
    events: Sender<Event>,
    inbox: Receiver<Event>,
}

impl Wait {
    fn new(greeting: WaitGreeting, timeout: Duration) -> Result<Self, Failure> {
        let (home, (events, inbox)) = (Home::from_env()?, mpsc::channel());
        agent::watch(greeting.agent.pid, &events);
        Ok(Self { home, greeting, began: Instant::now(), timeout, events, inbox })
    }

    /// Returns whether it ends by delivering a wake.
    fn listen(self, deliver: impl Fn(&str) -> Result<Delivery, Failure>) -> Result<bool, Failure> {
        let is_hook = self.greeting.session.is_some();
        let mut limit = self.timeout;
        if is_hook {
            limit = limit.min(self.began.elapsed() + FIRST_ANSWER);
        }
        self.dial_after(Duration::ZERO);
        let mut is_listening = true;
        while let Ok(event) = self.inbox.recv_timeout(limit.saturating_sub(self.began.elapsed())) {
            match event {
                Event::News { news: WaitNews::Listening, .. } => limit = self.timeout,
                Event::News { news: WaitNews::Wake(sentence), broker, .. } => match deliver(&sentence)? {
                    Delivery::Done => {
                        confirm(broker);
                        return Ok(true);
                    }
                    Delivery::Abandoned => break,
                    Delivery::AfterTurn => is_listening = false,
                    Delivery::After(delay) => self.dial_after(delay),
                },
                Event::News { news: WaitNews::Refused(reason), .. } => return Err(reason.into()),
                Event::News { news: WaitNews::Replaced, .. } | Event::AgentEnded => break,
                Event::TurnEnded if is_listening => {}
                // Its start is earlier than that of the turn's own hook, which takes its place.
                Event::TurnEnded => {
                    self.dial_after(Duration::ZERO);
                    is_listening = true;
                }
                Event::NoBroker(cause) => {
                    let cause = cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
                    warn(format!("Redline is not running{cause}; open the app, or run `redline serve`"));
                    if is_hook {
                        break;
                    }
                }
            }
        }
        Ok(false)
    }

    fn dial_after(&self, delay: Duration) {
        let (home, greeting, events) = (self.home.clone(), self.greeting.clone(), self.events.clone());
        thread::spawn(move || {
            thread::sleep(delay);
            dial::keep_dialling(&home, greeting, &events);
        });
    }
}

/// The broker closes once it has stored the delivery, so the next wait cannot get the same work.
fn confirm(mut broker: UnixStream) {
    let _ = broker.set_read_timeout(Some(LAST_ANSWER));
    let _ = broker.write_all(DELIVERED.as_bytes()).and_then(|()| broker.read(&mut [0]));
}
