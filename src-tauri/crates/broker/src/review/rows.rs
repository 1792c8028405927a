//! Says what has become of an annotation, in the one way that the window, the pill and notifications share.

use rusqlite::Connection;

use super::Review;
use crate::model::{Author, Correction, Evidence, PictureRole, Row, RowState, Status, Tone, Verdict};
use crate::render::{blocks, glance};
use crate::store::annotations::{self, Annotation};
use crate::store::replies::SHOWN_CHARS;
use crate::store::{dispatch, history, pictures, replies, resolutions};
use crate::text::clip;
use crate::{AnnotationId, Result};

impl Review {
    /// Leaves out an id that is no longer stored.
    pub async fn rows(&self, ids: Vec<AnnotationId>) -> Result<Vec<Row>> {
        let review = self.clone();
        let rows = self.context.store.read(move |db| {
            annotations::find_all(db, &ids)?
                .into_iter()
                .map(|annotation| review.row(db, annotation))
                .collect()
        });
        rows.await
    }

    pub(crate) fn row(&self, db: &Connection, annotation: Annotation) -> Result<Row> {
        let content = annotations::content(db, &annotation)?;
        let evidence = match annotation.status {
            Status::Resolved => resolutions::evidence(db, annotation.number)?,
            _ => None,
        };
        let mut state = self.state(db, &annotation)?;
        // Earlier releases read the source, which says nothing sure about the page.
        if state == RowState::Applied && evidence.as_ref().is_some_and(|evidence| evidence.observed.is_none())
        {
            state = RowState::Unchecked;
        }
        let (agent, words) = agent_and_words(db, &annotation, state)?;
        let (headline, tone) = headline(state, annotation.status, agent.as_deref().unwrap_or("an agent"));
        let mut pictures = pictures::of(db, annotation.number)?;
        pictures.retain(|picture| match picture.role {
            PictureRole::Before | PictureRole::Asked => true,
            PictureRole::After => evidence.is_some(),
            PictureRole::Attachment => false,
        });
        Ok(Row {
            id: annotation.id,
            project_id: annotation.project_id,
            status: annotation.status,
            state,
            headline,
            tone,
            needs_you: annotation.needs_user,
            created_at: annotation.created_at,
            label: glance::label(&content),
            component: glance::component(&content),
            changes: glance::changes(&content),
            is_undo: content.undoes.is_some(),
            source: annotation.brief.source,
            agent,
            words: words.map(|words| clip(&blocks::plain(&words), SHOWN_CHARS)),
            reason: reason(state, evidence.as_ref()),
            corrections: corrections(state, evidence.as_ref()),
            pictures,
        })
    }

    pub(crate) fn state(&self, db: &Connection, annotation: &Annotation) -> Result<RowState> {
        if annotation.awaits_answer {
            return Ok(RowState::Question);
        }
        let is_sent_again = annotation.sent_again_at.is_some();
        Ok(match (annotation.status, annotation.verdict) {
            (Status::Dismissed, _) | (Status::Resolved, None) if is_sent_again => RowState::SentAgain,
            (Status::Dismissed, _) if annotation.superseded_by.is_some() => RowState::Superseded,
            (Status::Dismissed, _) if annotation.closed_at.is_some() => RowState::Refused,
            (Status::Dismissed, _) => RowState::Dismissed,
            (Status::Resolved, None) => RowState::Resolved,
            (Status::Resolved, Some(_)) if annotations::undo_of(db, annotation)?.is_some() => {
                RowState::UndoAsked
            }
            (Status::Resolved, Some(Verdict::Matched)) => RowState::Applied,
            (Status::Resolved, Some(Verdict::Partial)) => RowState::Partial,
            (Status::Resolved, Some(Verdict::NotFound)) => RowState::Failed,
            (Status::Resolved, _) if self.verifier.is_checking(&annotation.id) => RowState::Checking,
            (Status::Resolved, _) if annotation.is_unchanged => RowState::Unchanged,
            (Status::Resolved, _) => RowState::Unchecked,
            _ if annotation.is_stuck => RowState::Stuck,
            _ if annotation.holder().is_some_and(|holder| self.agents.is_present(holder)) => {
                RowState::Working
            }
            (Status::Pending, _) if annotation.misplaced && annotation.user_turn == 0 => RowState::Misplaced,
            _ if dispatch::get(db, &annotation.project_id)?.is_paused => RowState::Held,
            _ => RowState::Waiting,
        })
    }
}

fn headline(state: RowState, status: Status, agent: &str) -> (String, Tone) {
    let (words, tone) = match state {
        RowState::Refused => return (format!("Declined by {agent}"), Tone::Warning),
        RowState::SentAgain => return (format!("Stays {status}"), Tone::Warning),
        RowState::Working => return (format!("{agent} is working"), Tone::Busy),
        RowState::Question => ("Needs your answer", Tone::Question),
        RowState::Failed => ("Not on the page", Tone::Bad),
        RowState::Partial => ("Partly applied", Tone::Warning),
        RowState::Unchanged => ("Nothing changed", Tone::Warning),
        RowState::Stuck => ("Stuck", Tone::Warning),
        RowState::Misplaced => ("Wrong project?", Tone::Warning),
        RowState::Checking => ("Checking…", Tone::Busy),
        RowState::Held => ("Held", Tone::Plain),
        RowState::Waiting => ("Waiting", Tone::Plain),
        RowState::Unchecked => ("Not checked", Tone::Plain),
        RowState::Applied => ("Applied", Tone::Good),
        RowState::UndoAsked => ("Undo asked", Tone::Plain),
        RowState::Resolved => ("Resolved by you", Tone::Plain),
        RowState::Dismissed => ("Dismissed", Tone::Plain),
        RowState::Superseded => ("Superseded", Tone::Plain),
    };
    (words.to_owned(), tone)
}

fn agent_and_words(
    db: &Connection,
    annotation: &Annotation,
    state: RowState,
) -> Result<(Option<String>, Option<String>)> {
    let holder = annotation.claim.as_ref().map(|(_, name)| name.clone());
    if state == RowState::Question {
        return Ok((holder, annotation.last_reply.as_ref().map(|question| question.text.clone())));
    }
    if annotation.status.is_open() {
        let note = replies::of(db, annotation.number)?.pop().filter(|last| last.author == Author::Agent);
        return Ok((holder.filter(|_| state == RowState::Working), note.map(|note| note.text)));
    }
    if annotation.closed_at.is_none() {
        return Ok((None, None));
    }
    let step = history::last_by_agent(db, annotation.number)?;
    let message = match annotation.status {
        Status::Resolved => resolutions::message(db, annotation.number)?,
        _ => step.as_ref().and_then(|step| step.note.clone()),
    };
    Ok((step.map(|step| step.by), message))
}

fn reason(state: RowState, evidence: Option<&Evidence>) -> Option<String> {
    let reason = match state {
        RowState::Failed | RowState::Partial => {
            return Some(clip(&evidence?.missing.join("; "), SHOWN_CHARS));
        }
        RowState::Unchecked => return evidence?.note.clone(),
        RowState::Unchanged => "The agent resolved it, and no source file has changed.",
        RowState::Stuck => "An agent has left it undone.",
        RowState::SentAgain => "You sent it again after it was closed, so no agent gets it.",
        RowState::Misplaced => "Its source file is not in this project. The page’s link may be out of date.",
        _ => return None,
    };
    Some(reason.to_owned())
}

pub(crate) fn corrections(state: RowState, evidence: Option<&Evidence>) -> Vec<Correction> {
    use RowState::{Checking, Failed, Partial, Refused, SentAgain, Stuck, Unchanged, Unchecked, UndoAsked};
    let mut corrections = Vec::new();
    if matches!(state, Failed | Partial | Unchanged | Unchecked | Refused | Stuck | SentAgain) {
        corrections.push(Correction::AskAgain);
    }
    let Some(evidence) = evidence.filter(|_| !matches!(state, Checking | UndoAsked)) else {
        return corrections;
    };
    let is_shown = matches!(evidence.verdict, Verdict::Matched | Verdict::Partial);
    if is_shown && evidence.also_changed > Some(0) {
        corrections.push(Correction::OnlyThisOne);
    }
    if is_shown && evidence.alike_unchanged > Some(0) {
        corrections.push(Correction::AllOfThem);
    }
    if is_shown || !evidence.files.is_empty() {
        corrections.push(Correction::Undo);
    }
    corrections
}
