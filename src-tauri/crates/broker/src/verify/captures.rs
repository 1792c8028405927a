//! Keeps the pictures that pages take. They come after the pin and the verdict, and nothing waits for them.

use super::Verifier;
use super::pins::annotation_of_app;
use crate::model::{Capture, PictureRole};
use crate::store::sessions::Session;
use crate::store::{pictures, resolutions};
use crate::{Error, Event, Result, image};

impl Verifier {
    /// One that is out of date is dropped.
    pub async fn keep_capture(&self, sender: Session, capture: Capture) -> Result<()> {
        let Capture { id, role, check, shape, data } = capture;
        if role == PictureRole::Attachment {
            return Err(Error::invalid("role", "must be `before`, `asked` or `after`"));
        }
        if !(self.takes_pictures)() {
            return Ok(());
        }
        let image = image::check(data).await?;
        let kept = self.store.write(move |change| {
            let annotation = annotation_of_app(change.db, &id, &sender)?;
            if role == PictureRole::After {
                if check.is_none() || resolutions::last_check(change.db, annotation.number)? != check {
                    return Ok(());
                }
                pictures::forget_after(change.db, annotation.number)?;
            } else if annotation.pictures.contains(&role) {
                // Only the first is sure to precede the agent's work.
                return Ok(());
            }
            pictures::add(change.db, annotation.number, role, &shape, &image)?;
            change.publish(Event::Changed(annotation.project_id));
            pictures::forget_oldest_captures(change.db)
        });
        kept.await
    }
}
