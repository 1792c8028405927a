//! Agents' configs and apps' wiring, on real files.
#![cfg(test)]

mod apps;
mod configs;
mod entries;
mod hooks;
mod support;
