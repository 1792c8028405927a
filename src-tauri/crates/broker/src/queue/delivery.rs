//! Records what an agent is given, and takes back an answer that never reached it.

use std::time::Duration;

use super::lifecycle::apply_one;
use super::watch_page::Found;
use super::{Action, Queue, WatchFrom, WatchRequest};
use crate::model::{Status, Watched};
use crate::store::deliveries::{self, Delivery};
use crate::store::{Change, annotations, claims, dispatch};
use crate::{Agent, Caller, ErrorCode, Event, ProjectId, Result};

/// A cancellation this soon after an answer has crossed it on the way. Some clients also send one much later.
const CROSSING: Duration = Duration::from_secs(2);

impl Queue {
    /// Returns those of `page` that are still the caller's to have. Work from `left_at` on did not fit.
    pub(super) async fn deliver(
        &self,
        caller: &Caller,
        project: &ProjectId,
        page: Vec<Found>,
        request: &WatchRequest,
        left_at: Option<i64>,
    ) -> Result<Vec<Watched>> {
        let all = || page.iter().map(|found| found.watched.clone()).collect();
        if page.is_empty() || (caller.agent_id().is_none() && !request.claim) {
            return Ok(all());
        }
        let unrecorded = if request.claim { None } else { Some(all()) };
        let (caller, project, request) = (caller.clone(), project.clone(), request.clone());
        let delivered = self.context.store.write(move |change| {
            let (mut delivered, mut has_progress) = (Vec::new(), request.claim);
            for found in page {
                has_progress |= !deliveries::is_watched_by_any(change.db, found.number, found.position)?;
                if deliver_one(change, &caller, &found, &request)? {
                    delivered.push(found.watched);
                }
            }
            // A series of new agents that only look at the first page must not be woken for ever.
            if let Some(position) = left_at.filter(|_| has_progress) {
                dispatch::announce_again_from(change.db, &project, position)?;
                change.publish(Event::Listeners(project));
            }
            Ok(delivered)
        });
        let delivered = delivered.await;
        self.deadline_added.notify_one();
        match (delivered, unrecorded) {
            // Reading goes on while the disk fails. Such an answer is repeated.
            (Err(error), Some(all)) if error.code() == ErrorCode::StoreFailed => Ok(all),
            (delivered, _) => delivered,
        }
    }

    /// The client has cancelled `call`. What that delivered is new to the agent again, and what it claimed is free.
    pub async fn take_back(&self, agent: &Agent, call: String) -> Result<()> {
        let agent = agent.id.clone();
        let taken = self.context.store.write(move |change| {
            for (id, took_claim) in
                deliveries::forget_call(change.db, &agent, &call, change.now.minus(CROSSING))?
            {
                let Some(annotation) = annotations::find(change.db, id.as_str())? else { continue };
                if took_claim && annotation.holder() == Some(&agent) {
                    claims::undo(change, &annotation)?;
                }
                change.publish(Event::Queued(annotation.project_id));
            }
            Ok(())
        });
        taken.await
    }

    /// No broker's answer to these calls has reached the agent. Each arrived that long ago.
    pub async fn forget_unanswered(&self, agent: &Agent, calls: Vec<(String, Duration)>) -> Result<()> {
        if calls.is_empty() {
            return Ok(());
        }
        let agent = agent.id.clone();
        let forgotten = self.context.store.write(move |change| {
            for (call, waited) in calls {
                deliveries::forget_call(
                    change.db,
                    &agent,
                    &call,
                    change.now.minus(waited.saturating_add(CROSSING)),
                )?;
            }
            Ok(())
        });
        forgotten.await
    }
}

/// False if it has changed, or another call has won it, since the watch looked.
fn deliver_one(
    change: &mut Change<'_>,
    caller: &Caller,
    found: &Found,
    request: &WatchRequest,
) -> Result<bool> {
    let id = found.watched.summary.id.as_str();
    let current = annotations::find(change.db, id)?;
    if !current.is_some_and(|now| now.status.is_open() && now.queue_position == found.position) {
        return Ok(false);
    }
    let mut took_claim = false;
    if request.claim {
        let result = apply_one(change, caller, id, &Action::Acknowledge)?;
        if result.status != Some(Status::Acknowledged)
            || result.claimed_by.is_some()
            || result.error.is_some()
        {
            return Ok(false);
        }
        took_claim = result.changed;
    }
    let Some(agent) = caller.agent_id() else { return Ok(true) };
    let is_unseen_only = matches!(request.from, WatchFrom::Unseen) && !took_claim;
    if is_unseen_only && deliveries::is_watched(change.db, found.number, agent, found.position)? {
        return Ok(false);
    }
    let Found { number, position, turn, .. } = *found;
    let delivery = Delivery {
        annotation: number,
        agent,
        call: &caller.call,
        is_watch: true,
        position,
        turn,
        took_claim,
    };
    deliveries::add(change, &delivery).map(|()| true)
}
