//! An agent's lines. rmcp's own reader drops a request that it cannot read, and here each gets an answer.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use redline_broker::json::replace_lone_surrogates;
use redline_ipc::MAX_REQUEST_MIB;
use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde_json::value::RawValue;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::Mutex;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::{reading, writing};

/// The line break comes on top of the limit.
const MAX_LINE_BYTES: usize = (MAX_REQUEST_MIB << 20) + 1;
/// Parsed, each takes a few hundred bytes, however short it is written.
const MAX_VALUES: usize = 5000;

pub(super) struct AgentTransport<R, W> {
    reader: R,
    /// `receive` may be dropped at any `await`, so what it has under way is kept here.
    line: Vec<u8>,
    is_too_long: bool,
    refusal: Option<JoinHandle<io::Result<()>>>,
    writer: Arc<Mutex<W>>,
    input_closed: CancellationToken,
}

impl<R: AsyncBufRead + Send + Unpin, W: AsyncWrite + Send + Unpin + 'static> AgentTransport<R, W> {
    pub fn new(reader: R, writer: W, input_closed: CancellationToken) -> Self {
        let writer = Arc::new(Mutex::new(writer));
        Self { reader, line: Vec::new(), is_too_long: false, refusal: None, writer, input_closed }
    }

    /// `None` at the end of the input.
    async fn next_line(&mut self) -> Option<Result<Vec<u8>, Refusal>> {
        loop {
            let room = (MAX_LINE_BYTES - self.line.len()) as u64;
            (&mut self.reader).take(room).read_until(b'\n', &mut self.line).await.ok()?;
            let line = std::mem::take(&mut self.line);
            if line.len() == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                self.is_too_long = true;
            } else if std::mem::take(&mut self.is_too_long) {
                let sentence = format!("A message is over {MAX_REQUEST_MIB} MiB. Send a shorter one.");
                return Some(Err(Refusal { id: None, sentence }));
            } else {
                return (!line.is_empty()).then_some(Ok(line));
            }
        }
    }
}

impl<R: AsyncBufRead + Send + Unpin, W: AsyncWrite + Send + Unpin + 'static> Transport<RoleServer>
    for AgentTransport<R, W>
{
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let writer = Arc::clone(&self.writer);
        async move {
            let line = writing::line(message);
            writer.lock().await.write_all(line.as_bytes()).await
        }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(sending) = &mut self.refusal {
                let _ = sending.await;
                self.refusal = None;
            }
            let Some(line) = self.next_line().await else {
                self.input_closed.cancel();
                return None;
            };
            match line.and_then(read) {
                Ok(Some(message)) => return Some(message),
                Ok(None) => {}
                Err(Refusal { id, sentence }) => {
                    let answer = ServerJsonRpcMessage::error(ErrorData::invalid_request(sentence, None), id);
                    self.refusal = Some(tokio::spawn(self.send(answer)));
                }
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.writer.lock().await.shutdown().await
    }
}

struct Refusal {
    id: Option<RequestId>,
    sentence: String,
}

/// `None` for a line that cannot be read and asks for no answer.
fn read(mut line: Vec<u8>) -> Result<Option<ClientJsonRpcMessage>, Refusal> {
    replace_lone_surrogates(&mut line);
    let is_too_wide = count_values(&line) > MAX_VALUES;
    let Ok(line) = String::from_utf8(line) else { return Ok(None) };
    let message = if is_too_wide { None } else { reading::message(&line) };
    if matches!(message, Some(ClientJsonRpcMessage::Request(_))) {
        return Ok(message);
    }
    let Some(id) = request_id(&line) else { return Ok(message) };
    let sentence = match is_too_wide {
        true => format!("The request holds over {MAX_VALUES} values. Send fewer."),
        false => "The request is not JSON-RPC 2.0, repeats a key, has a number out of range, or nests too \
                  deep. Send a plain one."
            .to_owned(),
    };
    Err(Refusal { id: Some(id), sentence })
}

/// A value follows each bracket and comma.
fn count_values(line: &[u8]) -> usize {
    let (mut count, mut is_in_string, mut is_escaped) = (0, false, false);
    for byte in line {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            b'[' | b'{' | b',' if !is_in_string => count += 1,
            _ => {}
        }
    }
    count
}

fn request_id(line: &str) -> Option<RequestId> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(line).ok()?;
    members.get("method")?;
    serde_json::from_str(members.get("id")?.get()).ok()
}
