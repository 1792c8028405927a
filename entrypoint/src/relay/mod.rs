//! Passes MCP between the agent and whichever broker runs, and outlives each of them.

mod agent_input;
mod inbox;
mod launcher;
mod link;
mod offline;
mod session;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use agent_input::Places;
use inbox::Inbox;
use launcher::Launcher;
use link::Link;
use redline_ipc::{Home, OfflineManifest, TOO_MANY_AGENTS};
use session::{Heard, Request, Session};

use crate::Failure;
use crate::client_lines::{ClientLine, id_in_use};
use crate::launch::RELAUNCH_DELAY;
use crate::lines::BUFFER_BYTES;
use crate::message::CALL;
use crate::stdio::unbuffered_stdout;

/// How long a call waits for a broker.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a handshake or a list waits for a broker that is on its way, whose tools may be newer.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(3);
const LAUNCH_RETRY: Duration = Duration::from_secs(1);
const QUICK_REDIAL: Duration = Duration::from_millis(20);
const IDLE_REDIAL: Duration = Duration::from_secs(1);
/// A broker whose answer is this late gets a ping, in case it is frozen.
const FIRST_PROBE: Duration = Duration::from_secs(1);
const LATER_PROBES: Duration = Duration::from_secs(30);
/// How long the last answers may take once the agent has closed stdin.
const LAST_ANSWERS: Duration = Duration::from_millis(700);

enum Event {
    FromAgent(ClientLine),
    AgentClosed,
    FromBroker(u64, Vec<u8>),
    BrokerClosed(u64),
    LaunchEnded(Option<String>),
    /// Another thread has failed to write to the agent.
    WriteFailed(io::Error),
    /// Another thread has planned a step for before the relay's own would wake.
    StepPlanned,
}

struct Relay {
    home: Home,
    agent: BufWriter<File>,
    inbox: Inbox,
    places: Places,
    session: Session,
    launcher: Launcher,
    link: Option<Link>,
    links_made: u64,
    next_dial: Instant,
    /// Since when no broker has answered. A connection alone proves nothing: it may lead to a frozen one.
    silent_since: Option<Instant>,
    next_probe: Option<Instant>,
    is_turned_away: bool,
    ends_at: Option<Instant>,
    /// When the relay's own thread wakes, if no event comes first.
    wakes_at: Option<Instant>,
}

/// Returns when the agent has closed stdin or stdout.
pub fn run(project: Option<OsString>) -> Result<(), Failure> {
    let (home, agent) = (Home::from_env()?, unbuffered_stdout()?);
    let (queue, events) = mpsc::channel();
    let shared = Arc::new_cyclic(|own| {
        Mutex::new(Relay::new(home, agent, Session::new(project), Inbox::new(own.clone(), queue)))
    });
    inbox::handle_queue(&shared, &events);
    Ok(())
}

impl Relay {
    fn new(home: Home, agent: File, session: Session, inbox: Inbox) -> Self {
        let (now, mut launcher) = (Instant::now(), Launcher::new());
        launcher.ask(now);
        Self {
            home,
            // An answer then reaches the agent in one write.
            agent: BufWriter::with_capacity(BUFFER_BYTES, agent),
            places: Places::read_agent(inbox.clone()),
            inbox,
            session,
            launcher,
            link: None,
            links_made: 0,
            next_dial: now,
            silent_since: Some(now),
            next_probe: None,
            is_turned_away: false,
            ends_at: None,
            wakes_at: None,
        }
    }

    /// It fails when the agent no longer reads.
    fn handle(&mut self, event: Event) -> io::Result<()> {
        let is_current = |number| self.link.as_ref().is_some_and(|link| link.number == number);
        match event {
            Event::FromAgent(line) => {
                self.places.note_line();
                let refusal = match line {
                    ClientLine::Message(line) => self.forward(line),
                    ClientLine::Refused(answer) => Some(answer),
                };
                if let Some(answer) = refusal {
                    self.agent.write_all(answer.as_bytes())?;
                    self.agent.flush()?;
                }
            }
            Event::AgentClosed => {
                self.ends_at = Some(Instant::now() + LAST_ANSWERS);
                self.link.iter().for_each(Link::finish);
            }
            Event::FromBroker(number, line) if is_current(number) && line == TOO_MANY_AGENTS.as_bytes() => {
                self.launcher.broker_answered();
                (self.link, self.is_turned_away) = (None, true);
                self.silent_since.get_or_insert(Instant::now());
                self.next_dial = Instant::now() + IDLE_REDIAL;
            }
            Event::FromBroker(number, line) if is_current(number) => {
                (self.silent_since, self.is_turned_away) = (None, false);
                self.launcher.broker_answered();
                self.session.broker_answered();
                self.session.tell_agent(&line, &mut self.agent)?;
            }
            Event::BrokerClosed(number) if is_current(number) => self.broker_closed()?,
            Event::FromBroker(..) | Event::BrokerClosed(_) | Event::StepPlanned => {}
            Event::WriteFailed(error) => return Err(error),
            Event::LaunchEnded(failure) => {
                self.launcher.ended(failure);
                self.next_dial = Instant::now();
                // What stood in its way may pass while a call still waits.
                if self.link.is_none() && self.session.open().iter().any(|request| request.method == CALL) {
                    self.launcher.ask(self.next_dial + LAUNCH_RETRY);
                }
            }
        }
        Ok(())
    }

    /// Returns the answer for a line that is refused.
    fn forward(&mut self, line: Vec<u8>) -> Option<String> {
        match (self.session.hear_agent(line), &self.link) {
            (Heard::OneWatchTooMany(watch), _) => return Some(offline::too_many_watches(&watch)),
            (Heard::IdInUse(request), _) => return Some(id_in_use(&request.written_id)),
            (Heard::Request(request), Some(link)) => {
                link.send(&request.line);
                let late = request.answer_due + FIRST_PROBE;
                self.next_probe = Some(self.next_probe.map_or(late, |earlier| earlier.min(late)));
            }
            (Heard::Request(request), None) => {
                self.next_dial = request.arrived;
                if request.method == CALL {
                    self.launcher.ask(request.arrived);
                }
            }
            (Heard::Other(line), Some(link)) => link.send(&line),
            (Heard::Other(_), None) | (Heard::Stale, _) => {}
        }
        None
    }

    fn broker_closed(&mut self) -> io::Result<()> {
        let is_frozen = self.link.as_ref().is_some_and(|link| link.has_timed_out.get());
        self.is_turned_away = false;
        // One that is stopped on purpose takes its socket away first.
        if !is_frozen && self.home.socket().exists() {
            self.session.broker_crashed();
        }
        self.lose_link();
        let refusal = |request: &Request| match request.is_blamed_for_crash() {
            true => offline::refusal(request, offline::CRASHED),
            false => None,
        };
        self.session.refuse(refusal, &mut self.agent).map(drop)
    }

    fn lose_link(&mut self) {
        let now = Instant::now();
        self.link = None;
        // It was told that the input has ended, and has said all that it will.
        if self.silent_since.is_none() {
            self.ends_at = self.ends_at.and(Some(now));
        }
        self.silent_since.get_or_insert(now);
        // Only a crash leaves the socket behind. One that was stopped on purpose stays so until it is needed.
        if !self.session.open().is_empty() || self.home.socket().exists() {
            self.launcher.ask(now + RELAUNCH_DELAY);
        }
    }

    /// Does what has come due.
    fn maintain(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if self.link.is_none() && now >= self.next_dial && !self.is_over(now) {
            self.dial();
        }
        if self.session.open().is_empty() {
            self.next_probe = None;
            return Ok(());
        }
        if let Some(link) = &self.link
            && self.next_probe.is_some_and(|due| now >= due)
            && self.ends_at.is_none()
        {
            link.send(&session::ping());
            self.silent_since.get_or_insert(now);
            self.plan_probe(now + LATER_PROBES);
        }
        match self.silent_since.or(self.is_over(now).then_some(now)) {
            Some(since) => self.stand_in(since, now),
            None => Ok(()),
        }
    }

    fn dial(&mut self) {
        let is_urgent = self.silent_since.is_some_and(|since| since.elapsed() < CALL_TIMEOUT)
            || self.launcher.is_under_way()
            || !self.session.open().is_empty();
        self.next_dial = Instant::now() + if is_urgent { QUICK_REDIAL } else { IDLE_REDIAL };
        // Whatever the fault, a launch either mends it or names it.
        let Ok(stream) = redline_ipc::connect(&self.home, &self.session.greeting()) else {
            self.is_turned_away = false;
            return self.launcher.launch_if_due(&self.home, &self.inbox);
        };
        self.links_made += 1;
        self.link = Link::open(stream, self.links_made, self.inbox.clone()).ok();
        if let Some(link) = &self.link {
            link.send(&self.session.replay());
            self.ends_at.inspect(|_| link.finish());
            self.plan_probe(Instant::now());
        }
    }

    fn plan_probe(&mut self, earliest: Instant) {
        let first_due = self.session.open().iter().map(|request| request.answer_due).min();
        self.next_probe = first_due.map(|due| due.max(earliest) + FIRST_PROBE);
    }

    /// Answers the requests that have waited long enough for a broker.
    fn stand_in(&mut self, silent_since: Instant, now: Instant) -> io::Result<()> {
        let is_over = self.is_over(now);
        let is_expected = self.link.is_some() || self.launcher.is_under_way();
        if is_expected && !is_over && now < silent_since + HANDSHAKE_TIMEOUT {
            return Ok(());
        }
        let has_waited =
            |request: &Request| is_over || now >= request.arrived.max(silent_since) + CALL_TIMEOUT;
        let sentence = match self.link {
            _ if self.is_turned_away => offline::NO_ROOM.to_owned(),
            Some(_) => offline::NOT_ANSWERING.to_owned(),
            None => offline::not_running(self.launcher.failure.as_deref()),
        };
        let is_wanted = self.session.open().iter().any(|request| request.method != CALL);
        let manifest = is_wanted.then(|| OfflineManifest::read(&self.home).ok()).flatten();
        let known = |request: &Request| offline::known_answer(request, manifest.as_ref());
        for line in self.session.open().iter().filter_map(known).collect::<Vec<_>>() {
            self.session.tell_agent(line.as_bytes(), &mut self.agent)?;
        }
        let refusal =
            |request: &Request| if has_waited(request) { offline::refusal(request, &sentence) } else { None };
        let cancellations = self.session.refuse(refusal, &mut self.agent)?;
        // A frozen broker that wakes still runs these calls, and must not count their edits as delivered.
        if !cancellations.is_empty()
            && let Some(link) = &self.link
        {
            link.send(&cancellations);
            self.lose_link();
        }
        Ok(())
    }

    fn next_step(&self) -> Option<Instant> {
        let is_waited_on = self.silent_since.is_some() && !self.session.open().is_empty();
        let steps = [
            is_waited_on.then(|| Instant::now() + QUICK_REDIAL),
            if self.link.is_some() {
                self.next_probe.filter(|_| self.ends_at.is_none())
            } else {
                Some(self.next_dial)
            },
            self.ends_at,
        ];
        steps.into_iter().flatten().min()
    }

    /// A broker closes once it has answered all it was sent, which includes lines that are no requests.
    fn is_done(&self) -> bool {
        let hears_no_more = self.link.is_none() || self.is_over(Instant::now());
        self.ends_at.is_some() && hears_no_more && self.session.open().is_empty()
    }

    fn is_over(&self, now: Instant) -> bool {
        self.ends_at.is_some_and(|end| now >= end)
    }
}
