//! The in-page script's side. Its token reads its own session's annotations, and measures those of its own app.

use rusqlite::Connection;
use tokio::sync::broadcast::Receiver;

use crate::agents::{AgentStatus, Agents};
use crate::context::Context;
use crate::events::next_event;
use crate::model::{APPLY_PROMPT, Closed, PageMessage, PageState, Question, Task, Verdict};
use crate::projects::Projects;
use crate::projects::session_of;
use crate::queue::Queue;
use crate::render::glance;
use crate::store::annotations::{self, Annotation};
use crate::store::sessions::{self, Session};
use crate::store::{projects, queue, replies};
use crate::verify::{PageConnection, Verifier};
use crate::{Action, Caller, Credentials, Error, Event, ProjectId, Result, SessionId, dialect};

const QUESTIONS_SHOWN: u32 = 5;
const CLOSED_SHOWN: u32 = 5;

#[derive(Clone)]
pub struct Tabs {
    context: Context,
    agents: Agents,
    agent_status: AgentStatus,
    projects: Projects,
    queue: Queue,
    verifier: Verifier,
}

/// Tells a page each change of its state, and its tasks.
pub struct PageWatch {
    tabs: Tabs,
    session: SessionId,
    events: Receiver<Event>,
    told: Option<(ProjectId, PageState)>,
    /// `None` for a client that only reads states.
    connection: Option<PageConnection>,
}

impl Tabs {
    pub(crate) fn new(
        context: &Context,
        agents: &Agents,
        agent_status: &AgentStatus,
        projects: &Projects,
        queue: &Queue,
        verifier: &Verifier,
    ) -> Self {
        Self {
            context: context.clone(),
            agents: agents.clone(),
            agent_status: agent_status.clone(),
            projects: projects.clone(),
            queue: queue.clone(),
            verifier: verifier.clone(),
        }
    }

    /// Annotations that arrive from now on were made on this page.
    pub async fn report_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.projects.unexpired_token(credentials)?.session;
        let (page, page_id) = dialect::read_page(body)?;
        self.verifier.note_activity(&page_id);
        self.context
            .store
            .write(move |change| sessions::set_page(change.db, &session_of(change.db, &session)?.id, &page))
            .await
    }

    pub async fn pin_from_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.page_session(credentials).await?;
        self.verifier.keep_pin(session, dialect::read_answer(body)?).await
    }

    pub async fn check_from_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.page_session(credentials).await?;
        self.verifier.keep_answer(session, dialect::read_answer(body)?).await
    }

    pub async fn reply_from_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.projects.unexpired_token(credentials)?.session;
        let (id, message) = dialect::read_reply_from_page(body)?;
        let own = self.context.store.read(move |db| {
            let session = session_of(db, &session)?.id;
            let own = annotations::find(db, &id)?.filter(|annotation| annotation.session_id == session);
            own.map(|_| id)
                .ok_or_else(|| Error::NotFound("This page sent no annotation with that id.".to_owned()))
        });
        let outcome = self
            .queue
            .apply(&Caller::user(&self.agents), vec![own.await?], Action::Reply { message })
            .await?;
        match outcome.results.into_iter().find_map(|result| result.error) {
            Some(error) => Err(Error::Conflict(error)),
            None => Ok(()),
        }
    }

    /// A page that gives its id gets tasks too.
    pub async fn watch_page(&self, credentials: &Credentials, page_id: Option<String>) -> Result<PageWatch> {
        let session = self.page_session(credentials).await?;
        let connection = page_id.map(|page_id| self.verifier.connect(&session, page_id));
        Ok(PageWatch {
            tabs: self.clone(),
            session: session.id,
            events: self.context.events.subscribe(),
            told: None,
            connection,
        })
    }

    async fn page_session(&self, credentials: &Credentials) -> Result<Session> {
        let session = self.projects.unexpired_token(credentials)?.session;
        self.context.store.read(move |db| session_of(db, &session)).await
    }
}

impl PageWatch {
    /// The state at once the first time, and after that when it differs. `None` if too many pages are connected.
    pub async fn next(&mut self) -> Result<Option<PageMessage>> {
        loop {
            if let Some((project, told)) = &self.told {
                // Linking publishes only the project that a page moves to.
                let is_elsewhere = |event: &Event| matches!(event, Event::Queued(other) | Event::Changed(other) | Event::Listeners(other) if other != project && told.is_linked);
                tokio::select! {
                    biased;
                    task = next_task(&mut self.connection) => return Ok(task.map(PageMessage::Task)),
                    () = next_event(&mut self.events, |event| !is_elsewhere(event)) => {}
                }
                self.events = self.events.resubscribe();
            }
            let (tabs, session) = (self.tabs.clone(), self.session.clone());
            let (project, state) = self.tabs.context.store.read(move |db| state(db, &tabs, &session)).await?;
            if self.told.replace((project, state.clone())).is_none_or(|(_, told)| told != state) {
                return Ok(Some(PageMessage::State(state)));
            }
        }
    }

    /// The page is leaving to load again, so its checks wait for it.
    pub fn end_for_reload(mut self) {
        if let Some(connection) = &mut self.connection {
            connection.is_reloading = true;
        }
    }
}

async fn next_task(connection: &mut Option<PageConnection>) -> Option<Task> {
    match connection {
        Some(connection) => connection.tasks.recv().await,
        None => std::future::pending().await,
    }
}

fn state(db: &Connection, tabs: &Tabs, session: &SessionId) -> Result<(ProjectId, PageState)> {
    let session = session_of(db, session)?;
    let project = projects::get(db, &session.home.project_id)?;
    let (agents, attendance) = (&tabs.agents, tabs.agent_status.attendance_of(db, &project)?);
    let (mut waiting, mut working) = (0, 0);
    for (holder, count) in queue::count_by_holder(db, &project.id, &session.id)? {
        if holder.is_some_and(|holder| agents.is_present(&holder)) {
            working += count;
        } else {
            waiting += count;
        }
    }
    let about = |annotation: &Annotation| -> Result<String> {
        let content = annotations::content(db, annotation)?;
        Ok(format!("{}: {}", glance::component(&content), glance::change(&content).1))
    };
    let questions =
        annotations::awaiting_answer(db, &session.id, QUESTIONS_SHOWN)?.into_iter().map(|annotation| {
            let text =
                replies::of(db, annotation.number)?.pop().map(|question| question.text).unwrap_or_default();
            Ok(Question { about: about(&annotation)?, id: annotation.id, text })
        });
    let closed = annotations::closed_last(db, &session.id, CLOSED_SHOWN)?.into_iter().map(|annotation| {
        let at = annotation.closed_at.unwrap_or(annotation.created_at);
        let is_checking =
            annotation.verdict == Some(Verdict::Unknown) && tabs.verifier.is_checking(&annotation.id);
        Ok(Closed {
            about: about(&annotation)?,
            status: annotation.status,
            verdict: annotation.verdict,
            is_checking,
            at,
        })
    });
    let state = PageState {
        is_linked: project.root.is_some(),
        is_paused: attendance.paused,
        agent: attendance.state,
        prompt: APPLY_PROMPT,
        waiting,
        working,
        stuck: queue::count_stuck(db, &project.id, Some(&session.id))?,
        questions: questions.collect::<Result<_>>()?,
        closed: closed.collect::<Result<_>>()?,
    };
    Ok((project.id, state))
}
