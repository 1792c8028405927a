//! Finding, naming, listing and comparing, on real folders.
#![cfg(test)]

mod bounds;
mod classes;
mod context;
mod diff;
mod files;
mod places;
mod support;
mod tokens;
