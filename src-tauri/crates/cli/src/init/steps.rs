//! What is left to the user.

use std::path::Path;

use redline_broker::text::shell_word;
use redline_setup::{App, Install, snippet};
use serde::Serialize;

const TRY_IT: &str = "press ⌘. or Ctrl+. in the page, change something, and send it";
/// In a folder of its own, so that it works whatever the app is made with.
const BUILD_OVERLAY: [&str; 4] = [
    r#"(cd "$(mktemp -d)" && npm install made-refine react react-dom esbuild >&2 && echo '"#,
    r#"require("react-dom/client").createRoot(document.createElement("div"))"#,
    r#".render(require("react").createElement(require("made-refine").DirectEdit))"#,
    "' | npx esbuild --bundle --minify) > overlay.js",
];

#[derive(Serialize)]
pub struct Step {
    pub text: String,
    pub code: Vec<String>,
}

impl Step {
    pub(super) fn new(text: &str, code: &[&str]) -> Self {
        Self { text: text.to_owned(), code: code.iter().map(|line| (*line).to_owned()).collect() }
    }
}

pub fn install_step(install: &Install, here: &Path) -> Step {
    let text =
        if install.unlisted.is_empty() { "Install the app's packages:" } else { "Install the overlay:" };
    Step::new(text, &[&in_folder(&install.folder, here, &install.command.join(" "))])
}

/// For an app that `init` cannot wire.
pub(super) fn by_hand(port: u16) -> Vec<Step> {
    let build = "Build the overlay as one script. Run this in the folder that your server serves as /, and keep \
                 overlay.js out of production:";
    let load = "In development only, put these in the page's <head>:";
    let overlay = r#"<script src="/overlay.js" defer></script>"#;
    vec![Step::new(build, &[&BUILD_OVERLAY.concat()]), Step::new(load, &[&snippet(port), overlay])]
}

pub(super) fn last_step(app: Option<&App>, here: &Path) -> Step {
    let Some(app) = app else { return Step::new(&format!("Reload, {TRY_IT}."), &[]) };
    let command = in_folder(&app.folder, here, &app.dev_command());
    Step::new(&format!("Start or restart the dev server, {TRY_IT}:"), &[&command])
}

fn in_folder(folder: &Path, here: &Path, command: &str) -> String {
    match folder == here {
        true => command.to_owned(),
        false => format!("cd {} && {command}", shell_word(&relative(folder, here))),
    }
}

pub fn relative(path: &Path, here: &Path) -> String {
    let below = path.strip_prefix(here).unwrap_or(path);
    if below.as_os_str().is_empty() { ".".to_owned() } else { below.display().to_string() }
}
