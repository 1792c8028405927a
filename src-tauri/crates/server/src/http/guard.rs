//! The one layer that decides who may call at all.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, AUTHORIZATION, CONTENT_TYPE, HOST, ORIGIN};
use axum::http::{HeaderName, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use redline_broker::{Broker, is_loopback_host};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::Refusal;
use super::extract::header_text;

pub(super) const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("x-idempotency-key");
const PREFLIGHT_LIFETIME: Duration = Duration::from_secs(600);

/// Leaves the admitted origin among the request's extensions.
pub(super) async fn check_caller(State(broker): State<Broker>, mut request: Request, next: Next) -> Response {
    let forbidden = |code, message: &str| Refusal::new(StatusCode::FORBIDDEN, code, message).into_response();
    if let Some(header) = request.headers().get(ORIGIN) {
        match broker.origins().admit(&String::from_utf8_lossy(header.as_bytes())) {
            Ok(origin) => drop(request.extensions_mut().insert(origin)),
            Err(refused) => {
                let message = format!("The Origin {} is not allowed: {}.", refused.origin, refused.fix());
                return forbidden("origin_not_allowed", &message);
            }
        }
    }
    if !header_text(request.headers(), HOST).is_some_and(|host| is_loopback_host(&host)) {
        let mut refusal =
            forbidden("host_not_allowed", "The Host header is not loopback. Call Redline at 127.0.0.1.");
        let origin = request.headers().get(ORIGIN).cloned();
        refusal.headers_mut().extend(origin.map(|origin| (ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
        return refusal;
    }
    next.run(request).await
}

/// Mirrors any origin, because only admitted ones reach it. It wraps errors too: without CORS
/// headers a 401 looks like a network failure to the page, and the overlay would not refresh.
pub(super) fn cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([CONTENT_TYPE, AUTHORIZATION, IDEMPOTENCY_KEY])
        .allow_private_network(true)
        .max_age(PREFLIGHT_LIFETIME)
}
