//! What `init` does only with the user's consent: installing packages, and setting up agents.

use std::io;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use redline_setup::{AGENTS, ConfigStatus, Install, Level, Machine, WAKE_WARNING};

use crate::arguments::{Mode, Setup};
use crate::setup;
use crate::terminal::{Terminal, confirm};

/// If it fails, the app's packages are as they were.
pub(super) fn install(install: &Install) -> Result<()> {
    let restore = install.prepare_restore();
    let installed = run_manager(install);
    if installed.is_err() {
        restore.apply().context("the install failed, and package.json could not be put back")?;
    }
    installed
}

fn run_manager(Install { folder, command, .. }: &Install) -> Result<()> {
    let (program, line) = (command[0], command.join(" "));
    // Its output is no part of the result.
    let ran = Command::new(program).args(&command[1..]).current_dir(folder).stdout(io::stderr()).status();
    let status = ran.map_err(|error| {
        anyhow::anyhow!(
            "cannot run `{line}`: {error}. Nothing was changed. Install {program}, then run this again"
        )
    })?;
    ensure!(
        status.success(),
        "`{line}` failed, as it says above. Nothing was changed. Mend that, then run this again"
    );
    Ok(())
}

pub(super) fn has_agent(terminal: &Terminal, machine: &Machine, root: Option<&Path>) -> bool {
    let levels: Vec<Level> =
        [Level::User].into_iter().chain(root.map(|root| Level::Project(root.into()))).collect();
    let mut configs = AGENTS
        .iter()
        .flat_map(|agent| levels.iter().flat_map(|level| agent.existing_configs(machine, level)));
    configs.any(|config| {
        matches!(
            config.status(machine, &terminal.home, root),
            Ok(ConfigStatus::Works | ConfigStatus::Doubtful(_))
        )
    })
}

/// Returns whether the user has had it done.
pub(super) fn offer_setup(terminal: &Terminal, machine: &Machine) -> Result<bool> {
    let installed: Vec<_> = AGENTS.iter().filter(|agent| agent.is_installed(machine)).collect();
    let titles: Vec<&str> = installed.iter().map(|agent| agent.title).collect();
    if titles.is_empty()
        || !confirm(&format!("No coding agent has Redline yet. Set up {}?", titles.join(", ")), true)?
    {
        return Ok(false);
    }
    let can_wake = installed.iter().any(|agent| agent.hook_config(machine, &Level::User).is_some());
    let wake = can_wake && confirm(&format!("{}\nAdd that hook?", WAKE_WARNING.join("\n")), false)?;
    let mode = Mode { dry_run: false, remove: false };
    setup::run_within_init(
        terminal,
        &Setup { agents: Vec::new(), project: false, wake, no_wake: false, mode },
    )?;
    Ok(true)
}
