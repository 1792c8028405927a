//! What becomes of the work that an agent leaves undone.

use std::sync::Arc;

use super::Queue;
use crate::agents::Listener;
use crate::store::annotations::Annotation;
use crate::store::{Change, attention, claims, dispatch, queue};
use crate::{Event, ProjectId, Result, Time};

impl Queue {
    /// A wait has begun, so its agent's turn is over.
    pub(super) async fn end_turn(&self, listener: &Arc<Listener>, session: Option<&str>) -> Result<()> {
        let own = self.agents.belonging_to(listener.pid, &listener.name);
        let session = session.map(str::to_owned);
        let (listener, agents) = (Arc::clone(listener), self.agents.clone());
        let ended = self.context.store.write(move |change| {
            for project in dispatch::release(change.db, &listener.key)? {
                end_wake(change, project)?;
            }
            // A wait that has only redialled says nothing about what was claimed after it began.
            let started = i64::try_from(listener.started / 1000).ok().and_then(Time::from_epoch_ms);
            for annotation in claims::untouched_since(change.db, started.unwrap_or(change.now))? {
                let Some(holder) = annotation.holder() else { continue };
                // One connection may serve several conversations.
                let conversations = annotation.claim_conversation.as_ref().zip(session.as_ref());
                if own.contains(holder) && conversations.is_none_or(|(holding, ended)| holding == ended) {
                    give_back(change, &annotation, "its agent's turn has ended")?;
                } else if listener.projects.contains(&annotation.project_id) && !agents.is_present(holder) {
                    give_back(change, &annotation, AGENT_GONE)?;
                }
            }
            Ok(())
        });
        ended.await
    }
}

pub(super) const AGENT_GONE: &str = "its agent has gone";

/// The first time it is new work again. After that it needs the user.
pub(super) fn give_back(change: &mut Change<'_>, annotation: &Annotation, why: &str) -> Result<()> {
    let project = annotation.project_id.clone();
    if claims::lapse(change, annotation, why)? {
        change.publish(Event::Queued(project));
    } else {
        change.publish(Event::Changed(project));
        attention::raise(change, &annotation.id)?;
    }
    Ok(())
}

/// The agent that a hook woke no longer keeps the project. What it was told of and has not taken needs the user.
pub(super) fn end_wake(change: &mut Change<'_>, project: ProjectId) -> Result<()> {
    let dispatch = dispatch::get(change.db, &project)?;
    if !dispatch.is_paused {
        for id in queue::mark_passed_over(change.db, &project, dispatch.announced)? {
            attention::raise(change, &id)?;
        }
    }
    change.publish(Event::Changed(project.clone()));
    change.publish(Event::Listeners(project));
    Ok(())
}
