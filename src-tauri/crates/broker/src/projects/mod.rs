//! Which project a page, an agent or a terminal belongs to.

mod bootstrap;
mod callers;
mod links;
mod moves;
mod origins;
mod sources;
mod worktrees;

use std::sync::Arc;

pub(crate) use bootstrap::session_of;
pub use bootstrap::{Credentials, Grant};
pub use origins::Origins;
use parking_lot::Mutex;

use crate::agents::Agents;
use crate::baselines::Baselines;
use crate::context::Context;

#[derive(Clone)]
pub struct Projects {
    context: Context,
    agents: Agents,
    baselines: Baselines,
    token_key: [u8; 32],
    last_lookup: Arc<Mutex<Option<sources::Lookup>>>,
}

impl Projects {
    pub(crate) fn new(
        context: &Context,
        agents: &Agents,
        baselines: &Baselines,
        token_key: [u8; 32],
    ) -> Self {
        Self {
            context: context.clone(),
            agents: agents.clone(),
            baselines: baselines.clone(),
            token_key,
            last_lookup: Default::default(),
        }
    }
}
