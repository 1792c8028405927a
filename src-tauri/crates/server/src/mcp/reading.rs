//! Reads a client's message as the type that its method names.
//!
//! rmcp's own reader tries every type of the protocol in turn, which is slower and a quarter of a megabyte of code.

use rmcp::ErrorData;
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ClientRequest, ClientResult, CustomResult, JsonRpcVersion2_0,
    RequestId,
};
use serde::Deserialize;
use serde_json::{Value, from_str};

#[derive(Deserialize)]
struct Envelope {
    #[serde(rename = "jsonrpc")]
    _version: JsonRpcVersion2_0,
    id: Option<RequestId>,
    method: Option<String>,
    result: Option<Value>,
    error: Option<ErrorData>,
}

/// `None` if it cannot be read, or is a notification that Redline has no use for.
pub(super) fn message(line: &str) -> Option<ClientJsonRpcMessage> {
    let Envelope { id, method, result, error, .. } = from_str(line).ok()?;
    match (id, method, result, error) {
        (Some(id), Some(method), None, None) => {
            Some(ClientJsonRpcMessage::request(request(&method, line)?, id))
        }
        (None, Some(method), None, None) => {
            notification(&method, line).map(ClientJsonRpcMessage::notification)
        }
        (Some(id), None, Some(result), None) => Some(ClientJsonRpcMessage::response(roots(result), id)),
        (id, None, None, Some(error)) => Some(ClientJsonRpcMessage::error(error, id)),
        _ => None,
    }
}

/// Each method that `Handler` serves is named here. rmcp answers a custom one with "method not found".
fn request(method: &str, line: &str) -> Option<ClientRequest> {
    let custom = || from_str(line).map(ClientRequest::CustomRequest).ok();
    let served = match method {
        "initialize" => from_str(line).map(ClientRequest::InitializeRequest),
        "server/discover" => from_str(line).map(ClientRequest::DiscoverRequest),
        "ping" => from_str(line).map(ClientRequest::PingRequest),
        "tools/list" => from_str(line).map(ClientRequest::ListToolsRequest),
        "tools/call" => from_str(line).map(ClientRequest::CallToolRequest),
        "prompts/list" => from_str(line).map(ClientRequest::ListPromptsRequest),
        "prompts/get" => from_str(line).map(ClientRequest::GetPromptRequest),
        "resources/list" => from_str(line).map(ClientRequest::ListResourcesRequest),
        "resources/templates/list" => from_str(line).map(ClientRequest::ListResourceTemplatesRequest),
        _ => return custom(),
    };
    served.ok().or_else(custom)
}

fn notification(method: &str, line: &str) -> Option<ClientNotification> {
    match method {
        "notifications/initialized" => from_str(line).map(ClientNotification::InitializedNotification).ok(),
        "notifications/cancelled" => from_str(line).map(ClientNotification::CancelledNotification).ok(),
        _ => None,
    }
}

/// Redline asks a client for nothing else. Any other result fails that request at once.
fn roots(result: Value) -> ClientResult {
    match serde_json::from_value(result) {
        Ok(roots) => ClientResult::ListRootsResult(roots),
        Err(_) => ClientResult::CustomResult(CustomResult(Value::Null)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn what_is_served_is_read_as_rmcp_reads_it() {
        let client = json!({ "name": "a", "version": "1" });
        let opening = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
        let params = [json!(null), json!({}), json!({ "name": "a", "_meta": { "sessionId": "b" } }), opening];
        let methods = "initialize server/discover ping tools/list tools/call prompts/list prompts/get \
                       resources/list resources/templates/list no/such";
        let mut messages = vec![
            json!({ "method": "notifications/initialized" }),
            json!({ "method": "notifications/cancelled", "params": { "requestId": 1, "reason": "a" } }),
            json!({ "id": 1, "result": { "roots": [{ "uri": "file:///a" }] } }),
            json!({ "id": 1, "error": { "code": -1, "message": "a" } }),
            json!({ "id": 1, "method": "ping", "result": {} }),
            json!({ "id": 1 }),
        ];
        for method in methods.split(' ') {
            messages.push(json!({ "id": 1, "method": method }));
            messages
                .extend(params.iter().map(|params| json!({ "id": "a", "method": method, "params": params })));
        }
        for mut sent in messages {
            sent["jsonrpc"] = json!("2.0");
            let line = sent.to_string();
            let expected = from_str::<ClientJsonRpcMessage>(&line).ok();
            assert_eq!(format!("{:?}", message(&line)), format!("{expected:?}"), "{line}");
        }
    }
}
