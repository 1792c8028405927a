//! Takes in an annotation.

pub(crate) mod resend;

use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::Connection;

use crate::baselines::Baselines;
use crate::context::Context;
use crate::dialect::{self, Arrival};
use crate::intake::resend::{Relation, relate};
use crate::machine::place::Place;
use crate::model::{Kind, Page, Status, Verdict};
use crate::projects::Projects;
use crate::projects::session_of;
use crate::store::Change;
use crate::store::annotations::{self, Encoded, NewAnnotation};
use crate::store::history::By;
use crate::store::idempotency::{self, KeyUse};
use crate::store::projects::{self, Project};
use crate::store::sessions::{self, Session, SessionHome};
use crate::token::Token;
use crate::verify::Verifier;
use crate::{AnnotationId, Credentials, Error, Event, Result, SessionId};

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
    page: Option<Page>,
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
    /// Returns the annotation's id once it is on disk.
    pub async fn ingest(&self, post: Post) -> Result<AnnotationId> {
        let token = self.projects.verify(&post.credentials)?.unexpired(self.context.now())?;
        if post.idempotency_key.as_ref().is_some_and(|key| key.len() > MAX_KEY_BYTES) {
            return Err(Error::invalid(
                "X-Idempotency-Key",
                format!("must be at most {MAX_KEY_BYTES} bytes"),
            ));
        }
        let received = Arc::new(Received { post, token, max_open: self.max_open });
        let session = &received.token.session;
        let mut likely = self.last_sender.lock().clone().filter(|last| last.session == *session);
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
            let stored = self.context.store.write(move |change| {
                // A link or a move may have changed its project, or its page may have changed, since it was read.
                let (sender, open) = Sender::read(change.db, &shared.received.token.session)?;
                (sender == *shared.sender).then(|| store_once(change, &shared, open)).transpose()
            });
            if let Some(id) = stored.await? {
                tracing::debug!(%id, "annotation stored");
                let Sender { session, origin, .. } = &*prepared.sender;
                self.verifier.ask_for_pin(session, origin, &id, &prepared.arrival.content);
                self.baselines.start(prepared.sender.home.project_id.clone());
                return Ok(id);
            }
        }
    }

    async fn prepare(&self, received: Arc<Received>, sender: Arc<Sender>) -> Result<Prepared> {
        let (now, bytes, whole) = (self.context.now(), received.post.body.len(), Arc::clone(&received));
        let mut arrival =
            compute(bytes, move || dialect::read_annotation(whole.post.kind, &whole.post.body, now))
                .await??;
        arrival.content.page.clone_from(&sender.page);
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
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::Store(error.to_string()))
}

fn store_once(change: &mut Change<'_>, prepared: &Prepared, open: u32) -> Result<AnnotationId> {
    let Some(key) = &prepared.received.post.idempotency_key else { return store(change, prepared, open) };
    let project = &prepared.sender.home.project_id;
    match idempotency::find(change.db, project, key)? {
        Some(first) if first.body_hash == prepared.body_hash => Ok(first.annotation),
        Some(_) => Err(Error::KeyReused),
        None => {
            let used = KeyUse { body_hash: prepared.body_hash, annotation: store(change, prepared, open)? };
            idempotency::insert(change.db, project, key, &used)?;
            Ok(used.annotation)
        }
    }
}

fn store(change: &mut Change<'_>, prepared: &Prepared, open: u32) -> Result<AnnotationId> {
    let Prepared { received, sender, arrival, encoded, misplaced, .. } = prepared;
    let (project_id, bootstrap) = (&sender.home.project_id, &received.token.bootstrap);
    sessions::touch(change, &sender.session)?;

    let (mut superseded, mut follows) = (None, None);
    if let Some(earlier) = annotations::newest_on(change.db, &sender.session, &encoded.subject)? {
        let kept_by_overlay = arrival.overlay_resends && earlier.bootstraps.contains(bootstrap);
        match relate(
            &arrival.content,
            &annotations::content(change.db, &earlier)?,
            earlier.status,
            kept_by_overlay,
        ) {
            // The user has looked, and the page agrees that the change is missing.
            Relation::Repeats
                if earlier.status == Status::Resolved
                    && earlier.verdict.is_some_and(Verdict::is_doubtful) =>
            {
                annotations::set_status(change, &earlier, Status::Pending, &By::user(), Some("sent again"))?;
                change.publish(Event::Queued(project_id.clone()));
                return Ok(earlier.id);
            }
            Relation::Repeats => {
                annotations::note_resend(change, &earlier, bootstrap)?;
                change.publish(Event::Changed(project_id.clone()));
                return Ok(earlier.id);
            }
            Relation::Supersedes => superseded = Some(earlier),
            Relation::Follows => follows = Some(earlier.id),
        }
    }
    if superseded.is_none() && open >= received.max_open {
        return Err(Error::TooManyOpen(received.max_open));
    }
    let new = NewAnnotation {
        project_id,
        session_id: &sender.session,
        bootstrap,
        encoded,
        raw: &received.post.body,
        misplaced: *misplaced,
        follows: follows.as_ref(),
    };
    let id = annotations::insert(change, &new)?;
    if let Some(older) = superseded {
        annotations::supersede(change, &older, &id)?;
    }
    change.publish(if *misplaced {
        Event::Changed(project_id.clone())
    } else {
        Event::Queued(project_id.clone())
    });
    Ok(id)
}
