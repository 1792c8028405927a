//! Gets each accepted annotation to an agent, or back to the user.
//!
//! An open annotation is always in one place:
//! - with the user, if an agent has asked about it, if it is stuck, or if it seems to be another project's;
//! - else with an agent, while it is `acknowledged`. `turns` and `maintain` end a claim whose agent has stopped;
//! - else waiting, and then it wakes an agent.
//!
//! An agent closes it only after it has been given the user's latest reply.

mod action;
mod controls;
mod corrections;
mod delivery;
mod lifecycle;
mod maintain;
mod replies;
mod resolve;
mod turns;
mod undo;
mod wake;
mod watch;
mod watch_page;

use std::sync::Arc;

pub use action::{Action, Reply};
pub use lifecycle::MAX_IDS;
pub use replies::MAX_ATTACHMENTS_IN_REPLY;
use tokio::sync::Notify;
pub use wake::{Waiter, Wake};
pub use watch::{WatchFrom, WatchRequest};

use crate::agents::{Agents, Listeners};
use crate::baselines::Baselines;
use crate::context::Context;
use crate::review::Review;
use crate::verify::Verifier;

#[derive(Clone)]
pub struct Queue {
    context: Context,
    agents: Agents,
    listeners: Listeners,
    baselines: Baselines,
    review: Review,
    verifier: Verifier,
    /// A claim or a wake has begun, which will run out.
    deadline_added: Arc<Notify>,
}

impl Queue {
    pub(crate) fn new(
        context: &Context,
        agents: &Agents,
        listeners: &Listeners,
        baselines: &Baselines,
        review: &Review,
        verifier: &Verifier,
    ) -> Self {
        Self {
            context: context.clone(),
            agents: agents.clone(),
            listeners: listeners.clone(),
            baselines: baselines.clone(),
            review: review.clone(),
            verifier: verifier.clone(),
            deadline_added: Arc::default(),
        }
    }
}
