use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use redline_broker::model::{Export, Linked, Outcome};
use redline_broker::{MAX_IDS, json};
use redline_ipc::{ConnectError, Home};
use redline_server::control::{self, Call, CallError, OriginChange, Project};
use redline_setup::{Agent, Entry};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arguments::{Annotations, Arguments, Command, ProjectChoice};
use crate::{display, serve};

pub fn run(arguments: Arguments) -> Result<()> {
    let terminal = Terminal { home: Home::from_env()?, as_json: arguments.json };
    match arguments.command {
        Command::Serve => serve::run(terminal.home),
        Command::Status => terminal.status(),
        Command::Config { agent } => terminal.config(agent.as_deref()),
        Command::List { all, project } => {
            terminal.show(Call::List { project: project.resolve()?, all }, display::list)
        }
        Command::Show { id, project } => {
            terminal.show(Call::Show { project: project.resolve()?, id }, display::details)
        }
        Command::Export { project } => terminal
            .show(Call::Export { project: project.resolve()? }, |export: &Export| export.markdown.clone()),
        Command::Dismiss(annotations) => {
            terminal.apply(&annotations, |project, ids| Call::Dismiss { project, ids })
        }
        Command::Reopen(annotations) => {
            terminal.apply(&annotations, |project, ids| Call::Reopen { project, ids })
        }
        Command::Allow { origin, remove } => {
            terminal.show(Call::Allow { origin, allowed: !remove }, |set: &OriginChange| {
                format!("{} is {}.\n", set.origin, if remove { "off the allowed list" } else { "allowed" })
            })
        }
        Command::Link { origin, remove: true, .. } => {
            terminal.show(Call::Unlink { origin }, |set: &OriginChange| {
                format!(
                    "{} {}.\n",
                    set.origin,
                    if set.changed { "is no longer linked" } else { "had no link" }
                )
            })
        }
        Command::Link { origin, path, force, .. } => {
            let call =
                Call::Link { origin: origin.clone(), folder: std::path::absolute(path)?, forced: force };
            terminal.show(call, |linked: &Linked| display::linked(&origin, linked))
        }
    }
}

struct Terminal {
    home: Home,
    as_json: bool,
}

impl Terminal {
    fn status(&self) -> Result<()> {
        let status = control::call(&self.home, &Call::Status);
        if matches!(status, Err(CallError::Connect(ConnectError::NotRunning(_)))) {
            self.print(&serde_json::json!({ "running": false }), |_| String::new())?;
        }
        self.print(&status?, display::status)
    }

    fn config(&self, agent_name: Option<&str>) -> Result<()> {
        let entry = Entry::install(&self.home, &std::env::current_exe()?)?;
        let agent = Agent::named(agent_name);
        self.print(&agent.config(&entry), |_| agent.config_text(&entry))
    }

    fn apply(&self, annotations: &Annotations, call: impl Fn(Project, Vec<String>) -> Call) -> Result<()> {
        let mut outcome = Outcome { ok: true, results: Vec::new() };
        for ids in annotations.ids.chunks(MAX_IDS) {
            let part: Outcome =
                control::call(&self.home, &call(annotations.project.resolve()?, ids.to_vec()))?;
            outcome.ok &= part.ok;
            outcome.results.extend(part.results);
        }
        self.print(&outcome, display::outcome)?;
        let errors: Vec<&str> = outcome.results.iter().filter_map(|result| result.error.as_deref()).collect();
        ensure!(outcome.ok, errors.join("\n"));
        Ok(())
    }

    fn show<T: Serialize + DeserializeOwned>(
        &self,
        call: Call,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<()> {
        self.print(&control::call(&self.home, &call)?, describe)
    }

    fn print<T: Serialize>(&self, result: &T, describe: impl FnOnce(&T) -> String) -> Result<()> {
        let text = if self.as_json { display::safe_json(&json::to_text(result)) } else { describe(result) };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

impl ProjectChoice {
    fn resolve(&self) -> Result<Project> {
        Ok(match &self.project {
            Some(path) if Path::new(path).is_dir() => Project::Folder(std::path::absolute(path)?),
            Some(path) if path.contains('/') => return Err(anyhow!("--project {path} is not a folder")),
            Some(id) => Project::Id(id.clone()),
            None => Project::WorkingDirectory(std::env::current_dir()?),
        })
    }
}
