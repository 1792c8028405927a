//! One `redline-mcp wait` on the socket.

use std::io;
use std::time::Duration;

use redline_broker::model::APPLY_PROMPT;
use redline_broker::{Actor, Broker, Waiter, json};
use redline_ipc::{AgentGreeting, DELIVERED, WaitGreeting, WaitNews};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use crate::mcp::clues;

/// Longer than a waiter gives its agent's command. One that is frozen then lets another be woken.
const DELIVERY: Duration = Duration::from_secs(30);

pub(crate) async fn serve(
    broker: Broker,
    greeting: WaitGreeting,
    mut reader: impl AsyncBufRead + Unpin,
    mut writer: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut tell = async |news: WaitNews| writer.write_all((json::to_text(&news) + "\n").as_bytes()).await;
    let own = AgentGreeting { pid: greeting.own_pid.unwrap_or(greeting.agent.pid), ..greeting.agent.clone() };
    let caller = broker.projects().caller_from(Actor::User, &clues(&own)).await;
    let waiter = Waiter {
        name: greeting.agent.client.unwrap_or_else(|| "script".to_owned()),
        pid: greeting.agent.pid,
        session: greeting.session,
        started: greeting.started_us,
        only_ends_turn: greeting.only_ends_turn,
    };
    let waiting = match caller.and_then(|caller| broker.queue().wait(&caller, waiter)) {
        Ok(waiting) => waiting,
        Err(error) => return tell(WaitNews::Refused(error.to_string())).await,
    };
    tell(WaitNews::Listening).await?;
    let wake = tokio::select! {
        wake = waiting => wake.map_err(io::Error::other)?,
        closed = reader.fill_buf() => return closed.map(drop),
    };
    let Some(wake) = wake else { return tell(WaitNews::Replaced).await };
    // An agent may take these for the user's own words, so nothing from a page is among them.
    let project = wake.project_to_name().map(|id| format!(", with projectId {id}")).unwrap_or_default();
    tell(WaitNews::Wake(format!("{APPLY_PROMPT} ({} new{project})", wake.count))).await?;
    let mut answer = [0; DELIVERED.len()];
    tokio::time::timeout(DELIVERY, reader.read_exact(&mut answer)).await??;
    tracing::info!(count = wake.count, "agent woken");
    wake.confirm().await.map_err(io::Error::other)
}
