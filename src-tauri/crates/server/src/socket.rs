//! The local socket. A connection's first line says whether MCP, a control call, a wait or call records follow.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use redline_broker::Calls;
use redline_broker::model::CallOutcome;
use redline_ipc::{CallRecord, Ending, Greeting, TOO_MANY_AGENTS};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use crate::listen::accepted;
use crate::{Instance, control, file_handles, mcp, waiting};

/// The longest is a reply with pictures.
const MAX_LINE_BYTES: u64 = 2 * 1024 * 1024;
/// Each program sends its greeting as it connects.
const GREETING_TIMEOUT: Duration = Duration::from_secs(2);
/// Beyond the agents' share, for the command line and for those that are being turned away.
const BRIEF_CONNECTIONS: usize = 8;

pub(crate) async fn serve(listener: UnixListener, instance: Instance) {
    let most = file_handles::agents();
    let (mut connections, places) = (JoinSet::new(), Arc::new(Semaphore::new(most)));
    loop {
        tokio::select! {
            (stream, _) = accepted(|| listener.accept()), if connections.len() < most + BRIEF_CONNECTIONS => {
                connections.spawn(converse(stream, instance.clone(), Arc::clone(&places)));
            }
            Some(ended) = connections.join_next() => {
                if let Ok(Err(error)) = ended {
                    tracing::debug!(kind = %error.kind(), "a connection failed");
                }
            }
        }
    }
}

async fn converse(stream: UnixStream, instance: Instance, places: Arc<Semaphore>) -> io::Result<()> {
    let (reader, mut writer) = stream.into_split();
    let mut reader = BufReader::new(reader);
    let greeting = tokio::time::timeout(GREETING_TIMEOUT, read_message(&mut reader)).await??;
    let place = if matches!(greeting, Greeting::Control) { None } else { places.try_acquire().ok() };
    match greeting {
        Greeting::Control => {
            let answer = control::answer(&instance, read_message(&mut reader).await).await;
            writer.write_all(answer.as_bytes()).await
        }
        Greeting::Agent(_) if place.is_none() => writer.write_all(TOO_MANY_AGENTS.as_bytes()).await,
        // These dial again by themselves.
        Greeting::Wait(_) | Greeting::Calls if place.is_none() => Ok(()),
        Greeting::Agent(greeting) => mcp::serve(instance.broker, greeting, reader, writer).await,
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
    let mut line = String::new();
    reader.take(MAX_LINE_BYTES).read_line(&mut line).await?;
    Ok(serde_json::from_str(&line)?)
}
