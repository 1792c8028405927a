//! Has the page pin an edit's element, and keeps what the code gave it before.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use super::{Verifier, edit};
use crate::model::{Content, PinAnswer, Task};
use crate::store::sessions::{self, Session};
use crate::store::{annotations, pins};
use crate::text::clip;
use crate::{AnnotationId, Error, Event, Result, SessionId};

/// A page answers in a few milliseconds. One that is busy holds the agent up for this long at most.
const PIN_TIMEOUT: Duration = Duration::from_millis(300);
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
    pub fn ask_for_pin(&self, session: &SessionId, origin: &str, id: &AnnotationId, content: &Content) {
        let Some(page) = self.pages.sender(session, origin) else { return };
        if edit::asks(content).is_empty() {
            return;
        }
        let (now, (arrival, arrived)) = (Instant::now(), oneshot::channel());
        let mut awaited = self.awaited_pins.lock();
        awaited.retain(|_, pin| pin.deadline > now);
        if self.pages.send(page, Task::Pin { edit: Box::new(edit::for_page(id.clone(), content)) }) {
            let pin = AwaitedPin { deadline: now + PIN_TIMEOUT, _arrival: arrival, arrived: Some(arrived) };
            awaited.insert(id.clone(), pin);
        }
    }

    /// Returns at once unless a page has just been asked.
    pub async fn wait_for_pin(&self, id: &AnnotationId) {
        let awaited =
            self.awaited_pins.lock().get_mut(id).and_then(|pin| Some((pin.deadline, pin.arrived.take()?)));
        if let Some((deadline, arrived)) = awaited {
            let _ = timeout_at(deadline, arrived).await;
        }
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
                );
            }
            Ok(())
        });
        asked.await
    }

    pub async fn keep_pin(&self, sender: Session, PinAnswer { id, pin }: PinAnswer) -> Result<()> {
        let pinned = id.clone();
        let kept = self.store.write(move |change| {
            let annotation = annotations::find(change.db, pinned.as_str())?;
            let Some(annotation) = annotation else { return Err(not_this_apps()) };
            if !sessions::get(change.db, &annotation.session_id)?.is_same_app(&sender) {
                return Err(not_this_apps());
            }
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
                annotations::set_content(change.db, &annotation, &content)?;
                change.publish(Event::Changed(annotation.project_id));
            }
            Ok(())
        });
        let kept = kept.await;
        self.awaited_pins.lock().remove(&id);
        kept
    }
}

fn not_this_apps() -> Error {
    Error::NotFound("This page's app sent no annotation with that id.".to_owned())
}
