//! The in-page script, and its own routes.

use std::time::Duration;

use axum::body::Body;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use redline_broker::{Broker, Credentials, PageWatch, json};
use serde::Deserialize;
use serde_json::json;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::body::{PictureBody, WholeBody};
use super::extract::Sender;
use super::{Answer, Refusal};

/// Both are built from `page/`.
pub(super) const CLIENT: &str = include_str!("../../assets/client.js");
pub(super) const MEASURE: &str = include_str!("../../assets/measure.js");
/// A page sends nothing on its socket but the reason for closing it.
const SOCKET_BUFFER_BYTES: usize = 1024;
/// The code with which a page closes its socket when its tab is about to load the app again.
const RELOADING: u16 = 4000;
const SEND_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
pub(super) struct Connecting {
    page: Option<String>,
    /// A WebSocket cannot send it as a header.
    token: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    name: String,
}

pub(super) fn script(code: &'static str) -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/javascript; charset=utf-8"), (CACHE_CONTROL, "no-cache")], code)
}

pub(super) async fn report(State(broker): State<Broker>, Sender(sender): Sender, body: WholeBody) -> Answer {
    broker.tabs().report_page(&sender, &body.bytes).await?;
    Ok(Json(json!({ "ok": true })))
}

pub(super) async fn rows(
    State(broker): State<Broker>,
    Sender(sender): Sender,
) -> Result<impl IntoResponse, Refusal> {
    Ok(([(CACHE_CONTROL, "no-store")], Json(broker.tabs().rows_for_page(&sender).await?)))
}

pub(super) async fn act(State(broker): State<Broker>, Sender(sender): Sender, body: PictureBody) -> Answer {
    broker.tabs().act_from_page(&sender, &body.bytes).await?;
    Ok(Json(json!({ "ok": true })))
}

pub(super) async fn scale(
    State(broker): State<Broker>,
    Sender(sender): Sender,
    Query(Named { name }): Query<Named>,
    mut body: PictureBody,
) -> Answer {
    let file = std::mem::take(&mut body.bytes);
    Ok(Json(json::to_value(&broker.tabs().scale_for_page(&sender, name, file).await?)))
}

pub(super) async fn capture(
    State(broker): State<Broker>,
    Sender(sender): Sender,
    body: PictureBody,
) -> Answer {
    broker.tabs().capture_from_page(&sender, &body.bytes).await?;
    Ok(Json(json!({ "ok": true })))
}

pub(super) async fn pin(State(broker): State<Broker>, Sender(sender): Sender, body: WholeBody) -> Answer {
    broker.intake().pin_from_page(&sender, &body.bytes).await?;
    Ok(Json(json!({ "ok": true })))
}

pub(super) async fn check(State(broker): State<Broker>, Sender(sender): Sender, body: WholeBody) -> Answer {
    broker.tabs().check_from_page(&sender, &body.bytes).await?;
    Ok(Json(json!({ "ok": true })))
}

/// A page's states and tasks. A socket does not count against a browser's six connections to one host.
pub(super) async fn socket(
    State(broker): State<Broker>,
    Extension(port_closed): Extension<CancellationToken>,
    Sender(sender): Sender,
    Query(Connecting { page, token }): Query<Connecting>,
    upgrade: WebSocketUpgrade,
) -> Result<impl IntoResponse, Refusal> {
    // With an id it counts towards the bound on pages.
    let watch =
        broker.tabs().watch_page(&Credentials { token, ..sender }, Some(page.unwrap_or_default())).await?;
    let upgrade = upgrade.read_buffer_size(SOCKET_BUFFER_BYTES).max_message_size(SOCKET_BUFFER_BYTES);
    Ok(upgrade.max_frame_size(SOCKET_BUFFER_BYTES).on_upgrade(async move |socket| {
        port_closed.run_until_cancelled(forward(watch, socket)).await;
    }))
}

async fn forward(mut watch: PageWatch, mut socket: WebSocket) {
    loop {
        let message = tokio::select! {
            message = watch.next() => message,
            code = closing_code(&mut socket) => {
                if code == Some(RELOADING) {
                    watch.end_for_reload();
                }
                return;
            }
        };
        let Ok(Some(message)) = message else { return };
        let sent = timeout(SEND_TIMEOUT, socket.send(Message::text(json::to_text(&message)))).await;
        if !matches!(sent, Ok(Ok(()))) {
            return;
        }
    }
}

/// Waits until the page ends its socket. A browser or a proxy may ping meanwhile.
async fn closing_code(socket: &mut WebSocket) -> Option<u16> {
    loop {
        match socket.recv().await?.ok()? {
            Message::Ping(_) | Message::Pong(_) => {}
            Message::Close(frame) => return frame.map(|frame| frame.code),
            Message::Text(_) | Message::Binary(_) => return None,
        }
    }
}

/// The same as lines of JSON, for a page whose content security policy allows no socket.
pub(super) async fn states(
    State(broker): State<Broker>,
    Sender(sender): Sender,
    Query(Connecting { page, .. }): Query<Connecting>,
) -> Result<impl IntoResponse, Refusal> {
    let lines =
        futures_util::stream::unfold(broker.tabs().watch_page(&sender, page).await?, async |mut watch| {
            Some((watch.next().await.transpose()?.map(|message| json::to_text(&message) + "\n"), watch))
        });
    Ok(([(CONTENT_TYPE, "application/x-ndjson"), (CACHE_CONTROL, "no-store")], Body::from_stream(lines)))
}
