//! `redline setup`.

use anyhow::{Context, Result, bail, ensure};
use redline_broker::project_root;
use redline_ipc::Home;
use redline_server::leave_directions;
use redline_setup::{AGENTS, Agent, Config, Entry, FileError, Level, Machine, Plan, Standing};
use serde::Serialize;

use crate::arguments::{Mode, Setup};
use crate::style::{self, BAD, Cell, DOUBTFUL, FAINT, GOOD, PLAIN, STRONG, paint, table};
use crate::terminal::Terminal;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    ok: bool,
    dry_run: bool,
    configs: Vec<ConfigReport>,
}

#[derive(Serialize)]
struct ConfigReport {
    agent: &'static str,
    path: String,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Added,
    Removed,
    Unchanged,
    Failed,
}

pub fn run(terminal: &Terminal, request: &Setup) -> Result<()> {
    let (machine, mode) = (Machine::from_env()?, request.mode);
    let configs = chosen_configs(request, &machine)?;
    if !mode.remove && !mode.dry_run {
        install(&terminal.home)?;
    }
    // One file that cannot be changed does not hold up the others.
    let mut done: Vec<_> =
        configs.iter().map(|config| (config, change(config, &terminal.home, mode))).collect();
    done.retain(|(_, plan)| {
        !mode.remove || !plan.as_ref().is_ok_and(|plan| plan.change.is_empty() && !plan.meets_other_server)
    });
    let reports = done.iter().map(|(config, plan)| report(config, plan, &machine, &terminal.home, mode));
    let report = Report {
        ok: done.iter().all(|(_, plan)| plan.is_ok()),
        dry_run: mode.dry_run,
        configs: reports.collect(),
    };

    terminal.print(&report, |report| {
        let plans = done.iter().filter_map(|(_, plan)| plan.as_ref().ok());
        let changes = plans.map(|plan| &plan.change).filter(|change| mode.dry_run && !change.is_empty());
        let diffs: String =
            changes.map(|change| style::diff(&machine.abbreviate(&change.path), change) + "\n").collect();
        diffs + &describe(report, &machine, mode)
    })?;
    let errors: Vec<&str> = report.configs.iter().filter_map(|config| config.error.as_deref()).collect();
    ensure!(report.ok, errors.join("\n"));
    Ok(())
}

/// Leaves in the home folder what an agent's entry needs, whether or not Redline has ever run.
pub fn install(home: &Home) -> Result<Entry> {
    let program = std::env::current_exe()?;
    let entry = Entry::install(home, &program)?;
    leave_directions(home, &program)?;
    Ok(entry)
}

fn chosen_configs(request: &Setup, machine: &Machine) -> Result<Vec<Config>> {
    let level = match request.project {
        true => Level::Project(
            project_root(&std::env::current_dir()?, &machine.user_home)?
                .context("--project needs a project; run this in a folder under a .git or a package.json")?,
        ),
        false => Level::User,
    };
    let mut configs = Vec::new();
    for agent in AGENTS {
        let is_named = request.agents.iter().any(|name| name.eq_ignore_ascii_case(agent.name));
        if request.mode.remove && (is_named || request.agents.is_empty()) {
            configs.extend(agent.existing_configs(machine, &level));
        } else if is_named || request.agents.is_empty() && agent.is_installed(machine) {
            let own = agent.configs_to_write(machine, &level);
            ensure!(
                !is_named || !own.is_empty(),
                "{} has no config in a project; leave out --project",
                agent.title
            );
            configs.extend(own);
        }
    }
    if configs.is_empty() && !request.mode.remove {
        let names: Vec<&str> = AGENTS.iter().map(|agent| agent.name).collect();
        bail!(
            "found no coding agent to set up. Name one, as in `redline setup cursor`: {}\n\
             For any other MCP client, `redline config` prints the entry",
            names.join(", ")
        );
    }
    Ok(configs)
}

fn change(config: &Config, home: &Home, mode: Mode) -> Result<Plan, FileError> {
    let plan = if mode.remove { config.plan_removal(home) } else { config.plan_adding(home) }?;
    if !mode.dry_run {
        plan.apply(home)?;
    }
    Ok(plan)
}

fn report(
    config: &Config,
    plan: &Result<Plan, FileError>,
    machine: &Machine,
    home: &Home,
    mode: Mode,
) -> ConfigReport {
    let outcome = match plan {
        Err(_) => Outcome::Failed,
        Ok(plan) if plan.change.is_empty() => Outcome::Unchanged,
        Ok(_) if mode.remove => Outcome::Removed,
        Ok(_) => Outcome::Added,
    };
    let mut notes = Vec::new();
    if plan.as_ref().is_ok_and(|plan| plan.meets_other_server) {
        let note = match outcome {
            Outcome::Added => "it takes the place of another `made-refine` server, which --remove puts back",
            Outcome::Removed => "the earlier `made-refine` server is put back",
            _ => "its `made-refine` server is not Redline, and stays",
        };
        notes.push(note.to_owned());
    }
    if outcome == Outcome::Added && config.level != Level::User {
        notes.extend(config.agent.project_consent.map(str::to_owned));
    }
    if !mode.remove
        && let Ok(Standing::Blocked(fault) | Standing::Doubtful(fault)) = config.standing(machine, home, None)
    {
        notes.push(fault.to_string());
    }
    ConfigReport {
        agent: config.agent.name,
        path: config.path.display().to_string(),
        outcome,
        notes,
        diff: plan.as_ref().ok().filter(|_| mode.dry_run).map(|plan| plan.change.diff()),
        error: plan.as_ref().err().map(ToString::to_string),
    }
}

fn describe(report: &Report, machine: &Machine, mode: Mode) -> String {
    let rows = report.configs.iter().flat_map(|config| {
        let (style, word) = match config.outcome {
            Outcome::Added if mode.dry_run => (DOUBTFUL, "would add"),
            Outcome::Removed if mode.dry_run => (DOUBTFUL, "would remove"),
            Outcome::Added => (GOOD, "added"),
            Outcome::Removed => (GOOD, "removed"),
            Outcome::Unchanged => (FAINT, "unchanged"),
            Outcome::Failed => (BAD, "left alone"),
        };
        let title = Agent::named(Some(config.agent)).title.to_owned();
        let row: Vec<Cell> = vec![
            (STRONG, title),
            (style, word.to_owned()),
            (PLAIN, machine.abbreviate(config.path.as_ref())),
        ];
        let notes =
            config.notes.iter().map(|note| vec![Cell::default(), Cell::default(), (DOUBTFUL, note.clone())]);
        [row].into_iter().chain(notes)
    });
    let closing = if report.configs.is_empty() {
        "No agent's config has Redline in it.\n".to_owned()
    } else if mode.dry_run {
        "\nNothing was written.\n".to_owned()
    } else if report.configs.iter().any(|config| config.outcome == Outcome::Added) {
        format!(
            "\nRestart the agents that are running. Then, in your app's folder: {}\n",
            paint(style::CODE, "redline init")
        )
    } else {
        String::new()
    };
    table(rows, "") + &closing
}
