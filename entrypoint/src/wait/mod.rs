//! `wait`: blocks until the project has new work, and then tells a script or wakes an agent.

mod agent;
mod dial;
mod hook;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;
use std::sync::mpsc;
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
    News(WaitNews, UnixStream),
    /// No broker has answered yet, and none can be started. With the cause, if one is known.
    NoBroker(Option<String>),
    AgentEnded,
}

pub fn run(options: Options) -> Result<ExitCode, Failure> {
    let agent = Process::agent();
    let own = AgentGreeting { pid: agent.pid, ..AgentGreeting::own(options.project) };
    let mut greeting = WaitGreeting { agent: own, session: None, started_us: epoch_us() };
    let Some(hook) = options.hook else {
        let print = |sentence: &str| Ok(writeln!(io::stdout(), "{sentence}")?);
        let is_woken = wait(greeting, options.timeout.unwrap_or(Duration::MAX), print)?;
        return Ok(if is_woken { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    };
    let woken = hook::introduce(hook, &agent, &mut greeting).and_then(|session| {
        let Some(session) = session else { return Ok(false) };
        wait(greeting, options.timeout.unwrap_or(HOOK_TIMEOUT), |sentence| {
            hook::wake(hook, &session, sentence)
        })
    });
    // An agent shows any other status as a fault, after each turn.
    Ok(if woken.inspect_err(|error| warn(error)).unwrap_or(false) {
        hook::woken_status(hook)
    } else {
        ExitCode::SUCCESS
    })
}

/// Returns whether it has delivered a wake.
fn wait(
    greeting: WaitGreeting,
    timeout: Duration,
    deliver: impl Fn(&str) -> Result<(), Failure>,
) -> Result<bool, Failure> {
    let (home, (events, inbox)) = (Home::from_env()?, mpsc::channel());
    let (started, is_hook) = (Instant::now(), greeting.session.is_some());
    agent::watch(greeting.agent.pid, &events);
    std::thread::spawn(move || dial::keep_dialling(&home, greeting, &events));
    let mut limit = if is_hook { timeout.min(FIRST_ANSWER) } else { timeout };
    loop {
        match inbox.recv_timeout(limit.saturating_sub(started.elapsed())) {
            Ok(Event::News(WaitNews::Listening, _)) => limit = timeout,
            Ok(Event::News(WaitNews::Wake(sentence), mut broker)) => {
                deliver(&sentence)?;
                // The broker closes once it has stored that, so the next wait cannot get the same work.
                let _ = broker.set_read_timeout(Some(LAST_ANSWER));
                let _ = broker.write_all(DELIVERED.as_bytes()).and_then(|()| broker.read(&mut [0]));
                return Ok(true);
            }
            Ok(Event::News(WaitNews::Refused(reason), _)) => return Err(reason.into()),
            Ok(Event::NoBroker(cause)) => {
                let cause = cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
                warn(format!("Redline is not running{cause}; open the app, or run `redline serve`"));
                if is_hook {
                    return Ok(false);
                }
            }
            Ok(Event::News(WaitNews::Replaced, _) | Event::AgentEnded) | Err(_) => return Ok(false),
        }
    }
}
