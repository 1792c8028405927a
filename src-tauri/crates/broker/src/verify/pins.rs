//! Has the page pin an edit's element, and keeps what the code gave it before.

use std::collections::HashMap;
use std::time::Duration;

use rusqlite::Connection;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use super::{Verifier, edit};
use crate::model::{Content, PinAnswer, Task};
use crate::store::annotations::{self, Annotation};
use crate::store::pins;
use crate::store::sessions::{self, Session};
use crate::text::clip;
use crate::{AnnotationId, Error, Event, Result, SessionId};

/// A page answers in a few milliseconds. One that is busy holds the agent up for this long at most.
const PIN_TIMEOUT: Duration = Duration::from_millis(500);
const MAX_LATE_PINS: u32 = 50;
const VALUE_CHARS: usize = 200;

pub(super) type Awaited = HashMap<AnnotationId, AwaitedPin>;

pub(super) struct AwaitedPin {
    deadline: Instant,
    /// Dropping it ends the wait.
    _arrival: oneshot::Sender<()>,
    arrived: Option<oneshot::Receiver<()>>,
}

impl Verifier {
    /// Unless it `is_untouched` by agents, the page may no longer look as it did before.
    pub fn ask_for_pin(
        &self,
        session: &SessionId,
        origin: &str,
        id: &AnnotationId,
        content: &Content,
        is_untouched: bool,
    ) {
        let Some(page) = self.pages.sender(session, origin) else { return };
        let edit = Box::new(edit::for_page(id.clone(), content));
        let task = Task::Pin { edit, wants_pictures: is_untouched && (self.takes_pictures)() };
        let (now, (arrival, arrived)) = (Instant::now(), oneshot::channel());
        let mut awaited = self.awaited_pins.lock();
        awaited.retain(|_, pin| pin.deadline > now);
        if self.pages.send(page, task) {
            let pin = AwaitedPin { deadline: now + PIN_TIMEOUT, _arrival: arrival, arrived: Some(arrived) };
            awaited.insert(id.clone(), pin);
        }
    }

    /// Returns false at once unless a page has just been asked.
    pub async fn wait_for_pin(&self, id: &AnnotationId) -> bool {
        let awaited =
            self.awaited_pins.lock().get_mut(id).and_then(|pin| Some((pin.deadline, pin.arrived.take()?)));
        let Some((deadline, arrived)) = awaited else { return false };
        let _ = timeout_at(deadline, arrived).await;
        true
    }

    /// For edits that were sent before their page had connected, and that no agent has begun.
    pub(super) async fn ask_for_missing_pins(&self, session: SessionId) -> Result<()> {
        let verifier = self.clone();
        let asked = self.store.read(move |db| {
            let origin = sessions::get(db, &session)?.browser.origin;
            for annotation in annotations::pending_without_pin(db, &session, MAX_LATE_PINS)? {
                verifier.ask_for_pin(
                    &session,
                    &origin,
                    &annotation.id,
                    &annotations::content(db, &annotation)?,
                    true,
                );
            }
            Ok(())
        });
        asked.await
    }

    /// Returns whether it has come after the annotation's baseline.
    pub async fn keep_pin(&self, sender: Session, PinAnswer { id, pin, trail }: PinAnswer) -> Result<bool> {
        let pinned = id.clone();
        let kept = self.store.write(move |change| {
            let annotation = annotation_of_app(change.db, &pinned, &sender)?;
            // Once it is closed, the page may show the agent's work and not what came before.
            if let Some(pin) = pin
                && annotation.status.is_open()
                && pins::put(change.db, annotation.number, &pin)?
            {
                let mut content = annotations::content(change.db, &annotation)?;
                content.before = pin
                    .before
                    .into_iter()
                    .map(|(property, value)| (property, clip(&value, VALUE_CHARS)))
                    .collect();
                content.label = pin.label.map(|label| clip(&label, VALUE_CHARS));
                content.asked_place = pin.asked_place.map(|place| clip(&place, VALUE_CHARS));
                content.trail = trail;
                annotations::set_content(change.db, &annotation, &content)?;
                change.publish(Event::Changed(annotation.project_id));
                return Ok(!annotation.is_snapshot_due);
            }
            Ok(false)
        });
        let kept = kept.await;
        self.awaited_pins.lock().remove(&id);
        kept
    }
}

pub(super) fn annotation_of_app(db: &Connection, id: &AnnotationId, sender: &Session) -> Result<Annotation> {
    match annotations::find(db, id.as_str())? {
        Some(annotation) if sessions::get(db, &annotation.session_id)?.is_same_app(sender) => Ok(annotation),
        _ => Err(Error::NotFound("This page's app sent no annotation with that id.".to_owned())),
    }
}
