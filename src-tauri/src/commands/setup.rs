//! What `redline setup` does, for the settings screen.

use redline_ipc::Home;
use redline_setup::{AGENTS, Agent, CommandLine, Config, ConfigStatus, Level, Machine};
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
    server: Switch,
    /// `None` for an agent that has no hook.
    wake: Option<Switch>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SetupSwitch"))]
pub struct Switch {
    is_on: bool,
    /// The config that it changes.
    file: String,
    problem: Option<String>,
    /// What is left to the user once it is on.
    consent: Option<&'static str>,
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
        let hook = agent.hook_config(&machine, &Level::User);
        AgentSetup {
            name: agent.name,
            title: agent.title,
            is_installed: agent.is_installed(&machine),
            server: Switch::of(&configs, &machine, &host.home),
            wake: hook.map(|hook| Switch::of(&[hook], &machine, &host.home)),
        }
    };
    Ok(AGENTS.iter().map(describe).collect())
}

impl Switch {
    fn of(configs: &[Config], machine: &Machine, home: &Home) -> Self {
        let judged = configs.iter().map(|config| match config.status(machine, home, None) {
            Ok(ConfigStatus::Absent) => (false, None),
            Ok(ConfigStatus::Works) => (true, None),
            Ok(ConfigStatus::Outdated { cause }) => {
                (false, Some(format!("{cause}. Switch it on to use this Redline")))
            }
            Ok(ConfigStatus::Blocked(fault) | ConfigStatus::Doubtful(fault)) => {
                (true, Some(fault.to_string()))
            }
            Err(error) => (false, Some(error.abbreviated(machine))),
        });
        let (set_up, problems): (Vec<bool>, Vec<Option<String>>) = judged.unzip();
        let files: Vec<String> = configs.iter().map(|config| machine.abbreviate(&config.path)).collect();
        Self {
            is_on: !set_up.contains(&false),
            file: files.join(", "),
            problem: problems.into_iter().flatten().next(),
            consent: configs.iter().find_map(Config::consent),
        }
    }
}

#[tauri::command]
pub async fn set_up_agent(host: State<'_, Host>, name: String, wanted: bool) -> Answer {
    let (agent, machine) = (Agent::named(Some(&name)), Machine::from_env()?);
    let configs = match wanted {
        true => agent.parts_to_add(&machine, &Level::User, false),
        false => agent.parts_to_remove(&machine, &Level::User),
    };
    change(&host, configs, wanted)
}

#[tauri::command]
pub async fn set_wake(host: State<'_, Host>, name: String, wanted: bool) -> Answer {
    change(&host, Agent::named(Some(&name)).hook_config(&Machine::from_env()?, &Level::User), wanted)
}

/// One file that cannot be changed does not hold up the others.
fn change(host: &Host, configs: impl IntoIterator<Item = Config>, wanted: bool) -> Answer {
    if wanted {
        host.entry()?;
    }
    let changed = configs.into_iter().map(|config| {
        let plan = if wanted { config.plan_adding(&host.home) } else { config.plan_removal(&host.home) };
        plan?.apply(&host.home)
    });
    Ok(changed.fold(Ok(()), Result::and)?)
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
