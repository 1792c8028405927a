//! `redline init`.

mod choose;
mod offers;
mod report;
mod steps;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use choose::choose_app;
use redline_broker::project_root;
use redline_ipc::Home;
use redline_server::chosen_port;
use redline_server::control::{self, Call, Status};
use redline_setup::{App, FileChange, Machine, address, why_unwired};
use report::{ChangeReport, Report, describe};
pub use steps::{Step, install_step, relative};

use crate::arguments::Init;
use crate::terminal::{Terminal, can_ask, confirm};

pub fn run(terminal: &Terminal, request: &Init) -> Result<()> {
    let (machine, mode, here) = (Machine::from_env()?, request.mode, std::env::current_dir()?);
    let named = request.path.as_deref().unwrap_or(&here);
    let folder = named.canonicalize().ok().filter(|folder| folder.is_dir());
    let folder = folder
        .with_context(|| format!("{} is not a folder; name the one that holds the app", named.display()))?;
    let root = project_root(&folder, &machine.user_home)?;
    let found = root.as_ref().map(|root| choose_app(&folder, root, &here, request)).transpose()?.flatten();
    let reason = match &found {
        Some(app) => app.obstacle.clone().filter(|_| !mode.remove),
        None => Some(why_unwired(&folder, root.as_ref().unwrap_or(&folder))),
    };
    let app = found.as_ref().filter(|_| reason.is_none());

    // Removal needs no port, so it works whatever state Redline is in.
    let target = (!mode.remove).then(|| Target::find(&terminal.home)).transpose()?;
    let changes = match (app, &target) {
        (Some(app), Some(target)) => app.plan_wiring(target.port)?,
        (Some(app), None) => app.plan_unwiring()?,
        (None, _) => Vec::new(),
    };
    let may_ask = can_ask() && !terminal.as_json && !mode.dry_run;
    let mut report = Report {
        folder: found.as_ref().map_or(&folder, |app| &app.folder).display().to_string(),
        framework: app.map(|app| app.framework.title()),
        reason,
        dry_run: mode.dry_run,
        changes: (changes.iter())
            .map(|change| ChangeReport { path: change.path.display().to_string(), diff: change.diff() })
            .collect(),
        installed: None,
        steps: Vec::new(),
        content_security_policy: Vec::new(),
    };
    write_and_install(app, &changes, request, may_ask, &here, &mut report)?;

    if let Some(Target { port, is_running, has_connected_agent }) = target {
        if app.is_none() {
            report.steps.extend(steps::by_hand(port));
        }
        let has_agent = has_connected_agent || offers::has_agent(terminal, &machine, root.as_deref());
        if !(has_agent || may_ask && offers::offer_setup(terminal, &machine)?) {
            report.steps.push(Step::new("Give Redline to your coding agent:", &["redline setup"]));
        }
        if !is_running {
            report.steps.push(Step::new("Open the Redline app, or run:", &["redline serve"]));
        }
        report.steps.push(steps::last_step(app, &here));
        report.content_security_policy =
            ["connect-src", "script-src"].map(|kind| format!("{kind} {}", address(port))).into();
    }
    terminal.print(&report, |report| describe(report, &changes, &machine, mode))
}

/// Does both, or neither. An install that the user has not agreed to becomes a step.
fn write_and_install(
    app: Option<&App>,
    changes: &[FileChange],
    request: &Init,
    may_ask: bool,
    here: &Path,
    report: &mut Report,
) -> Result<()> {
    let missing = app.filter(|_| !request.mode.remove).and_then(App::install);
    let command = missing.as_ref().map(|install| install.command.join(" "));
    let is_agreed = match &command {
        Some(_) if request.install => !request.mode.dry_run,
        Some(command) => may_ask && confirm(&format!("The overlay needs packages. Run `{command}`?"), true)?,
        None => false,
    };
    if !request.mode.dry_run {
        App::apply(changes)?;
    }
    let Some(install) = missing else { return Ok(()) };
    if !is_agreed {
        report.steps.push(install_step(&install, here));
    } else if let Err(error) = offers::install(&install) {
        App::take_back(changes)?;
        return Err(error);
    } else {
        report.installed = command;
    }
    Ok(())
}

/// The Redline that an app is pointed at.
struct Target {
    port: u16,
    is_running: bool,
    has_connected_agent: bool,
}

impl Target {
    fn find(home: &Home) -> Result<Self> {
        if let Ok(Status { port, agents, .. }) = control::call(home, &Call::Status) {
            return Ok(Self { port, is_running: true, has_connected_agent: !agents.is_empty() });
        }
        let port = chosen_port(home)?;
        ensure!(port != 0, "REDLINE_PORT is 0, so the port is not known yet; start Redline first");
        Ok(Self { port, is_running: false, has_connected_agent: false })
    }
}
