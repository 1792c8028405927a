//! Claims what a watch has found, and adds what the agent needs to act on it.

use serde_json::Value;
use tokio::time::Instant;

use super::{Action, Queue};
use crate::model::{Details, Located, Status, Watched, Work};
use crate::paging::Room;
use crate::render::fit::fit;
use crate::{Caller, Error, Result, json};

/// A page's first item is taken whatever its size, so this leaves room for its summary and the related projects.
const WORK_BYTES: usize = 16 * 1024;

impl Queue {
    /// `found` is left with those that fit `room` and are now the caller's. Returns the position of the first that did not fit.
    pub(super) async fn take(
        &self,
        caller: &Caller,
        found: &mut Vec<(i64, Watched)>,
        mut room: Room,
        deadline: Instant,
    ) -> Result<Option<i64>> {
        let (mut fitting, mut left_at) = (Vec::new(), None);
        for (position, mut watched) in found.drain(..) {
            let details = match self.review.details_by(caller, watched.summary.id.to_string(), deadline).await
            {
                // It has been pruned, or linked to another project.
                Err(Error::NotFound(_) | Error::WrongProject(_)) => continue,
                details => details?,
            };
            watched.summary.status = Status::Acknowledged;
            if let Value::Object(work) = fit(json::to_value(&work(details)), WORK_BYTES) {
                watched.work = work;
            }
            if !room.take(json::size(&watched) + ",".len()) {
                left_at = Some(position);
                break;
            }
            fitting.push((position, watched));
        }
        if !fitting.is_empty() {
            let ids = fitting.iter().map(|(_, watched)| watched.summary.id.to_string()).collect();
            let results = self.apply(caller, ids, Action::Acknowledge).await?.results;
            let won = fitting.into_iter().zip(results).filter(|(_, result)| {
                result.status == Some(Status::Acknowledged) && result.claimed_by.is_none()
            });
            found.extend(won.map(|(taken, _)| taken));
        }
        Ok(left_at)
    }
}

fn work(details: Details) -> Work {
    let is_lost =
        details.source_context.as_ref().is_none_or(|context| context.located == Located::Unverified);
    let is_selection = !details.changes.iter().any(|change| change.asks_for_something())
        && details.text_change.is_none()
        && details.move_intent.is_none()
        && details.deleted.is_none()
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
        element: is_lost.then_some(details.element),
        react_stack: is_lost.then_some(details.react_stack),
        export_markdown: is_selection.then_some(details.export_markdown),
        truncated: None,
    }
}
