//! The one typed model that every overlay dialect is read into, and the answers made from it.

mod agent_status;
mod answers;
mod calls;
mod content;
mod evidence;
mod location;
mod moves;
mod page;
mod pictures;
mod pill;
mod pin;
mod review;
mod row;
mod tasks;
mod trail;
#[cfg(test)]
mod typescript;

pub use agent_status::*;
pub use answers::*;
pub use calls::*;
pub use content::*;
pub use evidence::*;
pub use location::*;
pub use moves::*;
pub use page::*;
pub use pictures::*;
pub use pill::*;
pub use pin::*;
pub use review::*;
pub use row::*;
pub use tasks::*;
pub use trail::*;
