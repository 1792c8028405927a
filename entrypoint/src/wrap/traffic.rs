//! Follows the conversation, to know which tool an answer is from and how long it took.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Instant;

use redline_ipc::{CallRecord, Ending, Home};

use super::ids::IntegerIds;
use super::options::Options;
use super::recorder::Recorder;
use super::stall::{Opening, Stalls};
use super::{repair, schemas};
use crate::json::{Json, Splices};
use crate::lock::lock;
use crate::message::{CALL, CANCELLED, Id, Message};

/// A server that leaves this many unanswered will not answer them.
pub const MAX_OPEN: usize = 16_384;
const MAX_NAME_BYTES: usize = 512;

struct Request {
    /// `None` unless it is a call.
    tool: Option<String>,
    opening: Option<Opening>,
    sent: Instant,
}

pub struct Traffic {
    server: String,
    /// The server is called after its command until it gives its own name.
    is_named: bool,
    client: Option<String>,
    drops_output_schema: bool,
    repairs_schemas: bool,
    passes_string_ids: bool,
    tools_with_schema: HashSet<String>,
    open: HashMap<Id, Request>,
    integer_ids: Option<IntegerIds>,
    stalls: Stalls,
    recorder: Option<Recorder>,
}

/// Writes a server's line with its repairs.
pub fn pass_answer(
    line: &[u8],
    message: &Message<'_>,
    traffic: &Mutex<Traffic>,
    client: &mut impl Write,
) -> io::Result<()> {
    let mut splices = Splices::default();
    let has_output_schema = lock(traffic).hear_server(message, &mut splices);
    repair::add_structured_content(message, has_output_schema, &mut splices);
    splices.write(line, client)
}

impl Traffic {
    pub fn new(options: &Options) -> Self {
        Self {
            server: options.first_name(),
            is_named: options.name.is_some(),
            client: None,
            drops_output_schema: options.drop_output_schema,
            repairs_schemas: options.repair_schemas,
            passes_string_ids: !options.integer_ids && !options.is_shared,
            tools_with_schema: HashSet::new(),
            open: HashMap::new(),
            integer_ids: (options.integer_ids && !options.is_shared).then(IntegerIds::default),
            stalls: Stalls::default(),
            recorder: Home::from_env().ok().map(Recorder::start),
        }
    }

    pub fn open_requests(&self) -> usize {
        self.open.len()
    }

    pub fn hear_client(&mut self, message: &Message<'_>, splices: &mut Splices<'_>) -> Option<()> {
        let method = message.method.as_deref()?;
        if method == CANCELLED {
            let spelled = message.param("requestId")?;
            let id = Id::of(spelled)?;
            self.integer_ids.iter().for_each(|ids| ids.follow_cancellation(&id, spelled, splices));
            return self.open.remove(&id).map(|request| self.record(request, Ending::Cancelled));
        }
        let id = message.id()?;
        if let Some(ids) = &mut self.integer_ids {
            ids.lend(&id, message.id?, |number| self.open.contains_key(number), splices);
        }
        let opening = Opening::of(method);
        if let Some(opening) = opening {
            self.stalls.watch(opening, &self.server, matches!(id, Id::Text(_)) && self.passes_string_ids);
        }
        self.client = self.client.take().or_else(|| message.client_name().as_deref().map(clipped));
        if self.open.len() >= MAX_OPEN {
            self.open.clear();
        }
        let tool =
            (method == CALL).then(|| message.param("name")?.string().as_deref().map(clipped)).flatten();
        self.open.insert(id, Request { tool, opening, sent: Instant::now() });
        Some(())
    }

    /// Returns whether the message answers a call of a tool whose `outputSchema` the client has seen.
    fn hear_server(&mut self, message: &Message<'_>, splices: &mut Splices<'_>) -> bool {
        if let Some(tools) = message.in_result.tools.filter(|_| message.in_result.content.is_none()) {
            tools.for_each_item(|tool| self.note_tool(tool, splices));
        }
        let Some(request) = self.take_answered(message, splices) else { return false };
        let has_schema = request.tool.as_ref().is_some_and(|tool| self.tools_with_schema.contains(tool));
        let has_failed = message.result.is_none() || message.in_result.is_error;
        self.record(request, if has_failed { Ending::Error } else { Ending::Ok });
        has_schema
    }

    /// Calls that the server never answered have failed.
    pub fn finish(&mut self) {
        std::mem::take(&mut self.open).into_values().for_each(|request| self.record(request, Ending::Error));
        self.recorder.take().into_iter().for_each(Recorder::flush);
    }

    fn take_answered(&mut self, message: &Message<'_>, splices: &mut Splices<'_>) -> Option<Request> {
        // The server's own requests have ids too.
        let mut id = message.id().filter(|_| message.method.is_none())?;
        if let Some(ids) = &mut self.integer_ids {
            id = ids.restore(id, message.id?, splices);
        }
        let request = self.open.remove(&id)?;
        if let Some(opening) = request.opening {
            self.stalls.answered(opening);
        }
        if request.opening == Some(Opening::Handshake)
            && let Some(name) = message.server_name().filter(|_| !self.is_named)
        {
            self.server = clipped(&name);
        }
        Some(request)
    }

    fn note_tool(&mut self, tool: Json<'_>, splices: &mut Splices<'_>) {
        if self.repairs_schemas {
            let output_schema = tool.get("outputSchema").filter(|_| !self.drops_output_schema);
            for schema in [tool.get("inputSchema"), output_schema].into_iter().flatten() {
                schemas::repair(schema, splices);
            }
        }
        if self.drops_output_schema {
            return splices.remove_members(tool, &["outputSchema"]);
        }
        let Some(name) = tool.get("name").and_then(Json::string).as_deref().map(clipped) else { return };
        match tool.get("outputSchema").is_some_and(Json::is_object) {
            true => self.tools_with_schema.insert(name),
            false => self.tools_with_schema.remove(&name),
        };
    }

    fn record(&self, request: Request, outcome: Ending) {
        if let Some((recorder, tool)) = self.recorder.as_ref().zip(request.tool) {
            let (server, client) = (self.server.clone(), self.client.clone().unwrap_or_default());
            let duration_us = request.sent.elapsed().as_micros() as u64;
            recorder.record(CallRecord { server, client, tool, duration_us, outcome });
        }
    }
}

pub fn clipped(name: &str) -> String {
    name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned()
}
