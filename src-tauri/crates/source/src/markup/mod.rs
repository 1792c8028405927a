//! Reads scripts and HTML into their elements, and the strings and names that those are made of.

mod html;
mod javascript;
mod modules;
mod script;
mod scripts;
mod syntax;
mod template;

pub(crate) use html::opening_attributes;
pub(crate) use script::{ANY_KEY, Binding, Element, Kind, MAX_KEYS, Name, Origin, Script, Span};
pub(crate) use scripts::{Scripts, parse};
pub(crate) use syntax::with_program;
