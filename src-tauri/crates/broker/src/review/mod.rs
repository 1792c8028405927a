//! Reads annotations for agents, the command line and the window, and prunes closed ones.

mod details;
mod elsewhere;
mod lists;
mod outline;
mod overview;
mod pictures;
mod project_names;
mod prune;
mod replies_given;
mod rows;

pub(crate) use elsewhere::Elsewhere;
pub use lists::EarlyList;
pub(crate) use replies_given::ReplyGiven;
pub(crate) use rows::corrections;

use crate::agents::{AgentStatuses, Agents};
use crate::baselines::Baselines;
use crate::context::Context;
use crate::machine::crash_marks::CrashMarks;
use crate::projects::Origins;
use crate::verify::Verifier;

#[derive(Clone)]
pub struct Review {
    context: Context,
    agents: Agents,
    agent_statuses: AgentStatuses,
    origins: Origins,
    baselines: Baselines,
    verifier: Verifier,
    crash_marks: CrashMarks,
}

impl Review {
    pub(crate) fn new(
        context: &Context,
        agents: &Agents,
        agent_statuses: &AgentStatuses,
        origins: &Origins,
        baselines: &Baselines,
        verifier: &Verifier,
        crash_marks: CrashMarks,
    ) -> Self {
        Self {
            context: context.clone(),
            agents: agents.clone(),
            agent_statuses: agent_statuses.clone(),
            origins: origins.clone(),
            baselines: baselines.clone(),
            verifier: verifier.clone(),
            crash_marks,
        }
    }
}
