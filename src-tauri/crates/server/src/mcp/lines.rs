use std::io::{self, Cursor};

use futures_util::stream;
use redline_broker::json::replace_lone_surrogates;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt};
use tokio_util::io::StreamReader;
use tokio_util::sync::CancellationToken;

/// rmcp's own limit. A longer line passes in pieces, and rmcp refuses it.
const MAX_LINE_BYTES: u64 = 16 * 1024 * 1024;

/// The agent's input, less the two things for which rmcp drops a request without an answer:
/// a lone surrogate, and a last line with no line break. `closed` fires at its end.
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
        io::Result::Ok((length > 0).then_some((Cursor::new(line), (reader, closes_on_drop))))
    });
    StreamReader::new(Box::pin(lines))
}
