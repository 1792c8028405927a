use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::CommandFactory;
use redline_broker::model::{Export, Linked, Outcome};
use redline_broker::text::escape;
use redline_broker::{MAX_ATTACHMENTS_IN_REPLY, MAX_IDS, back_up_store, read_attachment};
use redline_ipc::Home;
use redline_server::control::{self, Call, OriginChange, Project};
use redline_setup::Agent;

use crate::arguments::{Annotations, Arguments, Command, ProjectChoice};
use crate::terminal::{self, Terminal};
use crate::{activity, display, doctor, init, serve, setup, status};

pub fn run(arguments: Arguments) -> Result<()> {
    let terminal = Terminal { home: Home::from_env()?, as_json: arguments.json };
    match arguments.command {
        Command::Setup(request) => setup::run(&terminal, &request),
        Command::Init(request) => init::run(&terminal, &request),
        Command::Doctor => doctor::run(&terminal),
        Command::Serve => serve::run(terminal.home),
        Command::Stop => serve::stop(&terminal),
        Command::Status => status::run(&terminal),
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
        Command::Reply { id, text, attach, project } => terminal.reply(id, &text, &attach, project),
        Command::Undo { id, project } => {
            terminal.show(Call::Undo { project: project.resolve()?, id }, display::undo)
        }
        Command::Pause(project) => {
            terminal.show(Call::Pause { project: project.resolve()?, paused: true }, display::pausing)
        }
        Command::Resume(project) => {
            terminal.show(Call::Pause { project: project.resolve()?, paused: false }, display::pausing)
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
        Command::Stats { period } => activity::stats(&terminal, period),
        Command::Audit { limit } => activity::audit(&terminal, limit),
        Command::Prune { older_than, all_projects, dry_run, project } => {
            let project = if all_projects { Project::All } else { project.resolve()? };
            terminal.show(Call::Prune { project, older_than_days: older_than, dry_run }, display::pruned)
        }
        Command::Backup { file } => terminal.back_up(&file),
        Command::Completions { shell } => {
            // The generator panics when a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "redline", &mut script);
            terminal::write(&script)
        }
    }
}

impl Terminal {
    fn config(&self, agent_name: Option<&str>) -> Result<()> {
        let entry = setup::install(&self.home)?;
        let agent = Agent::named(agent_name);
        self.print(&agent.config(&entry), |_| agent.config_text(&entry))
    }

    fn apply(&self, annotations: &Annotations, call: impl Fn(Project, Vec<String>) -> Call) -> Result<()> {
        let mut outcome = Outcome { ok: true, results: Vec::new(), hint: None };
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

    fn reply(&self, id: String, text: &str, files: &[PathBuf], project: ProjectChoice) -> Result<()> {
        ensure!(
            files.len() <= MAX_ATTACHMENTS_IN_REPLY,
            "a reply takes up to {MAX_ATTACHMENTS_IN_REPLY} pictures; leave some out"
        );
        let pictures = files.iter().map(|file| read_attachment(file)).collect::<Result<Vec<_>, _>>()?;
        self.apply(&Annotations { ids: vec![id.clone()], project }, |project, _| {
            let (id, message) = (id.clone(), text.to_owned());
            if pictures.is_empty() {
                return Call::Reply { project, id, message };
            }
            Call::Attach { project, id, message, pictures: pictures.clone() }
        })
    }

    fn back_up(&self, file: &Path) -> Result<()> {
        let file = std::path::absolute(file)?;
        back_up_store(&self.home.store(), &file)?;
        let name = file.display().to_string();
        let result = serde_json::json!({ "file": name, "bytes": file.metadata()?.len() });
        self.print(&result, |_| format!("The store is copied to {}.\n", escape(&name)))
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
