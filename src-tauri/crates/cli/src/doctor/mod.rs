//! `redline doctor`: each link from page to agent, with the fix for one that is broken.

mod agents;
mod dev_server;
mod fetch;
mod pages;
mod service;
mod shared_servers;
mod wake;

use std::path::Path;

use anyhow::{Result, ensure};
use redline_broker::project_root;
use redline_broker::text::count;
use redline_ipc::Home;
use redline_server::control::{self, Call, Status};
use redline_setup::{Level, Machine};
use serde::Serialize;

use crate::style::{BAD, CODE, Cell, DOUBTFUL, FAINT, GOOD, PLAIN, STRONG, table};
use crate::terminal::Terminal;

/// What the checks look at.
struct Scene<'a> {
    home: &'a Home,
    machine: &'a Machine,
    /// Of the project that the command was run in.
    root: Option<&'a Path>,
    status: Option<&'a Status>,
}

#[derive(Serialize)]
struct Report {
    /// Whether an edit can get from a page to an agent.
    ok: bool,
    checks: Vec<Check>,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    status: Verdict,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
}

#[derive(Serialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Ok,
    Skipped,
    Warning,
    Failure,
}

pub fn run(terminal: &Terminal) -> Result<()> {
    let (home, machine, here) = (&terminal.home, Machine::from_env()?, std::env::current_dir()?);
    let answer = control::call::<Status>(home, &Call::Status);
    let mut checks = service::checks(home, &machine, &answer)?;
    let status = answer.ok();
    let root = project_root(&here, &machine.user_home).unwrap_or_else(|error| {
        checks.push(Check::failure("project", error.to_string(), "mend that, then run this again"));
        None
    });
    let scene = Scene { home, machine: &machine, root: root.as_deref(), status: status.as_ref() };
    checks.extend(agents::checks(&scene));
    checks.extend(wake::checks(&scene));
    checks.extend(pages::checks(&scene, &here));
    checks.extend(shared_servers::checks(&scene));

    let failures = checks.iter().filter(|check| check.status == Verdict::Failure).count();
    terminal.print(&Report { ok: failures == 0, checks }, describe)?;
    ensure!(
        failures == 0,
        "{} edits from reaching an agent",
        count(failures, "failure keeps", "failures keep")
    );
    Ok(())
}

impl Scene<'_> {
    fn levels(&self) -> Vec<Level> {
        [Level::User].into_iter().chain(self.root.map(|root| Level::Project(root.into()))).collect()
    }
}

impl Check {
    fn ok(name: &'static str, message: impl Into<String>) -> Self {
        Self { name, status: Verdict::Ok, message: message.into(), fix: None }
    }

    fn skipped(name: &'static str, message: impl Into<String>) -> Self {
        Self { status: Verdict::Skipped, ..Self::ok(name, message) }
    }

    fn warning(name: &'static str, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { status: Verdict::Warning, fix: Some(fix.into()), ..Self::ok(name, message) }
    }

    fn failure(name: &'static str, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { status: Verdict::Failure, ..Self::warning(name, message, fix) }
    }
}

/// For checks that do not stop the main job, because something else does their part.
fn excuse(checks: &mut [Check]) {
    checks
        .iter_mut()
        .filter(|check| check.status == Verdict::Failure)
        .for_each(|check| check.status = Verdict::Warning);
}

fn describe(report: &Report) -> String {
    let rows = report.checks.iter().flat_map(|check| {
        let (style, mark) = match check.status {
            Verdict::Ok => (GOOD, "ok"),
            Verdict::Skipped => (FAINT, "skip"),
            Verdict::Warning => (DOUBTFUL, "warn"),
            Verdict::Failure => (BAD.bold(), "FAIL"),
        };
        let row =
            vec![(style, mark.to_owned()), (STRONG, check.name.to_owned()), (PLAIN, check.message.clone())];
        let labels = ["fix: "].into_iter().chain(std::iter::repeat("       "));
        let fix = check.fix.iter().flat_map(|fix| fix.lines()).zip(labels);
        [row].into_iter().chain(
            fix.map(|(line, label)| vec![Cell::default(), Cell::default(), (CODE, format!("{label}{line}"))]),
        )
    });
    table(rows, "")
}
