//! The conversation about an annotation. An agent's reply waits for the user, and the user's is new work.

use crate::model::{Author, Message, OutcomeItem, Status};
use crate::store::annotations::{self, Annotation};
use crate::store::deliveries::{self, Delivery};
use crate::store::{Change, replies};
use crate::text::quote;
use crate::{Actor, Caller, Event, Result, json};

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

/// Refuses an agent that would close an annotation without the user's latest reply, and gives it what it has
/// missed. `room` is what is left of the answer's bytes for that.
pub(super) fn refuse_for_reply(
    change: &Change<'_>,
    caller: &Caller,
    id: &str,
    room: &mut usize,
) -> Result<Option<OutcomeItem>> {
    let Some(agent) = caller.agent_id() else { return Ok(None) };
    let annotation = match caller.reachable_annotation(change.db, id)? {
        Some(annotation) if annotation.status.is_open() && annotation.user_turn > 0 => annotation,
        _ => return Ok(None),
    };
    let given = deliveries::turn_given(change.db, annotation.number, agent)?;
    if given >= annotation.user_turn {
        return Ok(None);
    }
    let thread = replies::of(change.db, annotation.number)?;
    let missed = thread.iter().skip(given as usize).filter(|message| message.author == Author::User);
    let words = missed.map(|message| quote(&message.text, usize::MAX)).collect::<Vec<_>>().join(", then ");
    let error = match room.checked_sub(json::size(&words)) {
        Some(left) => {
            *room = left;
            deliveries::add(
                change,
                &Delivery::of_reply(annotation.number, annotation.user_turn, agent, &caller.call),
            )?;
            format!(
                "{id} stays open, because the user has replied: {words}. Act on that, and then close it again."
            )
        }
        None => format!("{id} stays open: read the user's reply with get_edit_details."),
    };
    Ok(Some(OutcomeItem::failed(id.to_owned(), Some(annotation.status), error)))
}
