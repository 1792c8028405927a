//! Names the project's token and Tailwind class for a value. In any doubt it names none.

mod advice;
mod classes;
mod config;
mod sheet;
mod stylesheets;
mod tailwind;
mod theme;
mod value;
mod variables;

pub use advice::Advice;
pub(crate) use advice::Adviser;
pub(crate) use stylesheets::app_of;
