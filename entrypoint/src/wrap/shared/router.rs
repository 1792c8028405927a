//! Decides where each line goes. The server sees one client, whose ids and progress tokens are integers.

use std::collections::HashMap;
use std::time::Instant;

use super::STDERR_MARK;
use super::clients::{ClientKey, Clients};
use super::handshake::{self, Handshake};
use super::outbox::{MAX_WAITING_BYTES, Outbox};
use crate::json::{Json, Splices};
use crate::message::{
    CANCELLED, DISCOVER, INITIALIZE, INITIALIZED, INTERNAL_ERROR, Id, Message, cancellation_line, error_line,
    result_line,
};
use crate::outline::Outline;
use crate::wrap::stall::{Opening, STALL_TIMEOUT};
use crate::wrap::traffic::clipped;

const PROGRESS: &str = "notifications/progress";
const PROGRESS_TOKEN: &str = "progressToken";
/// In the stateless revision it is the id of the request that subscribed.
const SUBSCRIPTION_ID: &str = "io.modelcontextprotocol/subscriptionId";

/// A client's request that the server has yet to answer.
struct Request {
    client: ClientKey,
    id: Id,
    written_id: String,
    progress_token: Option<String>,
    is_opening: bool,
}

pub struct Router {
    pub clients: Clients,
    pub server_name: Option<String>,
    server: Outbox,
    handshake: Handshake,
    /// By the id that the server knows, which is also the progress token that it knows.
    open: HashMap<i64, Request>,
    last_id: i64,
    /// Since when a handshake or a tool list has been asked for, and none answered.
    unanswered_since: Option<Instant>,
    /// The server's own requests: whom each went to, and its id as the server wrote it.
    asked: HashMap<Id, (ClientKey, String)>,
}

impl Router {
    pub fn new(server: Outbox) -> Self {
        let (clients, server_name, handshake, open, last_id, unanswered_since, asked) = Default::default();
        Self { clients, server_name, server, handshake, open, last_id, unanswered_since, asked }
    }

    pub fn is_stalled(&self) -> bool {
        self.unanswered_since.is_some_and(|since| since.elapsed() >= STALL_TIMEOUT)
    }

    pub fn client_left(&mut self, client: ClientKey) {
        self.clients.remove(client);
        // The handshake is for the others too.
        let is_wanted =
            |id: i64, request: &Request| request.client != client || self.handshake.is_open_as(id);
        for (id, _) in self.open.extract_if(|id, request| !is_wanted(*id, request)) {
            self.server.send(cancellation_line(&id.to_string(), "The client has left."));
        }
        for (_, (_, id)) in self.asked.extract_if(|_, (asked, _)| *asked == client) {
            self.server.send(error_line(Some(&id), INTERNAL_ERROR, "The client has left."));
        }
    }

    pub fn hear_client(&mut self, client: ClientKey, line: &[u8], message: &Message<'_>) -> Option<()> {
        self.clients.note_name(client, || message.client_name().as_deref().map(clipped));
        let Some(method) = message.method.as_deref() else {
            let id =
                message.id().filter(|id| self.asked.get(id).is_some_and(|(asked, _)| *asked == client))?;
            return self.asked.remove(&id).map(|_| self.server.send(line));
        };
        if self.is_server_behind() {
            let sentence = "The shared server has stopped reading. Try later, or see `redline status`.";
            self.clients.send(client, error_line(Some(message.id?.text()), INTERNAL_ERROR, sentence));
            return None;
        }
        if method == DISCOVER && matches!(self.handshake, Handshake::NotTried) {
            let own = handshake::before_discovery(message);
            self.pass_request(client, own.as_bytes(), &Message::parse(own.as_bytes())?)?;
        }
        if let Handshake::Open { held, held_bytes, .. } = &mut self.handshake {
            held.push((client, line.to_vec()));
            *held_bytes += line.len();
            return None;
        }
        match (method, message.id, &self.handshake) {
            (INITIALIZE, Some(id), Handshake::Made { result }) => {
                self.clients.send(client, result_line(id.text(), &handshake::result_for(message, result)));
            }
            // Others may have subscribed too.
            ("resources/unsubscribe", Some(id), _) => self.clients.send(client, result_line(id.text(), "{}")),
            (_, Some(_), _) => self.pass_request(client, line, message)?,
            (INITIALIZED, None, _) => {}
            (CANCELLED, None, _) => self.pass_cancellation(client, message.param("requestId")?)?,
            (_, None, _) => self.server.send(line),
        }
        Some(())
    }

    fn is_server_behind(&self) -> bool {
        self.server.is_full()
            || matches!(self.handshake, Handshake::Open { held_bytes, .. } if held_bytes > MAX_WAITING_BYTES)
    }

    fn pass_request(&mut self, client: ClientKey, line: &[u8], message: &Message<'_>) -> Option<()> {
        let (method, id, written_id) = (message.method.as_deref()?, message.id()?, message.id?);
        let token = message.param("_meta").and_then(|meta| meta.get(PROGRESS_TOKEN));
        self.last_id += 1;
        let mut splices = Splices::default();
        for place in [written_id].into_iter().chain(token) {
            splices.replace(place, self.last_id.to_string());
        }
        if method == INITIALIZE {
            handshake::drop_roots(message, &mut splices);
            self.handshake = Handshake::Open { server_id: self.last_id, held: Vec::new(), held_bytes: 0 };
        }
        let request = Request {
            client,
            id,
            written_id: written_id.text().to_owned(),
            progress_token: token.map(|token| token.text().to_owned()),
            is_opening: Opening::of(method).is_some(),
        };
        if request.is_opening {
            self.unanswered_since.get_or_insert_with(Instant::now);
        }
        self.open.insert(self.last_id, request);
        self.server.send(splices.apply(line));
        Some(())
    }

    fn pass_cancellation(&mut self, client: ClientKey, written_id: Json<'_>) -> Option<()> {
        let id = Id::of(written_id)?;
        let mut cancelled = self.open.extract_if(|_, request| request.client == client && request.id == id);
        self.server.send(written_id.replaced_by(&cancelled.next()?.0.to_string()));
        Some(())
    }

    pub fn hear_server(&mut self, line: &[u8], message: &Message<'_>) -> Option<()> {
        match (message.method.as_deref(), message.id) {
            (None, id) => self.pass_answer(line, message, server_id(id?)?),
            (Some("ping"), Some(id)) => {
                self.server.send(result_line(id.text(), "{}"));
                Some(())
            }
            (Some(_), Some(id)) => self.ask_client(line, id),
            (Some(method), None) => self.pass_notification(line, message, method),
        }
    }

    /// The client that waits for a line which cannot be passed on gets an error in its place.
    pub fn hear_unreadable(&mut self, outline: Outline, sentence: &str) -> Option<()> {
        let (Some(id), true) = outline.finish() else { return None };
        let answer = error_line(Some(&id), INTERNAL_ERROR, sentence);
        self.hear_server(answer.as_bytes(), &Message::parse(answer.as_bytes())?)
    }

    /// It goes to the client that has been here longest, so that it is shown once.
    pub fn hear_stderr(&self, text: &[u8]) {
        if let Some(client) = self.clients.keys().next() {
            self.clients.send(client, [&[STDERR_MARK], text.trim_ascii_end(), b"\n"].concat());
        }
    }

    fn pass_answer(&mut self, line: &[u8], message: &Message<'_>, id: i64) -> Option<()> {
        let (request, mut splices) = (self.open.remove(&id)?, Splices::default());
        let subscription = message.in_result.meta.and_then(|meta| meta.get(SUBSCRIPTION_ID));
        for place in message.id.into_iter().chain(subscription) {
            splices.replace(place, &request.written_id);
        }
        self.clients.send(request.client, splices.apply(line));
        if request.is_opening {
            self.unanswered_since = None;
            self.server_name = message.server_name().as_deref().map(clipped).or(self.server_name.take());
        }
        if self.handshake.is_open_as(id) {
            self.end_handshake(message.result);
        }
        Some(())
    }

    fn end_handshake(&mut self, result: Option<Json<'_>>) {
        let Handshake::Open { held, .. } = std::mem::replace(&mut self.handshake, Handshake::Refused) else {
            return;
        };
        if let Some(result) = result {
            self.handshake = Handshake::Made { result: result.text().to_owned() };
            self.server.send(format!("{{\"jsonrpc\":\"2.0\",\"method\":\"{INITIALIZED}\"}}\n"));
        }
        for (client, line) in held {
            if let Some(message) = Message::parse(&line).filter(|_| self.clients.has(client)) {
                self.hear_client(client, &line, &message);
            }
        }
    }

    /// MCP does not say which call a server's request belongs to, so it goes on only where that is plain.
    fn ask_client(&mut self, line: &[u8], id: Json<'_>) -> Option<()> {
        let mut candidates: Vec<ClientKey> = self.open.values().map(|request| request.client).collect();
        candidates.retain(|client| self.clients.has(*client));
        if candidates.is_empty() {
            candidates.extend(self.clients.keys());
        }
        candidates.dedup();
        if let [client] = candidates[..] {
            self.asked.insert(Id::of(id)?, (client, id.text().to_owned()));
            self.clients.send(client, line);
        } else {
            let sentence = "This server is shared, and it is not clear which client to ask. Ask again later.";
            self.server.send(error_line(Some(id.text()), INTERNAL_ERROR, sentence));
        }
        Some(())
    }

    fn pass_notification(&mut self, line: &[u8], message: &Message<'_>, method: &str) -> Option<()> {
        if method == PROGRESS {
            let token = message.param(PROGRESS_TOKEN)?;
            let request = self.open.get(&server_id(token)?)?;
            self.clients.send(request.client, token.replaced_by(request.progress_token.as_deref()?));
        } else if method == CANCELLED {
            let (client, _) = self.asked.remove(&Id::of(message.param("requestId")?)?)?;
            self.clients.send(client, line);
        } else if let Some(subscription) = message.param("_meta").and_then(|meta| meta.get(SUBSCRIPTION_ID)) {
            let request = self.open.get(&server_id(subscription)?)?;
            self.clients.send(request.client, subscription.replaced_by(&request.written_id));
        } else {
            self.clients.keys().for_each(|client| self.clients.send(client, line));
        }
        Some(())
    }
}

fn server_id(written: Json<'_>) -> Option<i64> {
    match Id::of(written)? {
        Id::Integer(number) => Some(number),
        Id::Text(text) => text.parse().ok(),
    }
}
