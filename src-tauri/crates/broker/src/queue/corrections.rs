//! What the user can do about an outcome with one click. Each makes new work for an agent: Redline changes no source.

use super::replies::reply;
use super::{Queue, Reply, undo};
use crate::model::{Corrected, Correction, Evidence, RowState, Scope, Status};
use crate::review::corrections;
use crate::store::annotations::{self, Annotation};
use crate::store::{Change, attention, resolutions};
use crate::{Caller, Error, Event, Result};

const ONLY_THIS_ONE: &str = "Only this one. Other elements changed too: put them back as they were.";
const ALL_OF_THEM: &str = "All of them. Make the same change to the elements that look like this one.";

impl Queue {
    /// Repeating it changes nothing.
    pub async fn correct(&self, user: &Caller, id: String, correction: Correction) -> Result<Corrected> {
        let (user, review) = (user.clone(), self.review.clone());
        let corrected = self.context.store.write(move |change| {
            let annotation = user.annotation(change.db, &id)?;
            let state = review.state(change.db, &annotation)?;
            let evidence = match annotation.status {
                Status::Resolved => resolutions::evidence(change.db, annotation.number)?,
                _ => None,
            };
            let project = annotation.project_id.clone();
            if !corrections(state, evidence.as_ref()).contains(&correction) {
                let id = match (correction, annotations::undo_of(change.db, &annotation)?) {
                    (Correction::Undo, Some(undo)) => undo,
                    (Correction::Undo, None) => return Err(nothing_to_undo(&annotation, state)),
                    _ if annotation.status.is_open() => annotation.id,
                    _ => {
                        return Err(Error::Conflict(
                            "That no longer fits this edit. Look at it again.".to_owned(),
                        ));
                    }
                };
                return Ok((project, Corrected { id, changed: false }));
            }
            let mut id = annotation.id.clone();
            match correction {
                Correction::AskAgain => ask_again(change, &user, &annotation, state, evidence)?,
                Correction::OnlyThisOne => ask_with_scope(change, &user, &annotation, Scope::Instance)?,
                Correction::AllOfThem => ask_with_scope(change, &user, &annotation, Scope::Component)?,
                Correction::Undo => id = undo::add(change, &annotation)?,
            }
            Ok((project, Corrected { id, changed: true }))
        });
        let (project, corrected) = corrected.await?;
        if correction == Correction::Undo {
            self.baselines.start(project);
        }
        Ok(corrected)
    }

    /// Takes them out of what needs the user, or puts them back. Returns those that this changed.
    pub async fn set_seen(&self, ids: Vec<String>, is_seen: bool) -> Result<Vec<String>> {
        let marked = self.context.store.write(move |change| {
            let mut changed = Vec::new();
            for id in ids {
                let found = annotations::find(change.db, &id)?;
                if let Some(annotation) = found.filter(|annotation| annotation.needs_user == is_seen) {
                    attention::set_seen(change.db, &annotation.id, is_seen)?;
                    change.publish(Event::Changed(annotation.project_id));
                    changed.push(id);
                }
            }
            Ok(changed)
        });
        marked.await
    }
}

/// As a reply, where the agent must hear what went wrong, or it would do the same again.
fn ask_again(
    change: &mut Change<'_>,
    user: &Caller,
    annotation: &Annotation,
    state: RowState,
    evidence: Option<Evidence>,
) -> Result<()> {
    let missing = evidence.map(|evidence| evidence.missing.join("; ")).unwrap_or_default();
    let message = match state {
        RowState::Failed | RowState::Partial => format!("Try again. The page was checked: {missing}"),
        RowState::Unchanged => "Try again. No source file was changed.".to_owned(),
        RowState::Unchecked => "Try again. It is not yet as I asked.".to_owned(),
        RowState::Refused => "Please make this change after all.".to_owned(),
        _ => {
            change.publish(Event::Queued(annotation.project_id.clone()));
            return annotations::set_status(
                change,
                annotation,
                Status::Pending,
                &user.by(),
                Some("asked again"),
            );
        }
    };
    reply(change, user, annotation, &Reply { message, ..Reply::default() }).map(drop)
}

/// The next check holds the agent to the new scope.
fn ask_with_scope(
    change: &mut Change<'_>,
    user: &Caller,
    annotation: &Annotation,
    scope: Scope,
) -> Result<()> {
    let mut content = annotations::content(change.db, annotation)?;
    (content.scope, content.covers_look_alikes) = (Some(scope), scope == Scope::Component);
    annotations::set_content(change.db, annotation, &content)?;
    let message = if content.covers_look_alikes { ALL_OF_THEM } else { ONLY_THIS_ONE }.to_owned();
    reply(change, user, annotation, &Reply { message, ..Reply::default() }).map(drop)
}

fn nothing_to_undo(Annotation { id, status, verdict, .. }: &Annotation, state: RowState) -> Error {
    Error::Conflict(match (status, verdict) {
        _ if status.is_open() => format!("{id} is not resolved yet. Dismiss it to take it back."),
        _ if state == RowState::Checking => format!("{id} is being checked. Try again in a moment."),
        (Status::Resolved, Some(_)) => {
            format!("{id} has nothing to undo: no change to the source was found.")
        }
        _ => format!("{id} has nothing to undo: no agent has resolved it."),
    })
}
