//! Finds out, from the machine itself, which project a folder or a page belongs to. Knows no store.

pub(crate) mod crash_marks;
pub(crate) mod detect;
pub(crate) mod disk;
pub(crate) mod folder;
pub(crate) mod mark;
pub(crate) mod origin;
pub(crate) mod other_project;
pub(crate) mod place;
pub(crate) mod port;
pub(crate) mod process;
pub(crate) mod remote;
pub(crate) mod source_path;
