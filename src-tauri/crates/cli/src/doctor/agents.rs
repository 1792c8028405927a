//! Each agent's config. One agent that works is enough for the main job.

use std::path::Path;

use redline_ipc::Home;
use redline_setup::{AGENTS, Config, ConfigStatus, Level, Machine};

use super::{Check, Scene, Verdict, excuse};

pub(super) fn checks(scene: &Scene<'_>) -> Vec<Check> {
    let &Scene { home, machine, root, status } = scene;
    let levels = scene.levels();
    let (mut checks, mut one_works) = (Vec::new(), false);
    for agent in AGENTS {
        let configs = levels.iter().flat_map(|level| agent.existing_configs(machine, level));
        let own: Vec<Check> = configs.filter_map(|config| check(&config, home, machine, root)).collect();
        // A project's entry outranks the user's.
        one_works |= own.last().is_some_and(|check| check.status != Verdict::Failure);
        if own.is_empty() && agent.is_installed(machine) {
            let message = format!("{} is installed, and does not have Redline", agent.title);
            checks.push(Check::failure(agent.name, message, format!("run `redline setup {}`", agent.name)));
        }
        checks.extend(own);
    }
    let connected: Vec<&str> =
        status.iter().flat_map(|status| &status.agents).map(|agent| agent.name.as_str()).collect();
    if !connected.is_empty() {
        checks.push(Check::ok("agents", format!("connected now: {}", connected.join(", "))));
    } else if checks.is_empty() {
        let fix = "run `redline setup AGENT`, or give your MCP client what `redline config` prints";
        checks.push(Check::failure("agents", "no coding agent was found, and none is connected", fix));
    }
    if one_works || !connected.is_empty() {
        excuse(&mut checks);
    }
    checks
}

fn check(config: &Config, home: &Home, machine: &Machine, root: Option<&Path>) -> Option<Check> {
    let (name, file) = (config.agent.name, machine.abbreviate(&config.path));
    let setup =
        format!("`redline setup {name}{}`", if config.level == Level::User { "" } else { " --project" });
    Some(match config.status(machine, home, root) {
        Ok(ConfigStatus::Absent) => return None,
        Ok(ConfigStatus::Works) => Check::ok(name, format!("set up in {file}")),
        Ok(ConfigStatus::Outdated { cause }) => {
            Check::failure(name, format!("in {file}, {cause}"), format!("run {setup}"))
        }
        Ok(ConfigStatus::Blocked(fault)) => {
            Check::failure(name, format!("in {file}, {}", fault.cause), fault.fix)
        }
        Ok(ConfigStatus::Doubtful(fault)) => {
            Check::warning(name, format!("set up in {file}, but {}", fault.cause), fault.fix)
        }
        Err(error) => Check::failure(name, error.abbreviated(machine), format!("then run {setup}")),
    })
}
