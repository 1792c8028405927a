//! Redline's service: the model, the rules and the store.
//!
//! Every change of state is one method of a part of the [`Broker`] and one transaction, and publishes one [`Event`].
//! This crate knows no transport, and is the only one that opens the database.

mod agents;
mod baselines;
mod blocking;
mod boxed;
mod broker;
mod caller;
mod calls;
mod context;
mod dialect;
mod error;
mod events;
mod ids;
mod image;
mod intake;
pub mod json;
mod machine;
pub mod model;
mod paging;
mod projects;
#[cfg(any(test, feature = "properties"))]
pub mod properties;
mod queue;
mod render;
mod review;
mod scan;
mod source_query;
mod store;
mod subject;
mod tabs;
pub mod text;
mod time;
mod token;
mod verify;

pub use agents::{Agent, AgentConnection};
pub use broker::{Broker, Files, MAX_PAGES, Options};
pub use caller::{Actor, Caller, Clue};
pub use calls::{Calls, read_audit};
pub use error::{Error, ErrorCode, Result};
pub use events::Event;
use ids::BootstrapId;
pub use ids::{AgentId, AnnotationId, ProjectId, SessionId};
pub use image::{MAX_ATTACHMENT_BYTES, read_attachment, scale_attachment};
pub use intake::Post;
pub use machine::folder::project_root;
pub use machine::origin::{Origin, is_loopback_host};
pub use machine::port::{PortHolder, port_holders, script_servers};
pub use paging::{DEFAULT_LIMIT, MAX_LIMIT, Paging};
pub use projects::{Credentials, Grant};
pub use queue::{Action, MAX_ATTACHMENTS_IN_REPLY, MAX_IDS, Reply, Waiter, Wake, WatchFrom, WatchRequest};
pub use render::fit::fit_details;
pub use render::position;
pub use review::EarlyList;
pub use store::annotations::Filter;
pub use store::read_only::{back_up_store, check_store};
pub use tabs::PageWatch;
pub use time::{Clock, Time};

/// The version of the overlay's wire protocol.
pub const PROTOCOL_VERSION: u32 = 1;
