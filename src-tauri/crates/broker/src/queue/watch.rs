//! Waits for new work.
//!
//! Each time an annotation becomes new work it takes the next queue position. A cursor is such a
//! position, and positions are stored, so feeding cursors back misses and repeats nothing.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use rusqlite::Connection;
use tokio::time::{Instant, timeout_at};

use super::Queue;
use crate::agents::{Listener, Way};
use crate::baselines::Due;
use crate::caller::View;
use crate::events::{next_event, settle};
use crate::machine::disk::DISK_TIMEOUT;
use crate::model::{Surroundings, Watch, Watched};
use crate::paging::{Cursor, Room};
use crate::review::Elsewhere;
use crate::store::{annotations, dispatch, settings};
use crate::{Actor, AnnotationId, Caller, DEFAULT_LIMIT, Event, ProjectId, Result, Time, json};

const MAX_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_SETTLE: Duration = Duration::from_secs(10);
/// A steady stream of edits is handed over this long after its first quiet period would have ended.
const MAX_BURST: Duration = Duration::from_secs(1);
const PAUSED_HINT: &str = "The user has paused this project to review its edits. Leave them alone; a watch returns \
    them once the user resumes.";

#[derive(Debug, Clone)]
pub enum WatchFrom {
    /// What is open, not another agent's, and new to this agent's watches.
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

/// The queue positions that an agent's watches have returned.
#[derive(Debug, Clone, Default)]
pub(crate) struct Seen {
    /// Everything open up to here has been returned, so it need not be listed or scanned.
    floor: i64,
    above: BTreeSet<i64>,
}

/// One look at the queue.
struct Look {
    found: Vec<(i64, Watched)>,
    cursor: i64,
    seen_floor: i64,
    surroundings: Surroundings,
    /// Why the user keeps the project's work from this watch.
    held_back: Option<String>,
}

impl Queue {
    /// Dropping the future cancels the watch, and then nothing counts as seen.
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
            let look = self.look_and_take(caller, &view, &request).await?;
            let is_held_back = look.held_back.is_some();
            let watch = deliver(caller, project, &request.from, look);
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

    async fn look_and_take(&self, caller: &Caller, view: &View, request: &WatchRequest) -> Result<Look> {
        let deadline = Instant::now() + DISK_TIMEOUT;
        loop {
            let (queue, asking, view, wanted) = (self.clone(), caller.clone(), view.clone(), request.clone());
            let looking = self.baselines.read_after(deadline, move |db, due| {
                look(db, &asking, &view, &wanted, queue.held_back(db, &asking, &view.project.id)?, due)
            });
            let mut look = looking.await?;
            if !request.claim || look.found.is_empty() {
                return Ok(look);
            }
            let room = Room::on_page(DEFAULT_LIMIT, json::size(&look.surroundings));
            if let Some(left_at) = self.take(caller, &mut look.found, room, deadline).await? {
                look.cursor = left_at - 1;
            }
            // If others have won them all, more may wait behind them.
            if !look.found.is_empty() {
                return Ok(look);
            }
        }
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

fn look(
    db: &Connection,
    caller: &Caller,
    view: &View,
    WatchRequest { from, claim, .. }: &WatchRequest,
    held_back: Option<String>,
    due: &mut Due,
) -> Result<Look> {
    let end = settings::last_queue_position(db)?;
    let agent = match (from, &caller.actor) {
        (WatchFrom::Unseen, Actor::Agent(agent)) => Some(agent),
        _ => None,
    };
    let seen = agent.and_then(|agent| agent.seen.lock().get(&view.project.id).cloned()).unwrap_or_default();
    let after = match from {
        WatchFrom::Cursor(cursor) => match Cursor::Watch.read(cursor)? {
            // It is from a store that has since been replaced; waiting for it would skip new edits.
            [position] if position > end => return Err(Cursor::unknown()),
            [position] => position,
        },
        WatchFrom::Unseen | WatchFrom::Since(_) => seen.floor,
    };
    let surroundings = Elsewhere::than(db, &view.project)?.without_hint();
    let mut room = Room::on_page(DEFAULT_LIMIT, json::size(&surroundings));
    let mut look = Look { found: Vec::new(), cursor: end, seen_floor: end, surroundings, held_back };
    let skips_others = *claim || matches!(from, WatchFrom::Unseen);
    annotations::scan_queue(db, &view.project.id, after, |annotation| {
        let position = annotation.queue_position;
        if seen.above.contains(&position)
            || agent.is_some_and(|agent| agent.memo.contains(&mark(&annotation.id, position)))
        {
            return Ok(Continue(()));
        }
        look.seen_floor = look.seen_floor.min(position - 1);
        let is_wanted = view.session.as_ref().is_none_or(|session| *session == annotation.session_id)
            && !(skips_others && caller.other_holder(&annotation).is_some())
            && match from {
                WatchFrom::Since(time) => annotation.queued_at > *time,
                WatchFrom::Unseen | WatchFrom::Cursor(_) => true,
            };
        if is_wanted {
            due.note(&annotation);
            let summary = caller.summarise(annotation);
            if look.held_back.is_some() || !room.take_summary(&summary) {
                look.cursor = position - 1;
                return Ok(Break(()));
            }
            look.found.push((position, Watched { summary, work: Default::default() }));
        }
        Ok(Continue(()))
    })?;
    Ok(look)
}

/// Marks what was found as seen. It does not await, so a cancelled watch marks nothing.
fn deliver(caller: &Caller, project: &ProjectId, from: &WatchFrom, mut look: Look) -> Watch {
    if let Actor::Agent(agent) = &caller.actor {
        let mut by_project = agent.seen.lock();
        let seen = by_project.entry(project.clone()).or_default();
        let only_unseen = matches!(from, WatchFrom::Unseen);
        // Another watch of the same agent may have returned some of them since the look.
        look.found
            .retain(|(position, _)| (*position > seen.floor && seen.above.insert(*position)) || !only_unseen);
        if only_unseen {
            seen.floor = seen.floor.max(look.seen_floor);
            seen.above = seen.above.split_off(&(seen.floor + 1));
        }
    }
    Watch {
        timed_out: look.found.is_empty(),
        memo: look
            .found
            .iter()
            .map(|(position, found)| mark(&found.summary.id, *position))
            .collect::<Vec<_>>()
            .join(" "),
        annotations: look.found.into_iter().map(|(_, watched)| watched).collect(),
        cursor: Cursor::Watch.write([look.cursor]),
        surroundings: look.surroundings,
    }
}

/// With the id, because a store that has been replaced counts its positions anew.
fn mark(id: &AnnotationId, position: i64) -> String {
    format!("{id}@{position}")
}
