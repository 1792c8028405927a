//! Whether Send starts an agent. Edits arrive without that, so nothing here is a failure.

use std::path::Path;

use redline_broker::model::AgentState;
use redline_ipc::{CODEX_HOOK, Home};
use redline_setup::{AGENTS, Config, ConfigStatus, Level, Machine};

use super::{Check, Scene};

const NAME: &str = "wake";

pub(super) fn checks(scene: &Scene<'_>) -> Vec<Check> {
    let &Scene { home, machine, root, status } = scene;
    let levels = scene.levels();
    let hooks =
        AGENTS.iter().flat_map(|agent| levels.iter().filter_map(|level| agent.hook_config(machine, level)));
    let mut checks: Vec<Check> = hooks.filter_map(|config| check(&config, home, machine)).collect();
    let mut projects = status.iter().flat_map(|status| &status.agent_statuses);
    match projects.find(|one| root.is_some() && one.project.root.as_deref().map(Path::new) == root) {
        Some(own) if own.paused => {
            checks.push(Check::warning(
                NAME,
                "this project is paused, so its edits wait",
                "run `redline resume`",
            ));
        }
        Some(own) if own.state == AgentState::Listening => checks.push(Check::ok(NAME, own.describe())),
        _ if checks.is_empty() => {
            checks.push(Check::skipped(NAME, "Send starts no agent; `redline setup --wake` lets it"));
        }
        _ => {}
    }
    checks
}

fn check(config: &Config, home: &Home, machine: &Machine) -> Option<Check> {
    let agent = config.agent;
    let place = format!("{}'s hook is in {}", agent.title, machine.abbreviate(&config.path));
    let project = if config.level == Level::User { "" } else { " --project" };
    let setup = format!("run `redline setup {}{project} --wake`", agent.name);
    Some(match config.status(machine, home, None) {
        Ok(ConfigStatus::Absent) => return None,
        Ok(ConfigStatus::Works)
            if agent.name == CODEX_HOOK.agent && machine.programs(CODEX_HOOK.program).next().is_none() =>
        {
            let cause = "`codex` is not on PATH, and a thread in Codex's app or in an editor is not woken";
            Check::warning(
                NAME,
                format!("{place}, but {cause}"),
                "run Codex in a terminal, or use the skill $redline",
            )
        }
        Ok(ConfigStatus::Works) => {
            Check::ok(NAME, place + &config.consent().map(|step| format!(" ({step})")).unwrap_or_default())
        }
        Ok(ConfigStatus::Outdated { cause }) => Check::warning(NAME, format!("{place}, but {cause}"), setup),
        Ok(ConfigStatus::Blocked(fault) | ConfigStatus::Doubtful(fault)) => {
            Check::warning(NAME, format!("{place}, but {}", fault.cause), fault.fix)
        }
        Err(error) => {
            Check::warning(NAME, error.abbreviated(machine), format!("then, for Send to wake it, {setup}"))
        }
    })
}
