//! Reads the parts of a request.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, StatusCode};
use futures_util::StreamExt;
use redline_broker::{Credentials, Origin};

use super::Refusal;

const MAX_BODY_BYTES: usize = 2 * 1024 * 1024;
/// A client that is cut off while sending sees a broken connection and never the 413,
/// so this much more is read and thrown away.
const MAX_DISCARDED_BYTES: usize = 128 * 1024 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

/// `None` if the header is absent or empty.
pub(super) fn header_text(headers: &HeaderMap, name: HeaderName) -> Option<String> {
    let value = headers.get(name).filter(|value| !value.is_empty())?;
    Some(String::from_utf8_lossy(value.as_bytes()).into_owned())
}

pub(super) struct Sender(pub Credentials);

impl<S: Sync> FromRequestParts<S> for Sender {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let token = header_text(&parts.headers, AUTHORIZATION).and_then(|header| {
            let (scheme, token) = header.split_once(' ')?;
            scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
        });
        Ok(Self(Credentials { token, origin: parts.extensions.remove::<Origin>() }))
    }
}

pub(super) struct WholeBody(pub Vec<u8>);

impl<S: Sync> FromRequest<S> for WholeBody {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let mut chunks = request.into_body().into_data_stream();
        let (mut body, mut received) = (Vec::new(), 0);
        let read = tokio::time::timeout(BODY_TIMEOUT, async {
            while received <= MAX_DISCARDED_BYTES
                && let Some(chunk) = chunks.next().await
            {
                let chunk = chunk?;
                received += chunk.len();
                if received <= MAX_BODY_BYTES {
                    body.extend_from_slice(&chunk);
                }
            }
            Ok::<(), axum::Error>(())
        });
        match read.await {
            _ if received > MAX_BODY_BYTES => Err(Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                "body_too_large",
                "The body is over 2 MiB. Select a smaller element, so that less HTML is sent with it.",
            )),
            Ok(Ok(())) => Ok(Self(body)),
            Ok(Err(_)) | Err(_) => Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                "body_incomplete",
                "The body did not arrive whole. Send it again.",
            )),
        }
    }
}
