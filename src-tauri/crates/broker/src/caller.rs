//! Who is asking, and what they may see. Every read and status change is scoped here.

use std::path::PathBuf;
use std::sync::Arc;

use rusqlite::Connection;

use crate::agents::{Agent, Agents};
use crate::machine::folder::Folder;
use crate::model::{Author, Status, Summary};
use crate::store::annotations::{self, Annotation};
use crate::store::history::By;
use crate::store::projects::{self, Project};
use crate::store::sessions;
use crate::text::{inline, quote};
use crate::{AgentId, Error, ErrorCode, Result, SessionId};

pub(crate) const MISPLACED_WARNING: &str =
    "[warning: its source file is not in this project, so ask the user first]";
pub(crate) const PAUSED_HINT: &str = "The user has paused this project to review its edits. Leave them alone; a watch \
    returns them once the user resumes.";
pub(crate) const ID_CHARS: usize = 40;
const PROJECTS_NAMED: usize = 20;

#[derive(Clone)]
pub enum Actor {
    User,
    Agent(Arc<Agent>),
}

/// A sign of which project a caller works in.
#[derive(Debug, Clone)]
pub enum Clue {
    /// Named on purpose, so any folder counts.
    Folders(Vec<PathBuf>),
    /// Counts only under a `.git` or a `package.json`.
    WorkingDirectory(PathBuf),
    /// Names no folder itself. If the process is elsewhere now, its project has moved, and the other clues with it.
    Process { pid: u32, started_in: PathBuf },
}

#[derive(Clone)]
pub struct Caller {
    pub(crate) actor: Actor,
    /// Usually one. With none or several, lists need a `projectId`.
    pub(crate) projects: Vec<Project>,
    /// The projects that it runs in, when it has named another.
    pub(crate) workplaces: Vec<Project>,
    /// The worktree whose source it asked to have read.
    pub(crate) root: Option<Folder>,
    pub(crate) agents: Agents,
    /// The id of the MCP request that it is making.
    pub(crate) call: String,
    /// Which of its agent's conversations makes that, if the agent says so.
    pub(crate) conversation: Option<String>,
}

/// The annotations that a list, an export or a watch covers.
#[derive(Clone)]
pub(crate) struct View {
    pub project: Project,
    pub session: Option<SessionId>,
}

impl Caller {
    pub(crate) fn new(actor: Actor, projects: Vec<Project>, agents: &Agents) -> Self {
        Self {
            actor,
            projects,
            workplaces: Vec::new(),
            root: None,
            agents: agents.clone(),
            call: String::new(),
            conversation: None,
        }
    }

    /// The user, in no one project.
    pub(crate) fn user(agents: &Agents) -> Self {
        Self::new(Actor::User, Vec::new(), agents)
    }

    /// `own` is the same agent, by its own folder.
    pub fn running_in(self, own: Self) -> Self {
        Self { workplaces: own.projects, ..self }
    }

    pub fn in_call(self, call: String, conversation: Option<String>) -> Self {
        Self { call, conversation, ..self }
    }

    pub(crate) fn agent_id(&self) -> Option<&AgentId> {
        match &self.actor {
            Actor::Agent(agent) => Some(&agent.id),
            Actor::User => None,
        }
    }

    pub fn has_no_project(&self) -> bool {
        self.projects.is_empty()
    }

    pub(crate) fn view(&self, db: &Connection, session_id: Option<&str>) -> Result<View> {
        let Some(session_id) = session_id else {
            let problem = match self.projects.as_slice() {
                [only] => return Ok(View { project: only.clone(), session: None }),
                [] => "This was not started inside a project's folder.",
                _ => "Several projects are open here.",
            };
            return Err(Error::WrongProject(format!("{problem} {}", choices(db, &self.projects)?)));
        };
        match sessions::find(db, session_id)?.filter(|session| self.reaches(&session.home.project_id)) {
            Some(session) => {
                Ok(View { project: projects::get(db, &session.home.project_id)?, session: Some(session.id) })
            }
            None => Err(Error::NotFound(format!(
                "This project has no session {}. Leave `sessionId` out, or take one from list_projects.",
                quote(session_id, ID_CHARS)
            ))),
        }
    }

    /// The annotation that the caller means by `id`, if it may have it.
    pub(crate) fn annotation(&self, db: &Connection, id: &str) -> Result<Annotation> {
        let not_found = |lister: &str| {
            Error::NotFound(format!(
                "No annotation has the id {}. Take one from {lister}.",
                quote(id, ID_CHARS)
            ))
        };
        match (&self.actor, annotations::find(db, id)?) {
            (Actor::Agent(_), None) => Err(not_found("get_pending_edits")),
            (Actor::Agent(_), Some(foreign)) if !self.reaches(&foreign.project_id) => {
                Err(Error::WrongProject(format!(
                    "{id} belongs to another project, {}. Pass its `projectId` only if the user wants you to work there.",
                    describe(&projects::get(db, &foreign.project_id)?)
                )))
            }
            (_, Some(annotation)) => Ok(annotation),
            // The user owns every project, but a shortened id is looked up in the current one.
            (Actor::User, None) => {
                let project = self.projects.first().map(|project| &project.id);
                match annotations::with_prefix(db, id, project)?.as_slice() {
                    [only] if !id.is_empty() => Ok(only.clone()),
                    [] | [_] => Err(not_found("`redline list --all`")),
                    several => Err(Error::Conflict(format!(
                        "{} starts several ids, such as {} and {}. Type more of it.",
                        quote(id, ID_CHARS),
                        several[0].id,
                        several[1].id
                    ))),
                }
            }
        }
    }

    /// `None` if the id names none that this caller may reach. A fault of the store stays an error.
    pub(crate) fn reachable_annotation(&self, db: &Connection, id: &str) -> Result<Option<Annotation>> {
        match self.annotation(db, id) {
            Err(error) if error.code() == ErrorCode::StoreFailed => Err(error),
            found => Ok(found.ok()),
        }
    }

    pub(crate) fn summarise(&self, annotation: Annotation) -> Summary {
        let claimed_by = self.other_holder(&annotation);
        let Annotation {
            id,
            kind,
            status,
            session_id,
            created_at,
            brief,
            misplaced,
            last_reply,
            is_stuck,
            awaits_answer,
            mut pictures,
            ..
        } = annotation;
        let line = match last_reply.filter(|_| status.is_open()) {
            Some(reply) if reply.author == Author::User => {
                format!("{} [the user replied {}]", brief.line, reply.quoted())
            }
            Some(question) if awaits_answer => {
                format!("{} [the user has not answered {}]", brief.line, question.quoted())
            }
            _ => brief.line,
        };
        pictures.sort();
        pictures.dedup();
        Summary {
            id,
            kind,
            status,
            session_id,
            created_at,
            summary: if misplaced { format!("{MISPLACED_WARNING} {line}") } else { line },
            source: brief.source,
            scope: brief.scope,
            call_site: brief.call_site,
            instances: brief.instances,
            text_source: brief.text_source,
            claimed_by,
            stuck: is_stuck.then_some(true),
            pictures: if pictures.is_empty() { None } else { Some(pictures) },
        }
    }

    /// The name of the agent that holds the claim, unless that is the caller or it has gone.
    pub(crate) fn other_holder(&self, annotation: &Annotation) -> Option<String> {
        let (holder, name) =
            annotation.claim.as_ref().filter(|_| annotation.status == Status::Acknowledged)?;
        (!self.holds(annotation) && self.agents.is_present(holder)).then(|| name.clone())
    }

    pub(crate) fn holds(&self, annotation: &Annotation) -> bool {
        matches!((&self.actor, &annotation.claim), (Actor::Agent(agent), Some((holder, _))) if agent.id == *holder)
    }

    pub(crate) fn by(&self) -> By {
        match &self.actor {
            Actor::User => By::user(),
            Actor::Agent(agent) => By {
                name: agent.name(),
                agent: Some(agent.id.clone()),
                conversation: self.conversation.clone(),
            },
        }
    }

    fn reaches(&self, project: &crate::ProjectId) -> bool {
        self.projects.is_empty() || self.projects.iter().any(|own| own.id == *project)
    }
}

/// Lists `first`, then the other known projects, for a caller that has to pick one.
pub(crate) fn choices(db: &Connection, first: &[Project]) -> Result<String> {
    let mut known = projects::with_sessions(db)?;
    known.retain(|project| first.iter().all(|listed| listed.id != project.id));
    let named: Vec<String> = first.iter().chain(&known).take(PROJECTS_NAMED).map(describe).collect();
    Ok(match named.is_empty() {
        true => "No page has connected yet, so no project is known. Start in the project's folder, or name it with `--project PATH`.".to_owned(),
        false => format!("Pass the id of one as `projectId` (in a terminal, `--project`): {}.", named.join("; ")),
    })
}

fn describe(project: &Project) -> String {
    let place = project.root.as_deref().unwrap_or("unlinked");
    format!("{} ({}, {})", project.id, inline(&project.name, 100), inline(place, 300))
}
