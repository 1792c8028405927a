//! `redline setup`.

use anyhow::{Context, Result, bail, ensure};
use redline_broker::project_root;
use redline_ipc::Home;
use redline_server::save_offline_manifest;
use redline_setup::{
    AGENTS, Agent, Config, ConfigStatus, Entry, FileError, Level, Machine, Part, Plan, WAKE_WARNING,
};
use serde::Serialize;

use crate::arguments::{Mode, Setup};
use crate::style::{self, BAD, Cell, DOUBTFUL, FAINT, GOOD, PLAIN, STRONG, paint, table};
use crate::terminal::Terminal;

#[derive(Serialize, Default)]
#[serde(rename_all = "camelCase")]
struct Report {
    ok: bool,
    dry_run: bool,
    configs: Vec<ConfigReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hooks: Vec<ConfigReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skills: Vec<ConfigReport>,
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

/// One file, and whether Redline's part goes into it or out of it.
struct Task {
    config: Config,
    removes: bool,
}

pub fn run(terminal: &Terminal, request: &Setup) -> Result<()> {
    set_up(terminal, request, &format!(" Then, in your app's folder: {}", paint(style::CODE, "redline init")))
}

pub fn run_within_init(terminal: &Terminal, request: &Setup) -> Result<()> {
    set_up(terminal, request, "\n")
}

/// `sequel` is said last, if an agent has been added.
fn set_up(terminal: &Terminal, request: &Setup, sequel: &str) -> Result<()> {
    let (machine, home, mode) = (Machine::from_env()?, &terminal.home, request.mode);
    let tasks = chosen_tasks(request, &machine)?;
    if !mode.remove && !mode.dry_run {
        install(home)?;
    }
    // One file that cannot be changed does not hold up the others.
    let mut done: Vec<_> = tasks.iter().map(|task| (task, change(task, home, mode))).collect();
    done.retain(|(task, plan)| {
        !task.removes || !plan.as_ref().is_ok_and(|plan| plan.change.is_empty() && !plan.meets_namesake)
    });
    let mut report =
        Report { ok: done.iter().all(|(_, plan)| plan.is_ok()), dry_run: mode.dry_run, ..Report::default() };
    for (task, plan) in &done {
        let list = match task.config.part {
            Part::Server => &mut report.configs,
            Part::Hook(_) => &mut report.hooks,
            Part::Skill => &mut report.skills,
        };
        list.push(report_on(task, plan, &machine, home, request));
    }

    terminal.print(&report, |report| {
        let plans = done.iter().filter_map(|(_, plan)| plan.as_ref().ok());
        let changes = plans.map(|plan| &plan.change).filter(|change| mode.dry_run && !change.is_empty());
        let diffs: String =
            changes.map(|change| style::diff(&machine.abbreviate(&change.path), change) + "\n").collect();
        diffs + &describe(report, &machine, request, sequel)
    })?;
    let errors: Vec<&str> = report.files().filter_map(|(_, file)| file.error.as_deref()).collect();
    ensure!(report.ok, errors.join("\n"));
    Ok(())
}

impl Report {
    /// Each with what follows its agent's title.
    fn files(&self) -> impl Iterator<Item = (&'static str, &ConfigReport)> {
        let lists = [("", &self.configs), (" skill", &self.skills), (" hook", &self.hooks)];
        lists.into_iter().flat_map(|(kind, files)| files.iter().map(move |file| (kind, file)))
    }
}

/// Leaves in the home folder what an agent's entry needs, whether or not Redline has ever run.
pub fn install(home: &Home) -> Result<Entry> {
    let program = std::env::current_exe()?;
    let entry = Entry::install(home, &program)?;
    save_offline_manifest(home, &program)?;
    Ok(entry)
}

fn chosen_tasks(request: &Setup, machine: &Machine) -> Result<Vec<Task>> {
    let level = match request.project {
        true => Level::Project(
            project_root(&std::env::current_dir()?, &machine.user_home)?
                .context("--project needs a project; run this in a folder under a .git or a package.json")?,
        ),
        false => Level::User,
    };
    let mut tasks = Vec::new();
    let [adding, removing] = [false, true].map(|removes| move |config| Task { config, removes });
    for agent in AGENTS {
        let is_named = request.agents.iter().any(|name| name.eq_ignore_ascii_case(agent.name));
        if request.mode.remove && (is_named || request.agents.is_empty()) {
            tasks.extend(agent.parts_to_remove(machine, &level).into_iter().map(removing));
        } else if is_named || request.agents.is_empty() && agent.is_installed(machine) {
            let with_hook = request.wake || !request.no_wake && agent.has_old_hook(machine, &level);
            let own = agent.parts_to_add(machine, &level, with_hook);
            ensure!(
                !is_named || !own.is_empty(),
                "{} has no config in a project; leave out --project",
                agent.title
            );
            tasks.extend(own.into_iter().map(adding));
            tasks.extend(agent.hook_config(machine, &level).filter(|_| request.no_wake).map(removing));
        }
    }
    if tasks.is_empty() && !request.mode.remove {
        let names: Vec<&str> = AGENTS.iter().map(|agent| agent.name).collect();
        bail!(
            "found no coding agent to set up. Name one, as in `redline setup cursor`: {}\n\
             For any other MCP client, `redline config` prints the entry",
            names.join(", ")
        );
    }
    Ok(tasks)
}

fn change(Task { config, removes }: &Task, home: &Home, mode: Mode) -> Result<Plan, FileError> {
    let plan = if *removes { config.plan_removal(home) } else { config.plan_adding(home) }?;
    if !mode.dry_run {
        plan.apply(home)?;
    }
    Ok(plan)
}

fn report_on(
    Task { config, removes }: &Task,
    plan: &Result<Plan, FileError>,
    machine: &Machine,
    home: &Home,
    request: &Setup,
) -> ConfigReport {
    let outcome = match plan {
        Err(_) => Outcome::Failed,
        Ok(plan) if plan.change.is_empty() => Outcome::Unchanged,
        Ok(_) if *removes => Outcome::Removed,
        Ok(_) => Outcome::Added,
    };
    let mut notes = Vec::new();
    if plan.as_ref().is_ok_and(|plan| plan.meets_namesake) {
        let note = match outcome {
            _ if matches!(config.part, Part::Skill) => "this skill is not Redline's, and stays",
            Outcome::Added => "it takes the place of another `made-refine` server, which --remove puts back",
            Outcome::Removed => "the earlier `made-refine` server is put back",
            _ => "its `made-refine` server is not Redline, and stays",
        };
        notes.push(note.to_owned());
    }
    let lacks_hook = request.wake && !removes && config.agent.hook_config(machine, &config.level).is_none();
    notes.extend(
        lacks_hook
            .then(|| "it has no hook that Send can wake; its `watch` prompt keeps it listening".to_owned()),
    );
    notes.extend(config.consent().filter(|_| outcome == Outcome::Added).map(str::to_owned));
    if !removes
        && let Ok(ConfigStatus::Blocked(fault) | ConfigStatus::Doubtful(fault)) =
            config.status(machine, home, None)
    {
        notes.push(fault.to_string());
    }
    ConfigReport {
        agent: config.agent.name,
        path: config.path.display().to_string(),
        outcome,
        notes,
        diff: plan.as_ref().ok().filter(|_| request.mode.dry_run).map(|plan| plan.change.diff()),
        error: plan.as_ref().err().map(ToString::to_string),
    }
}

fn describe(report: &Report, machine: &Machine, request: &Setup, sequel: &str) -> String {
    let mode = request.mode;
    let rows = report.files().flat_map(|(kind, config)| {
        let (style, word) = match config.outcome {
            Outcome::Added if mode.dry_run => (DOUBTFUL, "would add"),
            Outcome::Removed if mode.dry_run => (DOUBTFUL, "would remove"),
            Outcome::Added => (GOOD, "added"),
            Outcome::Removed => (GOOD, "removed"),
            Outcome::Unchanged => (FAINT, "unchanged"),
            Outcome::Failed => (BAD, "left alone"),
        };
        let title = Agent::named(Some(config.agent)).title.to_owned() + kind;
        let row: Vec<Cell> = vec![
            (STRONG, title),
            (style, word.to_owned()),
            (PLAIN, machine.abbreviate(config.path.as_ref())),
        ];
        let notes =
            config.notes.iter().map(|note| vec![Cell::default(), Cell::default(), (DOUBTFUL, note.clone())]);
        [row].into_iter().chain(notes)
    });
    let has_hook =
        request.wake && !mode.remove && report.hooks.iter().any(|hook| hook.outcome != Outcome::Failed);
    let warning = if has_hook { format!("\n{}\n", WAKE_WARNING.join("\n")) } else { String::new() };
    let closing = if report.files().next().is_none() {
        "No agent's config has Redline in it.\n".to_owned()
    } else if mode.dry_run {
        "\nNothing was written.\n".to_owned()
    } else if report.configs.iter().any(|config| config.outcome == Outcome::Added) {
        format!("\nRestart the agents that are running.{sequel}\n")
    } else if report.hooks.iter().any(|hook| hook.outcome == Outcome::Added) {
        "\nRestart the agents that are running. Each listens from the end of its first turn.\n".to_owned()
    } else {
        String::new()
    };
    table(rows, "") + &warning + &closing
}
