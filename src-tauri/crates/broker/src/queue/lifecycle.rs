//! Status changes: `pending` → `acknowledged` → `resolved`, `dismissed` from anywhere, and the user's reopening.

use rusqlite::Connection;

use super::replies::{add_from_agent, refuse_for_reply, reply};
use super::{Action, Queue};
use crate::caller::PAUSED_HINT;
use crate::model::{Outcome, OutcomeItem, Status};
use crate::store::annotations::{self, Annotation};
use crate::store::{Change, attention, claims, dispatch, history};
use crate::text::{clip, quote};
use crate::{Actor, AnnotationId, Caller, Error, ErrorCode, Event, Result};

pub const MAX_IDS: usize = 200;
const MAX_NOTE_CHARS: usize = 10_000;
/// How much of one answer the replies that it returns may take.
const REPLY_BYTES: usize = 12 * 1024;

impl Queue {
    /// Applies `action` to each id. One that fails does not stop the others, and repeating is safe.
    pub async fn apply(&self, caller: &Caller, ids: Vec<String>, action: Action) -> Result<Outcome> {
        // The limit keeps a tool's answer small. The user's "dismiss all" is one transaction.
        if ids.is_empty() || (ids.len() > MAX_IDS && matches!(caller.actor, Actor::Agent(_))) {
            return Err(Error::invalid("id", format!("is required, or `ids` with 1 to {MAX_IDS} of them")));
        }
        if let Some((name, _)) = action.note().filter(|(_, note)| note.chars().count() > MAX_NOTE_CHARS) {
            return Err(Error::invalid(name, format!("must be at most {MAX_NOTE_CHARS} characters")));
        }
        match (&action, &caller.actor) {
            (Action::Reply(reply), _) if reply.message.trim().is_empty() && reply.attachments.is_empty() => {
                return Err(Error::invalid("message", "is empty. Write what you want to say"));
            }
            (Action::Resolve { .. }, Actor::Agent(_)) => return self.resolve(caller, ids, action).await,
            _ => {}
        }
        let caller = caller.clone();
        let outcome = self
            .context
            .store
            .write(move |change| apply_all(change, &caller, &ids, &action).map(Outcome::of));
        outcome.await.inspect(|_| self.deadline_added.notify_one())
    }

    /// Gives each annotation that the user dismissed or resolved its earlier status back. Any other stays as it is.
    pub async fn undo_closing(&self, ids: Vec<AnnotationId>) -> Result<()> {
        let agents = self.agents.clone();
        let undone = self.context.store.write(move |change| {
            for id in ids {
                if let Some(annotation) = annotations::find(change.db, id.as_str())?
                    && (annotation.status == Status::Dismissed
                        || annotation.status == Status::Resolved && annotation.verdict.is_none())
                    && let Some(earlier) = history::before_users_last_action(change.db, annotation.number)?
                {
                    annotations::restore(change, &annotation, earlier)?;
                    // Its holder may have gone while it was closed.
                    annotation.claim.into_iter().for_each(|(holder, _)| agents.miss(holder));
                    let project = annotation.project_id;
                    change.publish(if earlier.is_open() {
                        Event::Queued(project)
                    } else {
                        Event::Changed(project)
                    });
                }
            }
            Ok(())
        });
        undone.await.inspect(|()| self.deadline_added.notify_one())
    }
}

pub(super) fn apply_all(
    change: &mut Change<'_>,
    caller: &Caller,
    ids: &[String],
    action: &Action,
) -> Result<Vec<OutcomeItem>> {
    let is_closing = matches!(action, Action::Resolve { .. } | Action::Dismiss { .. });
    let (mut results, mut reply_bytes) = (Vec::new(), REPLY_BYTES);
    for id in ids {
        let refusal = if is_closing { refuse_for_reply(change, caller, id, &mut reply_bytes)? } else { None };
        results.push(refusal.map_or_else(|| apply_one(change, caller, id, action), Ok)?);
    }
    // An agent that closes one claim is still at work on the others.
    if let Some(agent) = caller.agent_id()
        && is_closing
        && results.iter().any(|result| result.changed)
    {
        claims::renew(change, agent)?;
    }
    Ok(results)
}

pub(super) fn apply_one(
    change: &mut Change<'_>,
    caller: &Caller,
    id: &str,
    action: &Action,
) -> Result<OutcomeItem> {
    // A fault of the store fails the whole call, so that nothing of it is committed.
    let failed = |id: &str, status, error: Error| match error.code() {
        ErrorCode::StoreFailed => Err(error),
        _ => Ok(OutcomeItem::failed(clip(id, 40), status, error.to_string())),
    };
    let annotation = match caller.annotation(change.db, id) {
        Ok(annotation) => annotation,
        Err(error) => return failed(id, None, error),
    };
    let steps = match steps(change.db, caller, &annotation, action) {
        Ok(steps) => steps,
        Err(error) => return failed(annotation.id.as_str(), Some(annotation.status), error),
    };
    for &status in steps {
        let note = action.note().filter(|_| steps.last() == Some(&status)).map(|(_, note)| note);
        annotations::set_status(change, &annotation, status, &caller.by(), note)?;
        let project = annotation.project_id.clone();
        change.publish(if status == Status::Pending {
            Event::Queued(project)
        } else {
            Event::Changed(project)
        });
    }
    if caller.agent_id().is_some() && matches!(action, Action::Resolve { .. } | Action::Dismiss { .. }) {
        tell_user(change, caller, &annotation, action, !steps.is_empty())?;
    }
    let (status, changed) = match action {
        Action::Reply(words) => reply(change, caller, &annotation, words)?,
        _ => (steps.last().copied().unwrap_or(annotation.status), !steps.is_empty()),
    };
    Ok(OutcomeItem {
        id: annotation.id.to_string(),
        status: Some(status),
        changed,
        claimed_by: caller
            .other_holder(&annotation)
            .filter(|_| steps.is_empty() && status == annotation.status),
        evidence: None,
        error: None,
    })
}

/// Keeps an agent's closing words in the thread, where reopening does not lose them, and announces a refusal.
fn tell_user(
    change: &mut Change<'_>,
    agent: &Caller,
    annotation: &Annotation,
    action: &Action,
    is_closed_now: bool,
) -> Result<()> {
    if let Some((_, words)) = action.note().filter(|(_, words)| !words.trim().is_empty())
        && (is_closed_now || annotation.closed_at.is_some())
        && add_from_agent(change, annotation, words, false)?
        && !is_closed_now
    {
        history::record(change, annotation.number, annotation.status, &agent.by(), Some(words))?;
    }
    if is_closed_now && matches!(action, Action::Dismiss { .. }) {
        attention::raise(change, &annotation.id)?;
    }
    Ok(())
}

/// The lifecycle table: the statuses that `action` takes the annotation through.
fn steps(
    db: &Connection,
    caller: &Caller,
    annotation: &Annotation,
    action: &Action,
) -> Result<&'static [Status]> {
    use Status::{Acknowledged, Dismissed, Pending, Resolved};
    let holder_has_gone = || !caller.holds(annotation) && caller.other_holder(annotation).is_none();
    let is_taken = match (action, annotation.status) {
        (Action::Acknowledge | Action::Resolve { .. } | Action::Dismiss { .. }, Pending) => true,
        (Action::Acknowledge, Acknowledged) => holder_has_gone(),
        _ => false,
    };
    if is_taken && caller.agent_id().is_some() && dispatch::get(db, &annotation.project_id)?.is_paused {
        return Err(Error::Conflict(PAUSED_HINT.to_owned()));
    }
    Ok(match (action, annotation.status) {
        (Action::Acknowledge, Pending) => &[Acknowledged],
        (Action::Acknowledge, Acknowledged) if holder_has_gone() => &[Acknowledged],
        (Action::Acknowledge, _) => &[],

        (Action::Resolve { .. }, Pending) => &[Acknowledged, Resolved],
        (Action::Resolve { .. }, Acknowledged) => &[Resolved],
        (Action::Resolve { .. }, Resolved) => &[],
        (Action::Resolve { .. }, Dismissed) => return Err(Error::Conflict(why_dismissed(db, annotation)?)),

        (Action::Dismiss { .. }, Dismissed) => &[],
        (Action::Dismiss { .. }, _) => &[Dismissed],

        (Action::Reopen, _) if matches!(caller.actor, Actor::Agent(_)) => {
            return Err(Error::Conflict("Only the user can reopen an annotation.".to_owned()));
        }
        (Action::Reopen, Pending) if !annotation.is_stuck => &[],
        (Action::Reopen, _) => &[Pending],

        (Action::Reply(_), _) => &[],
    })
}

fn why_dismissed(db: &Connection, annotation: &Annotation) -> Result<String> {
    let id = &annotation.id;
    if let Some(newer) = &annotation.superseded_by {
        return Ok(format!("{id} was superseded by {newer}. Apply and resolve that one instead."));
    }
    let (by, note) =
        history::of(db, annotation.number)?.pop().map(|step| (step.by, step.note)).unwrap_or_default();
    let reason = note.map(|note| format!(" ({})", quote(&note, 80))).unwrap_or_default();
    Ok(format!("{id} was dismissed by {by}{reason}. Do not apply it; if you already have, tell the user."))
}
