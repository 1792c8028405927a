//! Gets each accepted annotation to an agent, or back to the user.

mod claim;
mod controls;
mod lifecycle;
mod maintain;
mod replies;
mod resolve;
mod wake;
mod watch;

pub use lifecycle::{Action, MAX_IDS};
pub use wake::{Waiter, Wake};
pub(crate) use watch::Seen;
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
        }
    }
}
