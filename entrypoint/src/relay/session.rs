//! What the agent has said that a new broker must hear again.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use redline_ipc::{AgentGreeting, Greeting, REFUSED_BY_ENTRYPOINT};

use crate::json::{Json, Splices};
use crate::message::{CALL, CANCELLED, INITIALIZE, INITIALIZED, Id, Message, OWN_ID, cancellation_line};

const WATCH: &str = "watch_edits";
/// This keeps the greeting within what a broker reads.
pub const MAX_WATCHES: usize = 1000;
/// The same. Only the earliest can have reached a broker that still worked.
const MAX_REFUSED: usize = 256;
const LONGEST_WATCH_SECONDS: f64 = 600.0;
/// A longer request may well be what a broker died of.
const LONG_REQUEST_BYTES: usize = 16 * 1024;
/// A short one is a suspect once it has been open at two crashes.
const MAX_CRASHES: usize = 2;
/// A watch is open at every crash, whatever the cause.
const MAX_CRASHES_IN_WATCH: usize = 10;

pub struct Request {
    id: Id,
    /// As the agent wrote it.
    pub written_id: String,
    pub method: String,
    is_watch: bool,
    pub line: Vec<u8>,
    pub arrived: Instant,
    /// When a watch's own timeout ends; for any other request, at once.
    pub answer_due: Instant,
    /// How many brokers have died with it.
    crashes: usize,
}

impl Request {
    /// Whether the next broker must be spared it.
    pub fn is_blamed_for_crash(&self) -> bool {
        let limit = if self.is_watch { MAX_CRASHES_IN_WATCH } else { MAX_CRASHES };
        self.crashes >= limit || (self.crashes > 0 && self.line.len() > LONG_REQUEST_BYTES)
    }
}

pub struct Session {
    greeting: AgentGreeting,
    /// The `initialize` that has been answered, under the relay's own id.
    handshake: Vec<u8>,
    initialized: Vec<u8>,
    /// Oldest first. Only these get an answer, and each gets one.
    open: VecDeque<Request>,
    /// The current broker's own requests, such as for roots.
    asked: Vec<Id>,
    /// What the relay has refused since a broker last spoke, with when each arrived.
    refused: Vec<(Id, Instant)>,
    /// The current broker has answered the ping, which it does before it reads any other request.
    has_broker_answered: bool,
}

/// What is to become of a line from the agent.
pub enum Heard<'a> {
    Request(&'a Request),
    OneWatchTooMany(Request),
    IdInUse(Request),
    Other(Vec<u8>),
    /// It answers a broker that has gone.
    Stale,
}

pub fn ping() -> Vec<u8> {
    format!("{{\"jsonrpc\":\"2.0\",\"id\":{OWN_ID},\"method\":\"ping\"}}\n").into()
}

impl Session {
    pub fn new(project: Option<OsString>) -> Self {
        let greeting = AgentGreeting::own(project);
        let (handshake, initialized, open, asked, refused) = Default::default();
        Self { greeting, handshake, initialized, open, asked, refused, has_broker_answered: false }
    }

    pub fn open(&self) -> &VecDeque<Request> {
        &self.open
    }

    pub fn watches(&self) -> usize {
        self.open.iter().filter(|request| request.is_watch).count()
    }

    pub fn greeting(&self) -> Greeting {
        let waited = |(id, arrived): (&Id, &Instant)| {
            let id = match id {
                Id::Integer(number) => number.to_string(),
                Id::Text(text) => text.clone(),
            };
            (id, arrived.elapsed().as_millis() as u64)
        };
        let open = self.open.iter().map(|request| (&request.id, &request.arrived));
        let refused = self.refused.iter().map(|(id, arrived)| (id, arrived));
        Greeting::Agent(AgentGreeting {
            waited_ms: open.chain(refused).map(waited).collect(),
            ..self.greeting.clone()
        })
    }

    /// Answers open requests in a broker's place, and returns the lines that cancel them.
    pub fn refuse(
        &mut self,
        refusal: impl Fn(&Request) -> Option<String>,
        agent: &mut impl Write,
    ) -> io::Result<Vec<u8>> {
        let (mut answers, mut cancellations) = (Vec::new(), Vec::new());
        for request in &self.open {
            let Some(answer) = refusal(request) else { continue };
            answers.push(answer);
            let sent_id = Message::parse(&request.line).and_then(|message| message.id);
            let sent_id = sent_id.map_or("null", Json::text);
            cancellations.extend(cancellation_line(sent_id, REFUSED_BY_ENTRYPOINT).bytes());
            if self.refused.len() < MAX_REFUSED {
                self.refused.push((request.id.clone(), request.arrived));
            }
        }
        for answer in answers {
            self.tell_agent(answer.as_bytes(), agent)?;
        }
        Ok(cancellations)
    }

    /// A dying broker's socket still takes connections for a while, and that is no second crash.
    pub fn broker_crashed(&mut self) {
        if self.has_broker_answered {
            self.open.iter_mut().for_each(|request| request.crashes += 1);
        }
    }

    /// It has read the greeting, which names what was refused.
    pub fn broker_answered(&mut self) {
        self.refused.clear();
        self.has_broker_answered = true;
    }

    /// What brings a new broker up to date. The ping makes it show that it is there.
    pub fn replay(&mut self) -> Vec<u8> {
        self.asked.clear();
        self.has_broker_answered = false;
        let mut lines = ping();
        lines.extend(&self.handshake);
        self.open.iter().for_each(|request| lines.extend(&request.line));
        lines.extend(&self.initialized);
        lines
    }

    pub fn hear_agent(&mut self, line: Vec<u8>) -> Heard<'_> {
        let Some(message) = Message::parse(&line) else { return Heard::Other(line) };
        match (message.method.as_deref(), message.id()) {
            (Some(method), Some(id)) => {
                self.greeting.client = self.greeting.client.take().or_else(|| message.client_name());
                let (method, arrived) = (method.to_owned(), Instant::now());
                let answer_due = arrived + own_timeout(&message).unwrap_or_default();
                let tool = message.param("name").and_then(|name| name.string());
                let is_watch = method == CALL && tool.as_deref() == Some(WATCH);
                let written_id = message.id.map(Json::text).unwrap_or_default().to_owned();
                let line = message.id.and_then(with_plain_integer).unwrap_or(line);
                let request =
                    Request { id, written_id, method, is_watch, line, arrived, answer_due, crashes: 0 };
                if self.open.iter().any(|open| open.id == request.id) {
                    return Heard::IdInUse(request);
                }
                return match is_watch && self.watches() == MAX_WATCHES {
                    true => Heard::OneWatchTooMany(request),
                    false => Heard::Request(self.open.push_back_mut(request)),
                };
            }
            (Some(INITIALIZED), None) => self.initialized.clone_from(&line),
            (Some(CANCELLED), None) => {
                let written_id = message.param("requestId");
                let cancelled = written_id.and_then(Id::of);
                self.open.retain(|request| Some(&request.id) != cancelled.as_ref());
                return Heard::Other(written_id.and_then(with_plain_integer).unwrap_or(line));
            }
            (None, Some(id)) => match self.asked.iter().position(|asked| *asked == id) {
                Some(place) => drop(self.asked.remove(place)),
                None => return Heard::Stale,
            },
            (None, None) => return Heard::Stale,
            (Some(_), None) => {}
        }
        Heard::Other(line)
    }

    /// Passes a line on, unless it is an answer that the agent does not wait for.
    pub fn tell_agent(&mut self, line: &[u8], agent: &mut impl Write) -> io::Result<()> {
        let mut splices = Splices::default();
        if let Some(message) = Message::parse(line)
            && let Some((id, written_id)) = message.id().zip(message.id)
        {
            if message.method.is_some() {
                self.asked.push(id);
            } else {
                let place = self.open.iter().position(|request| request.id == id);
                let Some(request) = place.and_then(|place| self.open.remove(place)) else { return Ok(()) };
                if request.method == INITIALIZE && message.result.is_some() {
                    let own = Message::parse(&request.line).and_then(|message| message.id);
                    self.handshake = own.map(|id| id.replaced_by(OWN_ID)).unwrap_or_default();
                }
                splices.replace(written_id, request.written_id);
            }
        }
        splices.write(line, agent)?;
        agent.flush()
    }
}

/// The line with `7` for an id such as `7.0`, which a broker cannot read.
fn with_plain_integer(id: Json<'_>) -> Option<Vec<u8>> {
    let Id::Integer(number) = Id::of(id)? else { return None };
    Some(id.replaced_by(&number.to_string()))
}

fn own_timeout(request: &Message<'_>) -> Option<Duration> {
    let given = request.param("arguments")?.get("timeoutSeconds")?;
    let seconds: f64 = given.text().trim_matches('"').parse().ok()?;
    Duration::try_from_secs_f64(seconds.min(LONGEST_WATCH_SECONDS)).ok()
}
