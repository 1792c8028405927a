//! The local socket. A connection's first line says whether MCP, a control call, a wait or call records follow.

use std::io;
use std::time::Duration;

use redline_broker::Calls;
use redline_broker::model::CallOutcome;
use redline_ipc::{CallRecord, Ending, Greeting};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};
use tokio::task::JoinSet;

use crate::listen::accepted;
use crate::{Instance, control, mcp, waiting};

/// The longest is a reply with pictures.
const MAX_LINE_BYTES: u64 = 2 * 1024 * 1024;

pub(crate) async fn serve(listener: UnixListener, instance: Instance) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            (stream, _) = accepted(|| listener.accept()) => drop(connections.spawn(converse(stream, instance.clone()))),
            Some(ended) = connections.join_next() => {
                if let Ok(Err(error)) = ended {
                    tracing::debug!(kind = %error.kind(), "a connection failed");
                }
            }
        }
    }
}

async fn converse(stream: UnixStream, instance: Instance) -> io::Result<()> {
    let (reader, mut writer) = stream.into_split();
    let mut reader = BufReader::new(reader);
    match read_message(&mut reader).await? {
        Greeting::Agent(greeting) => mcp::serve(instance.broker, greeting, reader, writer).await,
        Greeting::Control => {
            let answer = control::answer(&instance, read_message(&mut reader).await).await;
            writer.write_all(answer.as_bytes()).await
        }
        Greeting::Wait(greeting) => waiting::serve(instance.broker, greeting, reader, writer).await,
        Greeting::Calls => {
            while !reader.fill_buf().await?.is_empty() {
                record(instance.broker.calls(), &read_message(&mut reader).await?);
            }
            Ok(())
        }
    }
}

fn record(calls: &Calls, call: &CallRecord) {
    let outcome = match call.outcome {
        Ending::Ok => CallOutcome::Ok,
        Ending::Error => CallOutcome::Error,
        Ending::Cancelled => CallOutcome::Cancelled,
    };
    calls.record(&call.server, &call.client, &call.tool, Duration::from_micros(call.duration_us), outcome);
}

async fn read_message<T: DeserializeOwned>(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<T> {
    let mut line = Vec::new();
    reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await?;
    Ok(serde_json::from_slice(&line)?)
}
