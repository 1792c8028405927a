//! Waits for new work, and hands it over.
//!
//! Each time an annotation becomes new work it takes the next queue position. A cursor is such a
//! position, and positions are stored, so feeding cursors back misses and repeats nothing.

use std::time::Duration;

use rusqlite::Connection;
use tokio::time::{Instant, timeout_at};

use super::Queue;
use super::watch_page::{Found, MAX_WATCHED, WatchRoom};
use crate::agents::{Listener, Way};
use crate::baselines::Due;
use crate::caller::{PAUSED_HINT, View};
use crate::events::{next_event, settle};
use crate::machine::disk::DISK_TIMEOUT;
use crate::model::{Surroundings, Watch};
use crate::paging::Cursor;
use crate::review::Elsewhere;
use crate::store::queue::Wanted;
use crate::store::{claims, dispatch, settings};
use crate::{Actor, Caller, Event, ProjectId, Result, Time};

const MAX_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_SETTLE: Duration = Duration::from_secs(10);
/// A steady stream of edits is handed over this long after its first quiet period would have ended.
const MAX_BURST: Duration = Duration::from_secs(1);
const MORE_HINT: &str = "More edits wait. When these are done, call watch_edits again.";

#[derive(Debug, Clone)]
pub enum WatchFrom {
    /// What is open, not another agent's, and new to this agent's watches or free to claim.
    Unseen,
    Cursor(String),
    Since(Time),
}

#[derive(Debug, Clone)]
pub struct WatchRequest {
    pub session: Option<String>,
    pub from: WatchFrom,
    pub timeout: Duration,
    /// How much of the timeout passed before the request reached this broker.
    pub waited: Duration,
    /// The quiet that ends a burst.
    pub settle: Duration,
    /// Whether to acknowledge what it returns, and add what is needed to act on it.
    pub claim: bool,
}

/// One look at the queue.
struct Look {
    /// One more than a page holds, if there are that many.
    found: Vec<Found>,
    count: u32,
    last_position: i64,
    surroundings: Surroundings,
    /// The user keeps the project's work from this watch.
    is_held_back: bool,
}

impl Queue {
    /// Dropping the future cancels the watch. [`Queue::take_back`] then undoes what it has delivered.
    pub async fn watch(&self, caller: &Caller, request: WatchRequest) -> Result<Watch> {
        let mut events = self.context.events.subscribe();
        let timeout = request.timeout.min(MAX_TIMEOUT).saturating_sub(request.waited);
        let deadline = Instant::now() + timeout;
        let (asking, session) = (caller.clone(), request.session.clone());
        let view = self.context.store.read(move |db| asking.view(db, session.as_deref())).await?;
        let project = &view.project.id;
        let quiet = request.settle.min(MAX_SETTLE);
        // An agent that leaves frees its claims.
        let is_work = |event: &Event| {
            matches!(event, Event::Queued(own) if own == project) || *event == Event::AgentLeft
        };
        let (mut is_last_look, mut listening) = (timeout.is_zero(), None);
        loop {
            let (watch, is_held_back) = self.take_page(caller, &view, &request).await?;
            if !watch.timed_out {
                return Ok(watch);
            }
            if !is_last_look {
                listening = listening.or_else(|| Some(self.listeners.listen(self.watcher(caller, project)?)));
                let matters = |event: &Event| {
                    is_work(event) || is_held_back && matches!(event, Event::Listeners(own) if own == project)
                };
                if timeout_at(deadline, next_event(&mut events, matters)).await.is_ok() {
                    settle(&mut events, quiet, quiet + MAX_BURST, is_work).await;
                    is_last_look = Instant::now() >= deadline;
                    continue;
                }
            }
            // Edits may have gathered elsewhere during the wait, and a pause have begun, so the hint is made only now.
            let (queue, caller) = (self.clone(), caller.clone());
            let surroundings = self.context.store.read(move |db| {
                let elsewhere = Elsewhere::than(db, &view.project)?;
                let hint = queue.held_back(db, &caller, &view.project.id)?;
                let hint = hint.map_or_else(|| elsewhere.hint(db, &view.project), Ok)?;
                Ok(Surroundings { hint: Some(hint), ..elsewhere.without_hint() })
            });
            return Ok(Watch { surroundings: surroundings.await?, ..watch });
        }
    }

    /// What can be handed over now, and whether the user holds the rest back.
    async fn take_page(&self, caller: &Caller, view: &View, request: &WatchRequest) -> Result<(Watch, bool)> {
        let deadline = Instant::now() + DISK_TIMEOUT;
        loop {
            let (queue, asking, own_view, wanted) =
                (self.clone(), caller.clone(), view.clone(), request.clone());
            let looking = self
                .baselines
                .read_after(deadline, move |db, due| queue.look(db, &asking, &own_view, &wanted, due));
            let Look { found, count, last_position, mut surroundings, is_held_back } = looking.await?;

            let room = if is_held_back { WatchRoom::none() } else { WatchRoom::beside(&surroundings) };
            let (page, left_at) = self.fill_page(caller, found, room, request.claim, deadline).await?;
            let has_candidates = !page.is_empty();
            let more = if is_held_back { 0 } else { count - page.len() as u32 };
            let annotations = self.deliver(caller, &view.project.id, page, request, left_at).await?;
            // Others have won them all, and more may wait behind them.
            if has_candidates && annotations.is_empty() {
                continue;
            }
            let more = left_at.map_or(0, |_| more);
            if more > 0 {
                surroundings.hint = Some(MORE_HINT.to_owned());
            }
            let cursor = Cursor::Watch.write([left_at.map_or(last_position, |position| position - 1)]);
            let watch = Watch {
                timed_out: annotations.is_empty(),
                annotations,
                cursor,
                more: (more > 0).then_some(more),
                surroundings,
            };
            return Ok((watch, is_held_back));
        }
    }

    fn look(
        &self,
        db: &Connection,
        caller: &Caller,
        view: &View,
        request: &WatchRequest,
        due: &mut Due,
    ) -> Result<Look> {
        let last_position = settings::last_queue_position(db)?;
        let (mut after_position, mut since, mut new_to) = (0, None, None);
        match &request.from {
            WatchFrom::Unseen => new_to = caller.agent_id(),
            WatchFrom::Since(time) => since = Some(*time),
            WatchFrom::Cursor(cursor) => [after_position] = Cursor::Watch.read(cursor)?,
        }
        // It is from a store that has since been replaced; waiting for it would skip new edits.
        if after_position > last_position {
            return Err(Cursor::unknown());
        }
        let mut other_holders = Vec::new();
        if request.claim || matches!(request.from, WatchFrom::Unseen) {
            other_holders
                .extend(claims::holders_in(db, &view.project.id)?.into_iter().map(|(holder, _)| holder));
            other_holders
                .retain(|holder| Some(holder) != caller.agent_id() && self.agents.is_present(holder));
        }
        let (project, session) = (&view.project.id, view.session.as_ref());
        let wanted = Wanted {
            project,
            session,
            after_position,
            since,
            new_to,
            other_holders: &other_holders,
            is_claiming: request.claim,
        };

        let annotations = wanted.first(db, MAX_WATCHED + 1)?;
        let count =
            if annotations.len() > MAX_WATCHED { wanted.count(db)? } else { annotations.len() as u32 };
        annotations.iter().take(MAX_WATCHED).for_each(|annotation| due.note(annotation));
        Ok(Look {
            found: annotations.into_iter().map(|annotation| Found::of(caller, annotation)).collect(),
            count,
            last_position,
            surroundings: Elsewhere::than(db, &view.project)?.without_hint(),
            is_held_back: self.held_back(db, caller, project)?.is_some(),
        })
    }

    fn watcher(&self, caller: &Caller, project: &ProjectId) -> Option<Listener> {
        let Actor::Agent(agent) = &caller.actor else { return None };
        Some(Listener {
            key: agent.id.to_string(),
            name: agent.name(),
            pid: agent.pid,
            way: Way::Watch,
            started: self.context.now().epoch_ms().unsigned_abs() * 1000,
            projects: vec![project.clone()],
        })
    }

    /// Why the user keeps the project's work from this watch.
    fn held_back(&self, db: &Connection, caller: &Caller, project: &ProjectId) -> Result<Option<String>> {
        let dispatch = dispatch::get(db, project)?;
        Ok(match &caller.actor {
            _ if dispatch.is_paused => Some(PAUSED_HINT.to_owned()),
            Actor::Agent(agent) if dispatch.picked.is_some() => (self.listeners.audience(project))
                .preferred_to(agent.id.as_str(), &agent.name(), &dispatch, self.context.now())
                .map(|picked| {
                    format!("The user has picked another agent, {picked}, for this project's edits.")
                }),
            _ => None,
        })
    }
}
