//! The answers that the relay gives when no broker does.

use redline_ipc::OfflineManifest;
use serde_json::{Map, Value, json};

use super::session::{MAX_WATCHES, Request};
use crate::message::{CALL, INITIALIZE, INTERNAL_ERROR, METHOD_NOT_FOUND, Message, error_line, result_line};

/// The answer that any broker would give, if there is such a one.
pub fn known_answer(request: &Request, manifest: Option<&OfflineManifest>) -> Option<String> {
    if request.method == "ping" {
        return answer(request, Ok(json!({})));
    }
    let OfflineManifest { versions, results, .. } = manifest?;
    let Some(result) = results.get(&request.method) else {
        let unknown = (METHOD_NOT_FOUND, request.method.as_str());
        return request.method.ends_with("/list").then(|| answer(request, Err(unknown)))?;
    };
    let mut result: Map<String, Value> = serde_json::from_str(result.get()).ok()?;
    let message = Message::parse(&request.line)?;
    if request.method == INITIALIZE {
        let wanted = message.param("protocolVersion").and_then(|version| version.string());
        if let Some(version) = versions.iter().find(|known| Some(known.as_str()) == wanted.as_deref()) {
            result.insert("protocolVersion".to_owned(), json!(version));
        }
    } else if is_stateless(&message) {
        result.extend([("ttlMs".to_owned(), json!(0)), ("cacheScope".to_owned(), json!("private"))]);
    }
    answer(request, Ok(result.into()))
}

/// For a tool call it is a tool error, which the model can read.
pub fn refusal(request: &Request, sentence: &str) -> Option<String> {
    let tool_error = json!({ "content": [{ "type": "text", "text": sentence }], "isError": true });
    answer(request, if request.method == CALL { Ok(tool_error) } else { Err((INTERNAL_ERROR, sentence)) })
}

pub fn not_running(cause: Option<&str>) -> String {
    let cause = cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
    format!(
        "Redline is not running{cause}. Ask the user to open the Redline app or run `redline serve`, \
         then call again."
    )
}

pub const NOT_ANSWERING: &str = "Redline is running but does not answer. Ask the user to quit it, and to open \
    the Redline app or run `redline serve`. Then call again.";

pub const CRASHED: &str = "Redline crashed while it had this request, so it was not sent again. Call again, \
    with less in the arguments if they were long. If that fails too, ask the user to run `redline doctor`.";

pub const NO_ROOM: &str = "Redline has no file handles left for one more agent. Ask the user to close some \
    agents, or to start Redline with a higher `ulimit -n`. Then call again.";

pub fn too_many_watches(watch: &Request) -> String {
    let sentence = format!("{MAX_WATCHES} watches are open already. Cancel them: one at a time is enough.");
    refusal(watch, &sentence).unwrap_or_default()
}

fn answer(request: &Request, outcome: Result<Value, (i32, &str)>) -> Option<String> {
    let mut result = match outcome {
        Ok(result) => result,
        Err((code, sentence)) => return Some(error_line(Some(&request.written_id), code, sentence)),
    };
    if is_stateless(&Message::parse(&request.line)?) {
        result["resultType"] = json!("complete");
    }
    Some(result_line(&request.written_id, &result.to_string()))
}

fn is_stateless(request: &Message<'_>) -> bool {
    request.stateless("protocolVersion").is_some()
}
