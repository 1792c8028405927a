//! The broker's rules, through its own methods on a real store.
#![cfg(test)]

mod calls;
mod claims;
mod dialects;
mod export;
mod properties;
mod prune;
mod resends;
mod review;
mod store;
mod support;
mod tokens;
mod upgrades;
mod wakes;
mod watch;
