//! Writes messages, with the JSON that Redline already has as text.
//!
//! rmcp takes the tool list and `structuredContent` as trees of values, which cost more to build than the answers
//! themselves. So both pass through rmcp empty, and their text is put in when the line is written.

use redline_broker::json::{fill, to_text};
use rmcp::model::{CallToolResult, ContentBlock, ListToolsResult, ServerJsonRpcMessage, ServerResult};
use serde_json::json;

use super::catalog;

pub(super) fn tool_list() -> ListToolsResult {
    ListToolsResult::with_all_items(Vec::new())
}

/// A tool's answer goes out twice, as text and as `structuredContent`.
pub(super) fn result(json_text: String) -> CallToolResult {
    let mut result = CallToolResult::success(vec![ContentBlock::text(json_text)]);
    result.structured_content = Some(json!({}));
    result
}

/// Any message, with its line break.
pub(super) fn line(message: ServerJsonRpcMessage) -> String {
    let written = to_text(&message);
    let ServerJsonRpcMessage::Response(response) = message else { return written + "\n" };
    let filled = match &response.result {
        ServerResult::ListToolsResult(_) => fill(&written, "tools", &catalog::tools()),
        ServerResult::CallToolResult(CallToolResult { content, structured_content: Some(_), .. })
            if let Some(block) = content.first().and_then(ContentBlock::as_text) =>
        {
            fill(&written, "structuredContent", &block.text)
        }
        _ => written,
    };
    filled + "\n"
}

#[cfg(test)]
mod tests {
    use rmcp::model::RequestId;
    use serde_json::Value;

    use super::*;

    const LOOKALIKE: &str = r#""structuredContent":{},"tools":[] \"#;

    fn written(result: ServerResult) -> Value {
        let message = ServerJsonRpcMessage::response(result, RequestId::String(LOOKALIKE.into()));
        let written: Value = serde_json::from_str(&line(message)).unwrap();
        assert_eq!(written["id"], LOOKALIKE);
        written["result"].clone()
    }

    #[test]
    fn text_that_looks_like_a_key_stays_text() {
        let answer = json!({ "structuredContent": {}, "comment": LOOKALIKE });
        let ok = written(ServerResult::CallToolResult(result(answer.to_string())));
        assert_eq!(ok["content"][0]["text"], answer.to_string());
        assert_eq!(ok["structuredContent"], answer);

        let failed = CallToolResult::error(vec![ContentBlock::text(LOOKALIKE)]);
        let failed = written(ServerResult::CallToolResult(failed));
        assert_eq!(failed["content"][0]["text"], LOOKALIKE);
        assert_eq!(failed.get("structuredContent"), None);

        assert_eq!(
            written(ServerResult::ListToolsResult(tool_list()))["tools"][0]["name"],
            "get_pending_edits"
        );
    }
}
