//! What `redline setup` does, for the settings screen.

use redline_setup::{AGENTS, Agent, CommandLine, Level, Machine, Standing};
use serde::Serialize;
use tauri::State;

use super::Answer;
use crate::host::{Host, lasting_path};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AgentSetup {
    name: &'static str,
    title: &'static str,
    is_installed: bool,
    is_set_up: bool,
    /// The config that the switch changes.
    file: String,
    problem: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CommandLinePlace {
    folder: String,
    /// False is not certain: an app opened from Finder does not have the shell's `PATH`.
    is_on_path: bool,
}

#[tauri::command]
pub async fn agent_setups(host: State<'_, Host>) -> Answer<Vec<AgentSetup>> {
    let machine = Machine::from_env()?;
    let describe = |agent: &'static Agent| {
        let configs = agent.configs_to_write(&machine, &Level::User);
        let judged = configs.iter().map(|config| match config.standing(&machine, &host.home, None) {
            Ok(Standing::Absent) => (false, None),
            Ok(Standing::Works) => (true, None),
            Ok(Standing::Outdated { cause }) => {
                (false, Some(format!("{cause}. Switch it on to use this Redline")))
            }
            Ok(Standing::Blocked(fault) | Standing::Doubtful(fault)) => (true, Some(fault.to_string())),
            Err(error) => (false, Some(error.abbreviated(&machine))),
        });
        let (set_up, problems): (Vec<bool>, Vec<Option<String>>) = judged.unzip();
        AgentSetup {
            name: agent.name,
            title: agent.title,
            is_installed: agent.is_installed(&machine),
            is_set_up: !set_up.contains(&false),
            file: configs
                .iter()
                .map(|config| machine.abbreviate(&config.path))
                .collect::<Vec<_>>()
                .join(", "),
            problem: problems.into_iter().flatten().next(),
        }
    };
    Ok(AGENTS.iter().map(describe).collect())
}

#[tauri::command]
pub async fn set_up_agent(host: State<'_, Host>, name: String, wanted: bool) -> Answer {
    let (agent, machine) = (Agent::named(Some(&name)), Machine::from_env()?);
    if wanted {
        host.entry()?;
    }
    for config in agent.configs_to_write(&machine, &Level::User) {
        let plan = if wanted { config.plan_adding(&host.home) } else { config.plan_removal(&host.home) };
        plan?.apply(&host.home)?;
    }
    Ok(())
}

#[tauri::command]
pub async fn command_line_place() -> Answer<Option<CommandLinePlace>> {
    let machine = Machine::from_env()?;
    let found = CommandLine::of(&std::env::current_exe()?, &machine).installed_in(&machine);
    Ok(found.map(|(folder, is_on_path)| CommandLinePlace { folder: machine.abbreviate(&folder), is_on_path }))
}

#[tauri::command]
pub async fn install_command_line() -> Answer {
    Ok(CommandLine::of(&lasting_path()?, &Machine::from_env()?).install()?)
}
