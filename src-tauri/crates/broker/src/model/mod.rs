//! The one typed model that every overlay dialect is read into, and the answers made from it.

mod answers;
mod attendance;
mod calls;
mod content;
mod evidence;
mod moves;
mod page;
mod pictures;
mod pin;
mod review;
mod row;
mod tasks;
mod trail;
#[cfg(test)]
mod typescript;

pub use answers::*;
pub use attendance::*;
pub use calls::*;
pub use content::*;
pub use evidence::*;
pub use moves::*;
pub use page::*;
pub use pictures::*;
pub use pin::*;
pub use review::*;
pub use row::*;
pub use tasks::*;
pub use trail::*;
