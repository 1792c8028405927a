//! Finding, naming and judging, on real folders.
#![cfg(test)]

mod context;
mod limits;
mod support;
mod tokens;
