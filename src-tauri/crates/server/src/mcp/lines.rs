use std::io::{self, Cursor};

use futures_util::stream;
use redline_broker::json::replace_lone_surrogates;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt};
use tokio_util::io::StreamReader;
use tokio_util::sync::CancellationToken;

/// rmcp's own limit. A longer line passes in pieces, and rmcp refuses it.
const MAX_LINE_BYTES: u64 = 16 * 1024 * 1024;

/// The method that stands in for a request which rmcp cannot read.
pub(super) const UNREADABLE: &str = "redline/unreadable";

/// The agent's input, less the things for which rmcp drops a request without an answer: a lone
/// surrogate, a last line with no line break, and JSON beyond its parser. `closed` fires at its end.
pub(super) fn repaired(
    reader: impl AsyncBufRead + Send + Unpin + 'static,
    closed: CancellationToken,
) -> impl AsyncRead + Send + Unpin + 'static {
    let lines = stream::try_unfold((reader, closed.drop_guard()), async |(mut reader, closes_on_drop)| {
        let mut line = Vec::new();
        let length = (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await? as u64;
        if length < MAX_LINE_BYTES && !line.ends_with(b"\n") {
            line.push(b'\n');
        }
        replace_lone_surrogates(&mut line);
        let line = stand_in_for(&line).unwrap_or(line);
        io::Result::Ok((length > 0).then_some((Cursor::new(line), (reader, closes_on_drop))))
    });
    StreamReader::new(Box::pin(lines))
}

/// `None` unless it is a request with a number out of range, or nested too deep.
fn stand_in_for(line: &[u8]) -> Option<Vec<u8>> {
    #[derive(Deserialize)]
    struct Request {
        id: Value,
        #[serde(rename = "method")]
        _method: String,
    }
    serde_json::from_slice::<Value>(line).err()?;
    let Request { id, .. } = serde_json::from_slice(line).ok()?;
    Some(format!("{}\n", json!({ "jsonrpc": "2.0", "id": id, "method": UNREADABLE })).into())
}
