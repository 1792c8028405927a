//! Reads a project's code: finds the element that the user picked, names the token and the class
//! for a value, lists source files and makes diffs.
//!
//! It reads only source files inside the project, never writes, and runs no code.

mod context;
mod diff;
mod files;
mod follow;
mod locate;
mod run;
mod script;
mod search;
mod style;
mod target;

pub use context::{Context, Located};
pub use diff::diff;
pub use files::{Snapshot, SourceFile, Tree};
pub use target::{Frame, Place, Style, Target};

/// What is learnt when an annotation arrives.
#[derive(Debug, Default)]
pub struct Baseline {
    /// The files in which the element was sought, as they were.
    pub snapshot: Snapshot,
    /// One for each style given.
    pub advice: Vec<Advice>,
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Advice {
    /// The project's own name for the value.
    pub token: Option<String>,
    /// The Tailwind classes that have the value in this project.
    pub class: Option<String>,
}

impl Tree {
    pub fn baseline(&self, target: &Target, styles: &[Style]) -> Baseline {
        self.begin();
        let found = locate::locate(self, target);
        let snapshot = self.used();
        let mut advice = Vec::new();
        if !styles.is_empty() {
            let sheets = style::Styles::load(self, target, &found.scripts);
            advice.extend(styles.iter().map(|style| Advice { token: sheets.token(style), class: None }));
        }
        Baseline { snapshot, advice }
    }
}
