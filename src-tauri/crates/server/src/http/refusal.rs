use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use redline_broker::{Error, ErrorCode};
use serde::Serialize;
use serde_json::{Value, json};

/// An error answer: `{ok: false, error: {code, message}}`.
pub(super) struct Refusal {
    status: StatusCode,
    error: Value,
}

impl Refusal {
    pub fn new(status: StatusCode, code: impl Serialize, message: &str) -> Self {
        Self { status, error: json!({ "code": code, "message": message }) }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error.code() {
            ErrorCode::InvalidJson => StatusCode::BAD_REQUEST,
            ErrorCode::InvalidField => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorCode::InvalidToken => StatusCode::UNAUTHORIZED,
            ErrorCode::Conflict | ErrorCode::WrongProject => StatusCode::CONFLICT,
            ErrorCode::TooManyOpen => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::FolderUnreadable | ErrorCode::StoreFailed => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self::new(status, error.code(), &error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        // Any web page can earn a 403, and must not be able to fill the log with them.
        if self.status != StatusCode::FORBIDDEN {
            tracing::warn!(status = self.status.as_u16(), code = %self.error["code"], "request refused");
        }
        (self.status, Json(json!({ "ok": false, "error": self.error }))).into_response()
    }
}
