//! `wait`: blocks until the project has new work, and then tells a script or wakes an agent.

mod agent;
mod claude;
mod codex;
mod dial;
mod hook;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use agent::Process;
use redline_ipc::{AgentGreeting, DELIVERED, HOOK_SECONDS, Home, Hook, WaitGreeting, WaitNews, epoch_us};

use crate::{Failure, warn};

const HOOK_TIMEOUT: Duration = Duration::from_secs(HOOK_SECONDS - 60);
/// How long a hook waits for its first broker, which may have to be started.
const FIRST_ANSWER: Duration = Duration::from_secs(4);
/// How long the broker may take to store that the wake was delivered.
const LAST_ANSWER: Duration = Duration::from_secs(3);

pub struct Options {
    pub project: Option<OsString>,
    pub timeout: Option<Duration>,
    pub hook: Option<&'static Hook>,
}

enum Event {
    /// For the greeting that has this `started_us`.
    News {
        started_us: u64,
        news: WaitNews,
        broker: UnixStream,
    },
    /// No broker has answered yet, and none can be started. With the cause, if one is known.
    NoBroker(Option<String>),
    /// Only Codex's daemon tells this.
    TurnEnded {
        is_completed: bool,
    },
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
    let greeting = WaitGreeting { agent: own, session: None, started_us: epoch_us() };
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
    if call.is_at_turn_start {
        let WaitGreeting { agent, started_us, .. } = &mut wait.greeting;
        let Some(ended_us) = claude::await_turn_end(agent.pid, *started_us, &wait.inbox) else {
            return Ok(false);
        };
        *started_us = ended_us;
    }
    if call.is_in_daemon {
        codex::follow_in_daemon(&call.session, &wait.events)?;
        wait.follows_turns = true;
    }
    wait.listen(|sentence| call.wake(sentence))
}

struct Wait {
    home: Home,
    greeting: WaitGreeting,
    began: Instant,
    timeout: Duration,
    /// It is told when turns end, so it stays after a wake in case that turn runs no hook.
    follows_turns: bool,
    events: Sender<Event>,
    inbox: Receiver<Event>,
}

impl Wait {
    fn new(greeting: WaitGreeting, timeout: Duration) -> Result<Self, Failure> {
        let (home, (events, inbox)) = (Home::from_env()?, mpsc::channel());
        agent::watch(greeting.agent.pid, &events);
        Ok(Self { home, greeting, began: Instant::now(), timeout, follows_turns: false, events, inbox })
    }

    /// Returns whether it ends by delivering a wake.
    fn listen(mut self, deliver: impl Fn(&str) -> Result<Delivery, Failure>) -> Result<bool, Failure> {
        let is_hook = self.greeting.session.is_some();
        let mut limit = self.timeout;
        if is_hook {
            limit = limit.min(self.began.elapsed() + FIRST_ANSWER);
        }
        self.dial_after(Duration::ZERO);
        let mut is_listening = true;
        while let Ok(event) = self.inbox.recv_timeout(limit.saturating_sub(self.began.elapsed())) {
            match event {
                Event::News { started_us, .. } if started_us != self.greeting.started_us => {}
                Event::News { news: WaitNews::Listening, .. } => limit = self.timeout,
                Event::News { news: WaitNews::Wake(sentence), broker, .. } => match deliver(&sentence)? {
                    Delivery::Done => {
                        confirm(broker);
                        if !self.follows_turns {
                            return Ok(true);
                        }
                        is_listening = false;
                    }
                    Delivery::Abandoned => break,
                    Delivery::AfterTurn => is_listening = false,
                    Delivery::After(delay) => self.dial_after(delay),
                },
                Event::News { news: WaitNews::Refused(reason), .. } => return Err(reason.into()),
                Event::News { news: WaitNews::Replaced, .. } | Event::AgentEnded => break,
                Event::TurnEnded { is_completed: true } if is_listening => {}
                Event::TurnEnded { is_completed } => {
                    // After a completed turn, the earlier start lets that turn's own hook take this one's place.
                    if !is_completed {
                        self.greeting.started_us = epoch_us();
                    }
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
