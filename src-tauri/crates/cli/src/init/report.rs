//! What `init` prints.

use redline_broker::text::escape;
use redline_setup::{FileChange, Machine};
use serde::Serialize;

use super::steps::{Step, relative};
use crate::arguments::Mode;
use crate::style::{self, CODE, STRONG, paint};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Report {
    pub folder: String,
    /// Null for an app that Redline cannot wire.
    pub framework: Option<&'static str>,
    /// Why it cannot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub dry_run: bool,
    pub changes: Vec<ChangeReport>,
    /// The command that has installed what was missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub installed: Option<String>,
    pub steps: Vec<Step>,
    pub content_security_policy: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct ChangeReport {
    pub path: String,
    pub diff: String,
}

pub(super) fn describe(report: &Report, changes: &[FileChange], machine: &Machine, mode: Mode) -> String {
    let folder = machine.abbreviate(report.folder.as_ref());
    let headline = match (report.framework, changes.is_empty()) {
        (_, true) if mode.remove => format!("Nothing in {folder} is from `redline init`."),
        (None, _) => {
            let reason = report.reason.as_deref().unwrap_or_default();
            format!("Cannot wire {folder}: {reason}. Nothing was changed.")
        }
        (Some(title), true) => format!("The {title} app in {folder} points at Redline already."),
        (Some(title), false) if mode.dry_run => {
            format!("This would change in the {title} app in {folder}. Nothing was written.")
        }
        (Some(title), false) if mode.remove => {
            format!("The {title} app in {folder} no longer points at Redline.")
        }
        (Some(title), false) => format!("The {title} app in {folder} now points at Redline."),
    };
    let (mut listed, mut diffs) = (String::new(), String::new());
    for change in changes {
        let name = relative(&change.path, report.folder.as_ref());
        match (&change.before, &change.after) {
            (None, _) if !mode.dry_run => listed += &format!("  wrote {}\n", escape(&name)),
            (_, None) => {
                listed += &format!(
                    "  {} {}\n",
                    if mode.dry_run { "would delete" } else { "deleted" },
                    escape(&name)
                )
            }
            _ => diffs += &format!("\n{}", style::diff(&name, change)),
        }
    }
    if let Some(command) = &report.installed {
        listed += &format!("  ran {command}\n");
    }
    let code = |lines: &[String], indent: &str| -> String {
        lines.iter().map(|line| format!("{indent}{}\n", paint(CODE, line))).collect()
    };
    let mut text = paint(STRONG, &headline) + "\n" + &listed + &diffs;
    if !mode.remove {
        text += &format!("\n{}\n", paint(STRONG, "Next"));
        for (step, number) in report.steps.iter().zip(1..) {
            text += &format!("  {number}. {}\n{}", escape(&step.text), code(&step.code, "       "));
        }
        text += "\nIf the page has a Content Security Policy, it needs these in development:\n";
        text += &code(&report.content_security_policy, "  ");
    }
    text
}
