//! The conversation about an annotation. An agent's question waits for the user, and the user's reply is new work.

use super::{Action, Queue, Reply};
use crate::image::{self, Image};
use crate::model::{
    Area, Author, Message, Outcome, OutcomeItem, PictureData, PictureId, PictureRole, Shape, Status,
};
use crate::store::annotations::{self, Annotation};
use crate::store::deliveries::{self, Delivery};
use crate::store::{Change, attention, claims, pictures, replies};
use crate::{Caller, Error, Event, Result, json};

pub const MAX_ATTACHMENTS_IN_REPLY: usize = 4;
const MAX_ATTACHMENTS: usize = 8;

impl Queue {
    /// The user's reply. `attachments` have been scaled by Redline.
    pub async fn reply_with(
        &self,
        user: &Caller,
        id: String,
        message: String,
        attachments: Vec<PictureData>,
    ) -> Result<Outcome> {
        if attachments.len() > MAX_ATTACHMENTS_IN_REPLY {
            let problem = format!("A reply takes up to {MAX_ATTACHMENTS_IN_REPLY} pictures. Leave some out.");
            return Err(Error::BadPicture(problem));
        }
        let mut images = Vec::new();
        for data in attachments {
            images.push(image::check(data).await?);
        }
        let reply = Reply { message, is_question: None, attachments: images.into() };
        self.apply(user, vec![id], Action::Reply(reply)).await
    }
}

/// Returns the status that it leaves, and whether anything changed.
pub(super) fn reply(
    change: &mut Change<'_>,
    caller: &Caller,
    annotation: &Annotation,
    reply: &Reply,
) -> Result<(Status, bool)> {
    let Some(agent) = caller.agent_id() else { return reply_as_user(change, caller, annotation, reply) };
    let is_question =
        reply.is_question.unwrap_or(annotation.status.is_open() || reply.message.contains(['?', '？']));
    let is_new = add_from_agent(change, annotation, &reply.message, is_question)?;
    if is_new && is_question {
        replies::set_awaits_answer(change.db, annotation.number, true)?;
        attention::raise(change, &annotation.id)?;
    } else if is_new {
        // A note shows that it is still at work.
        claims::renew(change, agent)?;
    }
    Ok((annotation.status, is_new))
}

/// Returns false if it only repeats the last message, which is then not stored.
pub(super) fn add_from_agent(
    change: &mut Change<'_>,
    annotation: &Annotation,
    text: &str,
    is_question: bool,
) -> Result<bool> {
    let message =
        Message { is_note: (!is_question).then_some(true), ..Message::new(Author::Agent, text, change.now) };
    let is_new = !repeats_last(change, annotation, &message)?;
    if is_new {
        replies::add(change.db, annotation.number, &message)?;
        change.publish(Event::Changed(annotation.project_id.clone()));
    }
    Ok(is_new)
}

fn reply_as_user(
    change: &mut Change<'_>,
    user: &Caller,
    annotation: &Annotation,
    reply: &Reply,
) -> Result<(Status, bool)> {
    let attachments = attach(change, annotation, &reply.attachments)?;
    let message = Message { attachments, ..Message::new(Author::User, &reply.message, change.now) };
    let is_new = message.attachments.is_some() || !repeats_last(change, annotation, &message)?;
    if is_new {
        replies::add(change.db, annotation.number, &message)?;
    }
    match annotation.status {
        Status::Pending if !is_new && !annotation.is_stuck => return Ok((Status::Pending, false)),
        Status::Pending => annotations::requeue(change, annotation)?,
        _ => annotations::set_status(change, annotation, Status::Pending, &user.by(), Some("replied"))?,
    }
    replies::set_awaits_answer(change.db, annotation.number, false)?;
    change.publish(Event::Queued(annotation.project_id.clone()));
    Ok((Status::Pending, true))
}

fn repeats_last(change: &Change<'_>, annotation: &Annotation, message: &Message) -> Result<bool> {
    let last = replies::of(change.db, annotation.number)?.pop();
    Ok(last.is_some_and(|last| {
        (last.author, &last.text, last.is_note) == (message.author, &message.text, message.is_note)
    }))
}

fn attach(change: &Change<'_>, annotation: &Annotation, images: &[Image]) -> Result<Option<Vec<PictureId>>> {
    if images.is_empty() {
        return Ok(None);
    }
    let attached = annotation.pictures.iter().filter(|role| **role == PictureRole::Attachment).count();
    if attached + images.len() > MAX_ATTACHMENTS {
        let problem = format!(
            "An annotation takes up to {MAX_ATTACHMENTS} attached pictures, and this has {attached}."
        );
        return Err(Error::BadPicture(format!("{problem} Reply with fewer, or send a new comment.")));
    }
    let add = |image: &Image| {
        let Image { width, height, .. } = *image;
        let shape = Shape { width, height, focus: Area { x: 0, y: 0, width, height } };
        pictures::add(change.db, annotation.number, PictureRole::Attachment, &shape, image)
    };
    images.iter().map(add).collect::<Result<_>>().map(Some)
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
    let words = missed.map(Message::quoted).collect::<Vec<_>>().join(", then ");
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
