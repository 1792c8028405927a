//! Takes in an annotation.

pub(crate) mod resend;
mod storing;
mod undone;

use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::Connection;
use storing::{Stored, store_once};

use crate::baselines::Baselines;
use crate::context::Context;
use crate::dialect::{self, Arrival};
use crate::machine::place::Place;
use crate::model::{Kind, PinAnswer, ReportedPage};
use crate::projects::{Projects, session_of};
use crate::store::annotations::Encoded;
use crate::store::projects::{self, Project};
use crate::store::sessions::{self, Session, SessionHome};
use crate::token::Token;
use crate::verify::Verifier;
use crate::{AnnotationId, Credentials, Error, Result, SessionId, blocking};

const MAX_KEY_BYTES: usize = 256;
const SMALL_BODY_BYTES: usize = 16 * 1024;

#[derive(Clone)]
pub struct Intake {
    context: Context,
    projects: Projects,
    baselines: Baselines,
    verifier: Verifier,
    max_open: u32,
    last_sender: Arc<Mutex<Option<Arc<Sender>>>>,
}

pub struct Post {
    pub credentials: Credentials,
    pub kind: Kind,
    pub idempotency_key: Option<String>,
    pub body: Vec<u8>,
}

/// A post whose token holds.
struct Received {
    post: Post,
    token: Token,
    max_open: u32,
}

/// What the store says of a post's session.
#[derive(PartialEq)]
struct Sender {
    session: SessionId,
    origin: String,
    home: SessionHome,
    place: Option<Place>,
    page: Option<ReportedPage>,
}

impl Sender {
    /// With the number of open annotations in its project.
    fn read(db: &Connection, id: &SessionId) -> Result<(Self, u32)> {
        let Session { id, home, browser } = session_of(db, id)?;
        let Project { place, open, .. } = projects::get(db, &home.project_id)?;
        Ok((Self { page: sessions::page(db, &id)?, session: id, origin: browser.origin, home, place }, open))
    }
}

/// A post that has been read, with its source paths resolved for one sender.
struct Prepared {
    received: Arc<Received>,
    sender: Arc<Sender>,
    arrival: Arrival,
    encoded: Encoded,
    body_hash: [u8; 32],
    misplaced: bool,
}

impl Intake {
    pub(crate) fn new(
        context: &Context,
        projects: &Projects,
        baselines: &Baselines,
        verifier: &Verifier,
        max_open: u32,
    ) -> Self {
        Self {
            context: context.clone(),
            projects: projects.clone(),
            baselines: baselines.clone(),
            verifier: verifier.clone(),
            max_open,
            last_sender: Default::default(),
        }
    }

    /// Returns the annotation's id once it is on disk.
    pub async fn ingest(&self, post: Post) -> Result<AnnotationId> {
        let token = self.projects.unexpired_token(&post.credentials)?;
        if post.idempotency_key.as_ref().is_some_and(|key| key.len() > MAX_KEY_BYTES) {
            return Err(Error::invalid(
                "X-Idempotency-Key",
                format!("must be at most {MAX_KEY_BYTES} bytes"),
            ));
        }
        let received = Arc::new(Received { post, token, max_open: self.max_open });
        let session = &received.token.session;
        let mut likely = self.last_sender.lock().clone().filter(|last| last.session == *session);
        let mut files_read = None;
        loop {
            let sender = match likely.take() {
                Some(sender) => sender,
                None => {
                    let session = session.clone();
                    let sender =
                        Arc::new(self.context.store.read(move |db| Sender::read(db, &session)).await?.0);
                    self.last_sender.lock().insert(sender).clone()
                }
            };
            let prepared = Arc::new(self.prepare(Arc::clone(&received), sender).await?);
            let shared = Arc::clone(&prepared);
            let files = files_read.clone();
            let stored = self.context.store.write(move |change| {
                // A link or a move may have changed its project, or its page may have changed, since it was read.
                let (sender, open) = Sender::read(change.db, &shared.received.token.session)?;
                (sender == *shared.sender).then(|| store_once(change, &shared, open, &files)).transpose()
            });
            let (id, is_new) = match stored.await? {
                Some(Stored::New(id)) => (id, true),
                Some(Stored::As(id)) => (id, false),
                Some(Stored::NeedsFiles { earlier, root, diffs }) => {
                    files_read = Some((earlier, self.is_undone(root, diffs).await));
                    continue;
                }
                None => continue,
            };
            tracing::debug!(%id, "annotation stored");
            let Sender { session, origin, .. } = &*prepared.sender;
            self.verifier.ask_for_pin(session, origin, &id, &prepared.arrival.content, is_new);
            self.baselines.start(prepared.sender.home.project_id.clone());
            return Ok(id);
        }
    }

    /// What the page has noted about an annotation's element, which also says where its code is.
    pub async fn pin_from_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.projects.page_session(credentials).await?;
        let mut answer: PinAnswer = dialect::read_answer(body)?;
        answer.trail = self.projects.resolve_trail(&session, answer.trail.bounded()).await?;
        let id = answer.id.clone();
        if self.verifier.keep_pin(session, answer).await? {
            self.baselines.locate_again(id).await?;
        }
        Ok(())
    }

    async fn prepare(&self, received: Arc<Received>, sender: Arc<Sender>) -> Result<Prepared> {
        let (now, bytes, whole) = (self.context.now(), received.post.body.len(), Arc::clone(&received));
        let mut arrival =
            compute(bytes, move || dialect::read_annotation(whole.post.kind, &whole.post.body, now))
                .await??;
        if let Some(ReportedPage { page, query_hash }) = sender.page.clone() {
            (arrival.content.page, arrival.content.query_hash) = (Some(page), query_hash);
        }
        let misplaced = match &sender.place {
            Some(place) => {
                self.projects
                    .resolve_sources(place, &sender.home, &sender.origin, &mut arrival.content)
                    .await?
            }
            None => false,
        };
        let finish = move || {
            let Post { kind, body, .. } = &received.post;
            let body_hash =
                blake3::Hasher::new().update(&[u8::from(*kind == Kind::Edit)]).update(body).finalize();
            Prepared {
                received,
                sender,
                encoded: Encoded::of(&arrival.content),
                arrival,
                body_hash: body_hash.into(),
                misplaced,
            }
        };
        compute(bytes, finish).await
    }
}

/// Work on a large body would stall the async runtime. On a small one it costs less than a change of thread.
async fn compute<T: Send + 'static>(bytes: usize, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    if bytes <= SMALL_BODY_BYTES {
        return Ok(work());
    }
    blocking::run(work).await.map_err(|error| Error::Store(error.to_string()))
}
