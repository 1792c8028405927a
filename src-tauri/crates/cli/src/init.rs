//! `redline init`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use redline_broker::project_root;
use redline_broker::text::{escape, shell_word};
use redline_ipc::Home;
use redline_server::chosen_port;
use redline_server::control::{self, Call, Status};
use redline_setup::{App, FileChange, Machine, Survey, address, find_apps, snippet};
use serde::Serialize;

use crate::arguments::{Init, Mode};
use crate::style::{self, CODE, STRONG, paint};
use crate::terminal::Terminal;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    folder: String,
    /// Null for an app that Redline cannot wire.
    framework: Option<&'static str>,
    dry_run: bool,
    changes: Vec<ChangeReport>,
    steps: Vec<Step>,
    content_security_policy: Vec<String>,
}

#[derive(Serialize)]
struct ChangeReport {
    path: String,
    diff: String,
}

/// Something that is left to the user.
#[derive(Serialize)]
pub struct Step {
    pub text: String,
    pub code: Vec<String>,
}

pub fn run(terminal: &Terminal, request: &Init) -> Result<()> {
    let (machine, mode, here) = (Machine::from_env()?, request.mode, std::env::current_dir()?);
    let named = request.path.as_deref().unwrap_or(&here);
    let folder = named.canonicalize().ok().filter(|folder| folder.is_dir());
    let folder = folder
        .with_context(|| format!("{} is not a folder; name the one that holds the app", named.display()))?;
    let app = match project_root(&folder, &machine.user_home)? {
        Some(root) => choose_app(&folder, &root, &here, request)?,
        None => None,
    };
    // Removal needs no port, so it works whatever state Redline is in.
    let target = (!mode.remove).then(|| Target::find(&terminal.home)).transpose()?;
    let changes = match (&app, &target) {
        (Some(app), Some(target)) => app.plan_wiring(target.port)?,
        (Some(app), None) => app.plan_unwiring()?,
        (None, _) => Vec::new(),
    };
    if !mode.dry_run {
        App::apply(&changes)?;
    }
    let mut report = Report {
        folder: app.as_ref().map_or(&folder, |app| &app.folder).display().to_string(),
        framework: app.as_ref().map(|app| app.framework.title()),
        dry_run: mode.dry_run,
        changes: (changes.iter())
            .map(|change| ChangeReport { path: change.path.display().to_string(), diff: change.diff() })
            .collect(),
        steps: Vec::new(),
        content_security_policy: Vec::new(),
    };
    if let Some(Target { port, is_running }) = target {
        report.steps = steps(app.as_ref(), &here, port, is_running);
        report.content_security_policy =
            ["connect-src", "script-src"].map(|kind| format!("{kind} {}", address(port))).into();
    }
    terminal.print(&report, |report| describe(report, &changes, &machine, mode))
}

/// The Redline that an app is pointed at.
struct Target {
    port: u16,
    is_running: bool,
}

impl Target {
    fn find(home: &Home) -> Result<Self> {
        if let Ok(Status { port, .. }) = control::call(home, &Call::Status) {
            return Ok(Self { port, is_running: true });
        }
        let port = chosen_port(home)?;
        ensure!(port != 0, "REDLINE_PORT is 0, so the port is not known yet; start Redline first");
        Ok(Self { port, is_running: false })
    }
}

fn choose_app(folder: &Path, root: &Path, here: &Path, request: &Init) -> Result<Option<App>> {
    if request.path.is_some()
        && let Some(named) = App::at(folder, root)?
    {
        return Ok(Some(named));
    }
    let mut apps = find_apps(folder, root)?;
    if request.mode.remove {
        apps.retain(|app| !app.plan_unwiring().is_ok_and(|changes| changes.is_empty()));
    }
    if apps.len() < 2 {
        return Ok(apps.pop());
    }
    let names = apps.iter().map(|app| (shell_word(&relative(&app.folder, here)), app.framework.title()));
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        let flag = if request.mode.remove { " --remove" } else { "" };
        let commands: String =
            names.map(|(name, title)| format!("\n  redline init {name}{flag}  # {title}")).collect();
        bail!("there are several apps here. Name one:{commands}");
    }
    let menu: String =
        names.zip(1..).map(|((name, title), number)| format!("  {number}. {name} ({title})\n")).collect();
    write!(io::stderr(), "There are several apps here:\n{menu}Which one? ")?;
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    let number = answer.trim().parse::<usize>().ok().filter(|number| (1..=apps.len()).contains(number));
    let number = number
        .with_context(|| format!("nothing was changed; answer with a number from 1 to {}", apps.len()))?;
    Ok(Some(apps.swap_remove(number - 1)))
}

fn steps(app: Option<&App>, here: &Path, port: u16, is_running: bool) -> Vec<Step> {
    let step = |text: &str, code: &[&str]| Step {
        text: text.to_owned(),
        code: code.iter().map(|line| (*line).to_owned()).collect(),
    };
    let mut steps = Vec::new();
    let send = "press ⌘. or Ctrl+. in the page, change something, and send it";
    let last = match app {
        Some(app) => {
            steps.extend(install_step(app, here));
            steps.extend((!Survey::of(&app.folder, port).is_mounted).then(|| mount_step(app)));
            step(
                &format!("Start or restart the dev server, {send}:"),
                &[&in_folder(app, here, &app.dev_command())],
            )
        }
        None => {
            let text = "Set up the made-refine overlay as its README says. In development only, put this in the page's <head>:";
            steps.push(step(text, &[&snippet(port)]));
            step(&format!("Reload, {send}."), &[])
        }
    };
    steps.extend((!is_running).then(|| step("Open the Redline app, or run:", &["redline serve"])));
    steps.push(last);
    steps
}

pub fn install_step(app: &App, here: &Path) -> Option<Step> {
    let command = app.overlay_install_command()?;
    Some(Step { text: "Install the overlay:".to_owned(), code: vec![in_folder(app, here, &command)] })
}

pub fn mount_step(app: &App) -> Step {
    let (file, jsx) = app.mount();
    let file = file.unwrap_or_else(|| "the root component".to_owned());
    Step {
        text: format!("Mount the overlay in {file}, beside your app and outside any <StrictMode>:"),
        code: vec![r#"import { DirectEdit } from "made-refine";"#.to_owned(), jsx.to_owned()],
    }
}

fn in_folder(app: &App, here: &Path, command: &str) -> String {
    match app.folder == here {
        true => command.to_owned(),
        false => format!("cd {} && {command}", shell_word(&relative(&app.folder, here))),
    }
}

pub fn relative(path: &Path, here: &Path) -> String {
    let below = path.strip_prefix(here).unwrap_or(path);
    if below.as_os_str().is_empty() { ".".to_owned() } else { below.display().to_string() }
}

fn describe(report: &Report, changes: &[FileChange], machine: &Machine, mode: Mode) -> String {
    let folder = machine.abbreviate(report.folder.as_ref());
    let headline = match (report.framework, changes.is_empty()) {
        (_, true) if mode.remove => format!("Nothing in {folder} is from `redline init`."),
        (None, _) => format!("Found no Vite or Next.js app in {folder}, so nothing was changed."),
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
