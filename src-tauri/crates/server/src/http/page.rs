//! The in-page indicator, and its own routes.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use redline_broker::{Broker, json};
use serde_json::json;

use super::body::WholeBody;
use super::extract::Sender;
use super::{Answer, Refusal};

const SCRIPT: &str = include_str!("../../page/client.js");

pub(super) async fn script() -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/javascript; charset=utf-8"), (CACHE_CONTROL, "no-cache")], SCRIPT)
}

pub(super) async fn report(State(broker): State<Broker>, Sender(sender): Sender, body: WholeBody) -> Answer {
    broker.report_page(&sender, &body.bytes).await?;
    Ok(Json(json!({ "ok": true })))
}

pub(super) async fn reply(State(broker): State<Broker>, Sender(sender): Sender, body: WholeBody) -> Answer {
    broker.reply_from_page(&sender, &body.bytes).await?;
    Ok(Json(json!({ "ok": true })))
}

/// One line of JSON now, and another at each change. `EventSource` cannot send a token.
pub(super) async fn states(
    State(broker): State<Broker>,
    Sender(sender): Sender,
) -> Result<impl IntoResponse, Refusal> {
    let lines = futures_util::stream::unfold(broker.watch_page(&sender).await?, async |mut watch| {
        Some((watch.next().await.map(|state| json::to_text(&state) + "\n"), watch))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson"), (CACHE_CONTROL, "no-store")], Body::from_stream(lines)))
}
