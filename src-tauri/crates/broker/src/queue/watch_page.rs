//! Chooses what fits one answer of a watch, and adds what a claiming agent needs to act on it.

use serde::Serialize;
use serde_json::Value;
use tokio::time::Instant;

use super::Queue;
use crate::model::{Details, Located, Status, Surroundings, Watched, Work};
use crate::render::fit::fit;
use crate::review::ReplyGiven;
use crate::store::annotations::Annotation;
use crate::{Caller, Error, Result, json};

pub(super) const MAX_WATCHED: usize = 50;
/// Codex cuts what a script prints at 10,000 tokens of four bytes. This leaves room for the cursor, a hint and
/// the result's own keys.
const PRINTED_BYTES: usize = 38_000;
/// A page's first item is taken whatever its size, and escaping may double its second copy.
const WORK_BYTES: usize = 9 * 1024;

pub(super) struct Found {
    pub number: i64,
    pub position: i64,
    /// The user's latest reply, if `watched` holds it whole, or else 0.
    pub turn: i64,
    user_turn: i64,
    pub watched: Watched,
}

impl Found {
    pub fn of(caller: &Caller, annotation: Annotation) -> Self {
        Self {
            number: annotation.number,
            position: annotation.queue_position,
            turn: ReplyGiven::in_summary(&annotation).map_or(0, |reply| reply.turn),
            user_turn: annotation.user_turn,
            watched: Watched { summary: caller.summarise(annotation), work: Default::default() },
        }
    }
}

pub(super) struct WatchRoom {
    items: usize,
    bytes: usize,
}

impl WatchRoom {
    pub fn beside(surroundings: &Surroundings) -> Self {
        Self { items: MAX_WATCHED, bytes: PRINTED_BYTES.saturating_sub(printed_size(surroundings)) }
    }

    pub fn none() -> Self {
        Self { items: 0, bytes: 0 }
    }
}

impl Queue {
    /// Returns those that fit, and the position of the first that did not.
    pub(super) async fn fill_page(
        &self,
        caller: &Caller,
        found: Vec<Found>,
        room: WatchRoom,
        is_claiming: bool,
        deadline: Instant,
    ) -> Result<(Vec<Found>, Option<i64>)> {
        let (mut page, mut bytes) = (Vec::new(), 0);
        for mut one in found {
            if page.len() == room.items {
                return Ok((page, Some(one.position)));
            }
            if is_claiming {
                match self.review.details_by(caller, one.watched.summary.id.to_string(), deadline).await {
                    // It has been pruned, or linked to another project.
                    Err(Error::NotFound(_) | Error::WrongProject(_)) => continue,
                    read => add_work(&mut one, read?.0),
                }
            }
            bytes += printed_size(&one.watched);
            if bytes > room.bytes && !page.is_empty() {
                return Ok((page, Some(one.position)));
            }
            page.push(one);
        }
        Ok((page, None))
    }
}

/// A result holds its answer twice: as an object, and as a string of JSON.
fn printed_size(part: &impl Serialize) -> usize {
    let text = json::to_text(part);
    text.len() + json::size(&text)
}

fn add_work(found: &mut Found, details: Details) {
    let summary = &mut found.watched.summary;
    (summary.status, summary.stuck) = (Status::Acknowledged, None);
    if let Value::Object(work) = fit(json::to_value(&work(details)), WORK_BYTES) {
        if !work.contains_key("truncated") {
            found.turn = found.user_turn;
        }
        found.watched.work = work;
    }
}

fn work(details: Details) -> Work {
    let is_lost =
        details.source_context.as_ref().is_none_or(|context| context.located == Located::Unverified);
    let is_selection = !details.changes.iter().any(|change| change.asks_for_something())
        && details.text_change.is_none()
        && details.move_intent.is_none()
        && details.deleted.is_none()
        && details.undoes.is_none()
        && details.comment_text.is_none();
    Work {
        changes: details.changes,
        text_change: details.text_change,
        move_intent: details.move_intent,
        thread: details.thread,
        deleted: details.deleted,
        comment_text: details.comment_text,
        page: details.page,
        follows: details.follows,
        source_context: details.source_context,
        call_site_context: details.call_site_context,
        text_context: details.text_context,
        undoes: details.undoes,
        element: is_lost.then_some(details.element),
        react_stack: is_lost.then_some(details.react_stack),
        export_markdown: is_selection.then_some(details.export_markdown),
        truncated: None,
    }
}
