//! A project's web apps, and pointing their overlay at Redline.

mod app;
mod dev_script;
mod export;
mod framework;
mod install;
mod package;
mod script;
mod survey;
mod walk;
mod wiring;
mod wrapper;

pub use app::{App, find_apps, why_unwired};
pub use framework::Framework;
pub use install::Install;
pub use survey::{Survey, files_with_markup};
pub use wiring::Wiring;

const OVERLAY: &str = "made-refine";

pub fn address(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}

/// What any other kind of app puts in its page.
pub fn snippet(port: u16) -> String {
    format!(r#"<script src="{}/v1/client.js"></script>"#, address(port))
}
