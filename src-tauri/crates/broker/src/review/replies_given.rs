//! Notes that an answer has shown an agent the user's latest reply, so that the agent may close the annotation.

use super::Review;
use crate::Caller;
use crate::model::Author;
use crate::store::annotations::Annotation;
use crate::store::deliveries::{self, Delivery};
use crate::store::replies::SHOWN_CHARS;

pub(crate) struct ReplyGiven {
    annotation: i64,
    pub turn: i64,
}

impl ReplyGiven {
    /// For an answer that has the whole thread.
    pub fn of(annotation: &Annotation) -> Option<Self> {
        let has_reply = annotation.user_turn > 0 && annotation.status.is_open();
        has_reply.then_some(Self { annotation: annotation.number, turn: annotation.user_turn })
    }

    /// A summary has only the last message, and cuts a long one.
    pub fn in_summary(annotation: &Annotation) -> Option<Self> {
        let last = annotation.last_reply.as_ref()?;
        Self::of(annotation)
            .filter(|_| last.author == Author::User && last.text.chars().count() < SHOWN_CHARS)
    }
}

impl Review {
    /// Reading goes on while the disk fails. The agent is then given the reply once more.
    pub(super) async fn note_replies_given(&self, caller: &Caller, given: Vec<ReplyGiven>) {
        let Some(agent) = caller.agent_id().filter(|_| !given.is_empty()).cloned() else { return };
        let call = caller.call.clone();
        let noted = self.context.store.write(move |change| {
            for ReplyGiven { annotation, turn } in given {
                if deliveries::turn_given(change.db, annotation, &agent)? < turn {
                    deliveries::add(change, &Delivery::of_reply(annotation, turn, &agent, &call))?;
                }
            }
            Ok(())
        });
        if let Err(error) = noted.await {
            tracing::warn!(%error, "a reply does not count as given");
        }
    }
}
