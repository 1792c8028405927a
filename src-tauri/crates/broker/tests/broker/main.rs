//! The broker's rules, through its own methods on a real store.
#![cfg(test)]

mod attention;
mod calls;
mod changed_files;
mod checks;
mod claims;
mod crash_marks;
mod delivery;
mod dialects;
mod export;
mod lists;
mod properties;
mod prune;
mod resends;
mod review;
mod stand_in;
mod store;
mod support;
mod tokens;
mod upgrades;
mod wakes;
mod watch;
