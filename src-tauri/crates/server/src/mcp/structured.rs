//! A tool's answer goes out twice, as text and as `structuredContent`.
//!
//! rmcp takes the second as a tree of values, which costs more to build than the answer itself. So a result passes
//! through rmcp with an empty one, and its text is put there when the line is written.

use rmcp::model::{CallToolResult, ContentBlock, JsonRpcResponse, ServerJsonRpcMessage, ServerResult};
use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WrittenResult<'a> {
    #[serde(flatten)]
    rest: &'a CallToolResult,
    structured_content: Option<&'a RawValue>,
}

pub(super) fn result(json_text: String) -> CallToolResult {
    let mut result = CallToolResult::success(vec![ContentBlock::text(json_text)]);
    result.structured_content = Some(json!({}));
    result
}

/// Any message, with no line break.
pub(super) fn write(message: ServerJsonRpcMessage) -> serde_json::Result<Vec<u8>> {
    match message {
        ServerJsonRpcMessage::Response(JsonRpcResponse {
            jsonrpc,
            id,
            result: ServerResult::CallToolResult(mut rest),
        }) if rest.structured_content.is_some() => {
            rest.structured_content = None;
            let text = rest.content.first().and_then(ContentBlock::as_text);
            let structured_content = text.map(|block| serde_json::from_str(&block.text)).transpose()?;
            let result = WrittenResult { rest: &rest, structured_content };
            serde_json::to_vec(&JsonRpcResponse { jsonrpc, id, result })
        }
        other => serde_json::to_vec(&other),
    }
}
