//! Finds an element in source. The overlay's line is often wrong or missing, so it is only one clue.

mod call_site;
mod components;
mod context;
mod find;
mod follow;
mod messages;
mod places;
mod score;
mod search;
mod sources;
mod strings;
mod text;
mod text_place;
mod trace;

pub use context::{Context, Located};
pub(crate) use context::{call_site_context, context, line_context};
pub use places::Places;
pub(crate) use places::places;
pub use sources::Snapshot;
pub(crate) use sources::Sources;
pub use text_place::TextPlace;
