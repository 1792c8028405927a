//! Wakes one waiting agent for a project's new work. A wake takes nothing out of the queue.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::Queue;
use crate::agents::NAME_CHARS;
use crate::agents::{Listener, Listening, Way, at_work};
use crate::events::{next_event, settle};
use crate::store::dispatch::{self, Woken};
use crate::store::queue::count_unannounced;
use crate::store::settings;
use crate::text::inline;
use crate::{Caller, Error, Event, ProjectId, Result};

const QUIET: Duration = Duration::from_millis(500);
const LONGEST_BURST: Duration = Duration::from_secs(10);
/// No event tells that a woken agent has ended, so work that waits for it looks again.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

/// One `redline-mcp wait`.
#[derive(Debug, Clone)]
pub struct Waiter {
    pub name: String,
    /// The agent's or the script's process.
    pub pid: u32,
    /// The agent's session, if it waits through a hook.
    pub session: Option<String>,
    /// Epoch microseconds.
    pub started: u64,
    /// Its agent cannot be woken. It frees that agent's claims, and ends the session's earlier wait.
    pub only_ends_turn: bool,
}

/// While it lives, nobody else is woken for the project. Dropped unconfirmed, its work wakes another.
pub struct Wake {
    pub count: u32,
    project: ProjectId,
    up_to_position: i64,
    listening: Listening,
    queue: Queue,
}

enum Turn {
    Mine { count: u32, up_to_position: i64 },
    AfterAnother,
    NotNow,
}

impl Queue {
    /// `None` when a newer wait of the same session has taken its place, or this one only ends a turn.
    pub fn wait(
        &self,
        caller: &Caller,
        waiter: Waiter,
    ) -> Result<impl Future<Output = Result<Option<Wake>>> + use<>> {
        if caller.has_no_project() {
            return Err(Error::WrongProject(
                "This was not started inside a project's folder. Run it there, or name one with `--project PATH`.".to_owned(),
            ));
        }
        let (name, mut events) = (inline(&waiter.name, NAME_CHARS), self.context.events.subscribe());
        let listening = self.listeners.listen(Listener {
            key: format!("{name} {}", waiter.session.clone().unwrap_or_else(|| waiter.pid.to_string())),
            name,
            pid: waiter.pid,
            way: if waiter.session.is_some() { Way::Hook } else { Way::Script },
            started: waiter.started,
            projects: caller.projects.iter().map(|project| project.id.clone()).collect(),
        });
        let queue = self.clone();
        Ok(async move {
            if waiter.only_ends_turn && listening.is_listed() {
                queue.end_turn(&listening.listener, waiter.session.as_deref()).await?;
                return Ok(None);
            }
            let replaced = async {
                while listening.is_listed() {
                    let _ = events.recv().await;
                }
            };
            let (project, count, up_to_position) = tokio::select! {
                biased;
                () = replaced => return Ok(None),
                turn = own_turn(&queue, &listening, waiter.session.as_deref()) => turn?,
            };
            Ok(Some(Wake { count, project, up_to_position, listening, queue }))
        })
    }
}

impl Wake {
    /// The project, if the agent works in several and so has to name it.
    pub fn project_to_name(&self) -> Option<&ProjectId> {
        (self.listening.listener.projects.len() > 1).then_some(&self.project)
    }

    /// Records that the agent has been told, so that this work wakes nobody again.
    pub async fn confirm(self) -> Result<()> {
        let Self { project, up_to_position, listening, queue, .. } = self;
        let listener = Arc::clone(&listening.listener);
        let announced = queue.context.store.write(move |change| {
            let Listener { key, name, pid, way, .. } = &*listener;
            let woken = Woken { key: key.clone(), name: name.clone(), pid: *pid, at: change.now };
            dispatch::announce(
                change.db,
                &project,
                up_to_position,
                Some(&woken).filter(|_| *way == Way::Hook),
            )
        });
        announced.await.inspect(|()| queue.deadline_added.notify_one())
    }
}

async fn own_turn(
    queue: &Queue,
    listening: &Listening,
    session: Option<&str>,
) -> Result<(ProjectId, u32, i64)> {
    let listener = &listening.listener;
    let mut events = queue.context.events.subscribe();
    queue.end_turn(listener, session).await?;
    let is_work =
        |event: &Event| matches!(event, Event::Queued(project) if listener.projects.contains(project));
    loop {
        // After a restart, this also gives the other waits time to return.
        settle(&mut events, QUIET, LONGEST_BURST, is_work).await;
        let mut pause = Duration::MAX;
        for project in &listener.projects {
            match turn(queue, listener, project.clone()).await? {
                Turn::Mine { count, up_to_position } if listening.start_waking(project) => {
                    return Ok((project.clone(), count, up_to_position));
                }
                Turn::AfterAnother => pause = LOOK_AGAIN,
                Turn::Mine { .. } | Turn::NotNow => {}
            }
        }
        let concerns = |event: &Event| match event {
            Event::Queued(project) | Event::Listeners(project) => listener.projects.contains(project),
            _ => false,
        };
        let _ = timeout(pause, next_event(&mut events, concerns)).await;
    }
}

async fn turn(queue: &Queue, listener: &Arc<Listener>, project: ProjectId) -> Result<Turn> {
    let (audience, now, listener) =
        (queue.listeners.audience(&project), queue.context.now(), Arc::clone(listener));
    let turn = queue.context.store.read(move |db| {
        let dispatch = dispatch::get(db, &project)?;
        let count = count_unannounced(db, &project, dispatch.announced)?;
        Ok(match audience.next(&dispatch, now) {
            _ if count == 0 || dispatch.is_paused || audience.is_being_woken => Turn::NotNow,
            Some(next) if Arc::ptr_eq(next, &listener) => {
                Turn::Mine { count, up_to_position: settings::last_queue_position(db)? }
            }
            _ if at_work(&dispatch, now).is_some() => Turn::AfterAnother,
            _ => Turn::NotNow,
        })
    });
    turn.await
}
