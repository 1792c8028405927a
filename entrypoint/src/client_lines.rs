//! Reads a client's messages, and gives each line that is none its one answer.

use std::io::Read;

use crate::json::Json;
use crate::lines::Lines;
use crate::message::{INVALID_REQUEST, Message, PARSE_ERROR, error_line};
use crate::outline::Outline;

/// Open requests' ids must fit in a greeting.
const MAX_ID_BYTES: usize = 256;

pub enum ClientLine {
    /// A request, a notification or an answer, with its line break.
    Message(Vec<u8>),
    /// The error that the line gets.
    Refused(String),
}

pub fn client_lines(input: impl Read, max_mib: usize) -> impl Iterator<Item = ClientLine> {
    let mut lines = Lines::up_to(max_mib, input);
    std::iter::from_fn(move || lines.next_whole()).filter_map(move |line| match line {
        Ok(line) => check(&line),
        Err(outline) => {
            let sentence = format!("A message is over {max_mib} MiB. Send a shorter one.");
            Some(refuse(outline, INVALID_REQUEST, &sentence))
        }
    })
}

pub fn id_in_use(id: &str) -> String {
    error_line(Some(id), INVALID_REQUEST, "An open request has this id. Give each request its own.")
}

fn check(line: &[u8]) -> Option<ClientLine> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return None;
    }
    let Some(message) = Message::parse(line) else {
        let sentence = "The line is not valid JSON in UTF-8. Send one JSON-RPC message on each line.";
        return Some(refuse(Outline::of(line), PARSE_ERROR, sentence));
    };
    Some(match fault_of(line, &message) {
        Some(fault) => ClientLine::Refused(error_line(message.id.map(Json::text), INVALID_REQUEST, &fault)),
        None => ClientLine::Message([line, b"\n"].concat()),
    })
}

fn fault_of(line: &[u8], message: &Message<'_>) -> Option<String> {
    if !line.starts_with(b"{") {
        return Some("The line is not an object. Send one message on each line, and no batches.".to_owned());
    }
    if message.method.is_none() {
        return (!message.is_answer())
            .then(|| "The message has no `method`. Give it one, as a string.".to_owned());
    }
    if message.id?.text().len() > MAX_ID_BYTES || message.id().is_none() {
        return Some(format!("The id must be an integer, or a string of up to {MAX_ID_BYTES} bytes."));
    }
    let has_bad_params = message.params.is_some_and(|params| !params.is_object() && params.text() != "null");
    has_bad_params.then(|| "`params` must be an object. Send each parameter under its name.".to_owned())
}

/// An answer's id is the server's, and the client would take it for one of its own.
fn refuse(outline: Outline, code: i32, sentence: &str) -> ClientLine {
    let (id, is_answer) = outline.finish();
    ClientLine::Refused(error_line(id.as_deref().filter(|_| !is_answer), code, sentence))
}
