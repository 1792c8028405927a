//! Reads a project's code: finds the element that the user picked, names the token and the class
//! for a value, lists source files and makes diffs.
//!
//! It reads only source files inside the project, never writes, and runs no code. Whether a change
//! was made is for the page to say.

mod diff;
mod files;
mod locate;
mod markup;
mod target;
mod tokens;
mod tree;

pub use diff::{diff, has_change};
pub use files::SourceFile;
pub use locate::{Context, Located, Places, Snapshot, TextPlace};
pub use target::{Frame, Place, Style, Target, Trail};
pub use tokens::Advice;
pub use tree::{Baseline, Tree};
