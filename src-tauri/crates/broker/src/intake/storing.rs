//! Stores an arrival, or finds that it is one which is stored already.

use std::path::PathBuf;

use super::Prepared;
use super::resend::{Relation, has_same_layout, relate};
use crate::model::{Content, FileDiff, Status, Verdict};
use crate::store::annotations::{self, Annotation, NewAnnotation};
use crate::store::history::By;
use crate::store::idempotency::{self, KeyUse};
use crate::store::{Change, checks, resolutions, sessions};
use crate::subject::Subject;
use crate::{AnnotationId, Error, Event, Result};

pub(super) enum Stored {
    New(AnnotationId),
    /// It repeats this one.
    As(AnnotationId),
    /// It repeats a resolved one, and is new work only if that change has left these files again.
    NeedsFiles {
        earlier: AnnotationId,
        root: PathBuf,
        diffs: Vec<FileDiff>,
    },
}

/// A resolved annotation, and whether its change has left the files.
pub(super) type FilesRead = Option<(AnnotationId, bool)>;

pub(super) fn store_once(
    change: &mut Change<'_>,
    prepared: &Prepared,
    open: u32,
    files: &FilesRead,
) -> Result<Stored> {
    let Some(key) = &prepared.received.post.idempotency_key else {
        return store(change, prepared, open, files);
    };
    let project = &prepared.sender.home.project_id;
    match idempotency::find(change.db, project, key)? {
        Some(first) if first.body_hash == prepared.body_hash => Ok(Stored::As(first.annotation)),
        Some(_) => Err(Error::KeyReused),
        None => {
            let stored = store(change, prepared, open, files)?;
            if let Stored::New(id) | Stored::As(id) = &stored {
                let used = KeyUse { body_hash: prepared.body_hash, annotation: id.clone() };
                idempotency::insert(change.db, project, key, &used)?;
            }
            Ok(stored)
        }
    }
}

fn store(change: &mut Change<'_>, prepared: &Prepared, open: u32, files: &FilesRead) -> Result<Stored> {
    let Prepared { received, sender, arrival, encoded, misplaced, .. } = prepared;
    let (project_id, bootstrap) = (&sender.home.project_id, &received.token.bootstrap);
    sessions::touch(change, &sender.session)?;

    let (mut superseded, mut follows) = (None, None);
    if let Some((earlier, content)) = find_earlier(change, prepared)? {
        let kept_by_overlay = arrival.overlay_resends && earlier.bootstraps.contains(bootstrap);
        match relate(&arrival.content, &content, earlier.status, kept_by_overlay) {
            Relation::Repeats => match repeat(change, prepared, &earlier, files)? {
                Some(stored) => return Ok(stored),
                None => follows = Some(earlier.id),
            },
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
    let (id, _) = annotations::insert(change, &new)?;
    if let Some(older) = superseded {
        annotations::supersede(change, &older, &id)?;
    }
    change.publish(if *misplaced {
        Event::Changed(project_id.clone())
    } else {
        Event::Queued(project_id.clone())
    });
    Ok(Stored::New(id))
}

/// The session's newest annotation on the same subject, passing over open ones that were made at other widths.
fn find_earlier(change: &Change<'_>, prepared: &Prepared) -> Result<Option<(Annotation, Content)>> {
    let (subject, mut newest) = (&prepared.encoded.subject, None);
    for earlier in annotations::newest_on(change.db, &prepared.sender.session, subject)? {
        let content = annotations::content(change.db, &earlier)?;
        if !subject.is_same(&Subject::of(&content)) {
            continue;
        }
        if !earlier.status.is_open() || has_same_layout(&prepared.arrival.content, &content) {
            return Ok(Some((earlier, content)));
        }
        newest.get_or_insert((earlier, content));
    }
    Ok(newest)
}

/// For an arrival that asks the same as `earlier`. `None` if it is new work all the same.
fn repeat(
    change: &mut Change<'_>,
    prepared: &Prepared,
    earlier: &Annotation,
    files: &FilesRead,
) -> Result<Option<Stored>> {
    let is_held_up = earlier.status.is_open()
        && !earlier.awaits_answer
        && (earlier.status == Status::Acknowledged || earlier.lapses > 0 || earlier.is_stuck);
    let has_failed = earlier.status == Status::Resolved && earlier.verdict.is_some_and(Verdict::is_doubtful);
    if is_held_up || has_failed {
        annotations::set_status(change, earlier, Status::Pending, &By::user(), Some("sent again"))?;
        change.publish(Event::Queued(earlier.project_id.clone()));
        return Ok(Some(Stored::As(earlier.id.clone())));
    }
    let resolution =
        resolutions::get(change.db, earlier.number)?.filter(|_| earlier.status == Status::Resolved);
    if let Some(resolution) = resolution.filter(|_| prepared.arrival.content.comment_text.is_none()) {
        let is_served = !resolution.diffs.is_empty() && !checks::awaits_merge(change.db, earlier.number)?;
        match (files, &prepared.sender.place) {
            (Some((id, true)), _) if *id == earlier.id => return Ok(None),
            (Some((id, false)), _) if *id == earlier.id => {}
            (_, Some(place)) if is_served => {
                return Ok(Some(Stored::NeedsFiles {
                    earlier: earlier.id.clone(),
                    root: place.root.clone(),
                    diffs: resolution.diffs,
                }));
            }
            _ => {}
        }
    }
    annotations::note_resend(change, earlier, &prepared.received.token.bootstrap)?;
    change.publish(Event::Changed(earlier.project_id.clone()));
    Ok(Some(Stored::As(earlier.id.clone())))
}
