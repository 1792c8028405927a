//! The conversation about an annotation. An agent's reply waits for the user, and the user's is new work.

use crate::model::{Author, Message, Status};
use crate::store::annotations::{self, Annotation};
use crate::store::{Change, replies};
use crate::{Actor, Caller, Event, Result};

/// Returns the status that it leaves, and whether anything changed.
pub(super) fn reply(
    change: &mut Change<'_>,
    caller: &Caller,
    annotation: &Annotation,
    text: &str,
) -> Result<(Status, bool)> {
    let (db, number, project) = (change.db, annotation.number, annotation.project_id.clone());
    let author = if matches!(caller.actor, Actor::User) { Author::User } else { Author::Agent };
    let is_new =
        replies::of(db, number)?.last().is_none_or(|last| last.author != author || last.text != text);
    if is_new {
        replies::add(db, number, &Message { author, text: text.to_owned(), at: change.now })?;
    }
    match (author, annotation.status) {
        (Author::Agent, status) | (Author::User, status @ Status::Pending) if !is_new => {
            return Ok((status, false));
        }
        (Author::Agent, status) => {
            // On a closed annotation, a plain remark needs no answer.
            let asks = status.is_open() || text.contains(['?', '？']);
            replies::set_awaits_answer(db, number, asks)?;
            change.publish(Event::Changed(project));
            if asks {
                change.publish(Event::NeedsUser(annotation.id.clone()));
            }
            return Ok((status, true));
        }
        (Author::User, Status::Pending) => annotations::requeue(change, annotation)?,
        (Author::User, _) => {
            annotations::set_status(change, annotation, Status::Pending, &caller.by(), Some("replied"))?
        }
    }
    replies::set_awaits_answer(db, number, false)?;
    change.publish(Event::Queued(project));
    Ok((Status::Pending, true))
}
