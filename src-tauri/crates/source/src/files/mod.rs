//! Which of a project's files may be read, and how they are listed and named.

mod cache;
mod disk;
mod imports;
mod names;
mod reader;
mod walk;

pub(crate) use cache::Cache;
pub use disk::SourceFile;
pub(crate) use imports::{resolve_script, resolve_stylesheet};
pub(crate) use names::{Language, folder_of, folders_above, has_markup, is_inside, join, stem};
pub(crate) use reader::Files;
pub(crate) use walk::Walk;
