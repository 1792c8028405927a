//! Redline's service: the model, the rules and the store.
//!
//! Every change of state is one [`Broker`] method and one transaction, and publishes one [`Event`].
//! This crate knows no transport, and is the only one that opens the database.

mod calls;
mod dialect;
mod error;
mod ids;
pub mod json;
#[cfg(any(test, feature = "laws"))]
pub mod laws;
pub mod model;
mod project;
mod render;
mod resend;
mod service;
mod source_query;
mod store;
pub mod text;
mod time;
mod token;
mod verify;

pub use calls::{Calls, read_audit};
pub use error::{Error, ErrorCode, Result};
use ids::BootstrapId;
pub use ids::{AgentId, AnnotationId, ProjectId, SessionId};
pub use project::folder::project_root;
pub use project::origin::{Origin, is_loopback_host};
pub use project::port::{PortHolder, port_holders};
pub use render::fit::fit_details;
pub use render::position;
pub use service::*;
pub use store::annotations::Filter;
pub use store::file::{back_up_store, check_store};
pub use time::{Clock, Time};

/// The version of the overlay's wire protocol.
pub const PROTOCOL_VERSION: u32 = 1;
