//! Other programs' calls to the running broker: one JSON line in, one JSON answer out.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use redline_broker::model::{
    AgentOverview, AgentStatus, Correction, Period, PictureData, ProjectOverview, RefusedOrigin, Stats,
};
use redline_broker::{Action, Actor, Broker, Caller, Clue, Error, Filter, Origin, Paging, json};
use redline_ipc::{ConnectError, Greeting, Home};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Instance, VERSION};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
pub enum Call {
    Status,
    Stop,
    List {
        project: Project,
        all: bool,
    },
    Show {
        project: Project,
        id: String,
    },
    Export {
        project: Project,
    },
    Dismiss {
        project: Project,
        ids: Vec<String>,
    },
    Reopen {
        project: Project,
        ids: Vec<String>,
    },
    Reply {
        project: Project,
        id: String,
        message: String,
    },
    /// Apart from `Reply`, so that an older Redline that is still running refuses it, and drops no picture.
    Attach {
        project: Project,
        id: String,
        message: String,
        pictures: Vec<PictureData>,
    },
    Undo {
        project: Project,
        id: String,
    },
    Pause {
        project: Project,
        paused: bool,
    },
    Allow {
        origin: String,
        allowed: bool,
    },
    Link {
        origin: String,
        folder: PathBuf,
        forced: bool,
    },
    Unlink {
        origin: String,
    },
    Prune {
        project: Project,
        older_than_days: u32,
        dry_run: bool,
    },
    Stats {
        period: Period,
    },
    FlushCalls,
}

/// Which project a call is about.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Project {
    Id(String),
    Folder(PathBuf),
    WorkingDirectory(PathBuf),
    All,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub running: bool,
    pub version: String,
    pub pid: u32,
    pub port: u16,
    pub home: String,
    pub projects: Vec<ProjectOverview>,
    pub agents: Vec<AgentOverview>,
    /// A Redline that is still running may be older than this command.
    #[serde(default)]
    #[serde(rename = "attendance")]
    pub agent_statuses: Vec<AgentStatus>,
    pub refused_origins: Vec<RefusedOrigin>,
}

/// The answer to a call that sets something about an origin.
#[derive(Debug, Serialize, Deserialize)]
pub struct OriginChange {
    pub origin: String,
    pub changed: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error("Redline did not answer ({0}); restart it and try again")]
    NoAnswer(#[from] io::Error),
    #[error("{0}")]
    Refused(String),
}

pub fn call<T: DeserializeOwned>(home: &Home, call: &Call) -> Result<T, CallError> {
    let mut stream = redline_ipc::connect(home, &Greeting::Control)?;
    stream.set_read_timeout(Some(ANSWER_TIMEOUT))?;
    let line = serde_json::to_string(call).map_err(|error| CallError::Refused(error.to_string()))?;
    writeln!(stream, "{line}")?;
    let answer: Result<T, String> =
        serde_json::from_str(&io::read_to_string(stream)?).map_err(io::Error::from)?;
    answer.map_err(CallError::Refused)
}

pub(crate) async fn answer(instance: &Instance, call: io::Result<Call>) -> String {
    let refusal = |message: String| json::to_text(&Err::<(), _>(message));
    match call {
        Ok(call) => perform(instance, call).await.unwrap_or_else(|error| refusal(error.to_string())),
        Err(_) => refusal(format!(
            "The running Redline {VERSION} does not know this command. Restart it to update it."
        )),
    }
}

async fn perform(instance: &Instance, call: Call) -> Result<String, Error> {
    fn ok(answer: impl Serialize) -> String {
        json::to_text(&Ok::<_, ()>(answer))
    }
    let broker = &instance.broker;
    Ok(match call {
        Call::Status => ok(Status {
            running: true,
            version: VERSION.to_owned(),
            pid: std::process::id(),
            port: instance.port.load(Ordering::Relaxed),
            home: instance.home.path().display().to_string(),
            projects: broker.review().projects(None).await?.projects,
            agents: broker.agents().overview(),
            agent_statuses: broker.agent_statuses().all().await?,
            refused_origins: broker.origins().refused_origins(),
        }),
        Call::Stop => {
            instance.asked_to_stop.cancel();
            ok(())
        }
        Call::List { project, all } => {
            let filter = Filter { only_open: !all, ..Filter::default() };
            let list =
                broker.review().list(&user(broker, project).await?, None, filter, Paging::Whole).await?;
            format!(r#"{{"Ok":{list}}}"#)
        }
        Call::Show { project, id } => ok(broker.review().details(&user(broker, project).await?, id).await?),
        Call::Export { project } => {
            ok(broker.review().export(&user(broker, project).await?, None, Paging::Whole).await?)
        }
        Call::Dismiss { project, ids } => ok(broker
            .queue()
            .apply(&user(broker, project).await?, ids, Action::Dismiss { reason: None })
            .await?),
        Call::Reopen { project, ids } => {
            ok(broker.queue().apply(&user(broker, project).await?, ids, Action::Reopen).await?)
        }
        Call::Reply { project, id, message } => {
            ok(broker.queue().apply(&user(broker, project).await?, vec![id], Action::reply(message)).await?)
        }
        Call::Attach { project, id, message, pictures } => {
            ok(broker.queue().reply_with(&user(broker, project).await?, id, message, pictures).await?)
        }
        Call::Undo { project, id } => {
            ok(broker.queue().correct(&user(broker, project).await?, id, Correction::Undo).await?)
        }
        Call::Pause { project, paused } => {
            ok(broker.queue().set_paused(&user(broker, project).await?, paused).await?)
        }
        Call::Allow { origin, allowed } => {
            let origin = Origin::from_address(&origin)?;
            ok(OriginChange {
                changed: broker.origins().set_allowed(&origin, allowed).await?,
                origin: origin.to_string(),
            })
        }
        Call::Link { origin, folder, forced } => {
            ok(broker.projects().link(Origin::from_address(&origin)?, &folder, forced).await?)
        }
        Call::Unlink { origin } => {
            let origin = Origin::from_address(&origin)?;
            ok(OriginChange { origin: origin.to_string(), changed: broker.projects().unlink(origin).await? })
        }
        Call::Prune { project, older_than_days, dry_run } => {
            let caller = user(broker, project.clone()).await?;
            // With no project it covers them all, which naming a folder never asks for.
            if let Project::Folder(path) = project
                && caller.has_no_project()
            {
                return Err(Error::NotFound(format!(
                    "{} is no project. Name a project's folder.",
                    path.display()
                )));
            }
            ok(broker.review().prune(&caller, older_than_days, dry_run).await?)
        }
        Call::Stats { period } => ok(Stats { tools: broker.calls().activity(period).await?.tools }),
        Call::FlushCalls => ok(broker.calls().flush().await?),
    })
}

async fn user(broker: &Broker, project: Project) -> Result<Caller, Error> {
    match project {
        Project::All => Ok(broker.user()),
        Project::Id(id) => broker.projects().caller_in(Actor::User, id).await,
        Project::Folder(path) => {
            broker.projects().caller_from(Actor::User, &[Clue::Folders(vec![path])]).await
        }
        Project::WorkingDirectory(path) => {
            broker.projects().caller_from(Actor::User, &[Clue::WorkingDirectory(path)]).await
        }
    }
}
