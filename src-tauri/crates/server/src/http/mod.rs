//! The routes that the overlay and the in-page script call.

mod body;
mod connections;
mod extract;
mod guard;
mod page;
mod proxy;
mod refusal;
mod socket_owner;
mod users;

use axum::extract::State;
use axum::http::header::USER_AGENT;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{MethodRouter, get, post};
use axum::{Extension, Json, Router, middleware};
use body::WholeBody;
use extract::{Sender, header_text};
use redline_broker::model::Kind;
use redline_broker::{Broker, Grant, PROTOCOL_VERSION, Post};
use redline_ipc::Home;
use refusal::Refusal;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::VERSION;

type Answer = Result<Json<Value>, Refusal>;

pub(crate) async fn serve(listener: TcpListener, broker: Broker, home: Home) {
    // A WebSocket outlives its HTTP connection's task, and must end when this port closes.
    let port_closed = CancellationToken::new();
    let _close_on_drop = port_closed.clone().drop_guard();
    connections::serve(listener, router(broker, home).layer(Extension(port_closed))).await;
}

fn router(broker: Broker, home: Home) -> Router {
    let own_user_only = middleware::from_fn_with_state(home, users::check_user);
    Router::new()
        .route("/v1/health", get(health))
        .route("/v1/bootstrap", post(bootstrap).route_layer(own_user_only.clone()))
        .route("/v1/sessions/refresh", post(refresh).route_layer(own_user_only))
        .route("/v1/annotations/edit", annotations(Kind::Edit))
        .route("/v1/annotations/comment", annotations(Kind::Comment))
        .route("/v1/client.js", get(async || page::script(page::CLIENT)))
        .route("/v1/page/measure.js", get(async || page::script(page::MEASURE)))
        .route("/v1/page/report", post(page::report))
        .route("/v1/page/rows", get(page::rows))
        .route("/v1/page/act", post(page::act))
        .route("/v1/page/scale", post(page::scale))
        .route("/v1/page/capture", post(page::capture))
        .route("/v1/page/pin", post(page::pin))
        .route("/v1/page/check", post(page::check))
        .route("/v1/page/socket", get(page::socket))
        .route("/v1/page/states", get(page::states))
        .fallback(async || {
            Refusal::new(
                StatusCode::NOT_FOUND,
                "not_found",
                "No such route. The overlay starts at POST /v1/bootstrap.",
            )
        })
        .method_not_allowed_fallback(async || {
            let message = "This route does not take that method. The Allow header names the one it takes.";
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", message)
        })
        .layer(guard::cors())
        .layer(middleware::from_fn_with_state(broker.clone(), guard::check_caller))
        .with_state(broker)
}

async fn health() -> Json<Value> {
    Json(json!({ "ok": true, "version": VERSION, "protocolVersion": PROTOCOL_VERSION }))
}

async fn bootstrap(
    State(broker): State<Broker>,
    Sender(sender): Sender,
    headers: HeaderMap,
    body: WholeBody,
) -> Answer {
    let user_agent = header_text(&headers, USER_AGENT).unwrap_or_default();
    Ok(granted(broker.projects().bootstrap(sender.origin, &user_agent, &body.bytes).await?, &headers))
}

async fn refresh(
    State(broker): State<Broker>,
    Sender(sender): Sender,
    headers: HeaderMap,
    body: WholeBody,
) -> Answer {
    Ok(granted(broker.projects().refresh(&sender, &body.bytes).await?, &headers))
}

fn annotations(kind: Kind) -> MethodRouter<Broker> {
    post(
        async move |State(broker): State<Broker>,
                    Sender(credentials),
                    headers: HeaderMap,
                    mut whole: WholeBody|
                    -> Answer {
            let idempotency_key = header_text(&headers, guard::IDEMPOTENCY_KEY);
            let body = std::mem::take(&mut whole.bytes);
            let id = broker.intake().ingest(Post { credentials, kind, idempotency_key, body }).await?;
            Ok(Json(json!({ "ok": true, "id": id })))
        },
    )
}

/// It has no `expiresAt`: with one, the published overlay bootstraps again and its resends look new.
fn granted(grant: Grant, headers: &HeaderMap) -> Json<Value> {
    Json(json!({
        "ok": true,
        "protocolVersion": PROTOCOL_VERSION,
        "ingestBaseUrl": proxy::base_url(headers),
        "serverInstanceId": std::process::id().to_string(),
        "projectId": grant.project_id,
        "sessionId": grant.session_id,
        "accessToken": grant.access_token,
    }))
}
