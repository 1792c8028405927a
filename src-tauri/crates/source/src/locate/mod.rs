//! Finds an element in source. The overlay's line is often wrong or missing, so it is only one clue.

mod context;
mod find;
mod follow;
mod messages;
mod score;
mod search;
mod sources;
mod text;
mod trace;

pub(crate) use context::context;
pub use context::{Context, Located};
pub(crate) use find::snapshot;
pub use sources::Snapshot;
pub(crate) use sources::Sources;
