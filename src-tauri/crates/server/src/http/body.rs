//! Reads a request's body, within bounds on time and memory.

use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use futures_util::StreamExt;
use redline_broker::{Error, MAX_ATTACHMENT_BYTES};
use tempfile::SpooledTempFile;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::Refusal;

/// A larger body waits in a nameless file, so that one which stalls holds no more memory than this.
const SMALL_BODY_BYTES: usize = 64 * 1024;
/// A client that is cut off while sending sees a broken connection and never the 413,
/// so this much more is read and thrown away.
const MAX_DISCARDED_BYTES: usize = 128 * 1024 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

struct Bounds {
    max_bytes: usize,
    too_large: &'static str,
    /// Parsed, a body can take many times its size, so the large ones take turns once they are whole.
    turn: Semaphore,
}

static ORDINARY: Bounds = Bounds {
    max_bytes: 2 * 1024 * 1024,
    too_large: "The body is over 2 MiB. Select a smaller element, so that less HTML is sent with it.",
    turn: Semaphore::const_new(1),
};

/// These have a turn of their own, so that no edit waits for a picture.
static WITH_PICTURES: Bounds = Bounds {
    max_bytes: MAX_ATTACHMENT_BYTES,
    too_large: "The picture is over 10 MB. Attach a smaller one.",
    turn: Semaphore::const_new(1),
};

pub(super) struct WholeBody<const HAS_PICTURES: bool = false> {
    pub bytes: Vec<u8>,
    _turn: Option<SemaphorePermit<'static>>,
}

pub(super) type PictureBody = WholeBody<true>;

impl<S: Sync, const HAS_PICTURES: bool> FromRequest<S> for WholeBody<HAS_PICTURES> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let bounds = if HAS_PICTURES { &WITH_PICTURES } else { &ORDINARY };
        let mut chunks = request.into_body().into_data_stream();
        let (mut spool, mut received) = (Ok(SpooledTempFile::new(SMALL_BODY_BYTES)), 0);
        let read = tokio::time::timeout(BODY_TIMEOUT, async {
            while received <= MAX_DISCARDED_BYTES
                && let Some(chunk) = chunks.next().await
            {
                let chunk = chunk?;
                received += chunk.len();
                if let Ok(file) = &mut spool
                    && received <= bounds.max_bytes
                    && let Err(error) = file.write_all(&chunk)
                {
                    spool = Err(error);
                }
            }
            Ok::<(), axum::Error>(())
        });
        match read.await {
            _ if received > bounds.max_bytes => {
                Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", bounds.too_large))
            }
            Ok(Ok(())) => Self::load(spool, bounds)
                .await
                .map_err(|error| Error::Store(format!("a temporary file: {error}")).into()),
            Ok(Err(_)) | Err(_) => Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                "body_incomplete",
                "The body did not arrive whole. Send it again.",
            )),
        }
    }
}

impl<const HAS_PICTURES: bool> WholeBody<HAS_PICTURES> {
    async fn load(spool: io::Result<SpooledTempFile>, bounds: &'static Bounds) -> io::Result<Self> {
        let (mut file, mut bytes) = (spool?, Vec::new());
        let turn = if file.is_rolled() { bounds.turn.acquire().await.ok() } else { None };
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(Self { bytes, _turn: turn })
    }
}
