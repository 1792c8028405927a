//! The in-page script's side. Its token reaches its own session's annotations, and measures those of its own app.

mod state;

use tokio::sync::broadcast::Receiver;

use crate::agents::{AgentStatuses, Agents};
use crate::context::Context;
use crate::events::next_event;
use crate::model::{
    Outcome, PageAction, PageMessage, PageRequest, PageRow, PageState, PictureData, Status, Task,
};
use crate::projects::{Projects, session_of};
use crate::queue::Queue;
use crate::review::Review;
use crate::store::annotations;
use crate::store::sessions;
use crate::verify::{PageConnection, Verifier};
use crate::{Action, Caller, Credentials, Error, Event, ProjectId, Result, SessionId, dialect, image};

#[derive(Clone)]
pub struct Tabs {
    context: Context,
    agents: Agents,
    agent_statuses: AgentStatuses,
    projects: Projects,
    queue: Queue,
    review: Review,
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
        agent_statuses: &AgentStatuses,
        projects: &Projects,
        queue: &Queue,
        review: &Review,
        verifier: &Verifier,
    ) -> Self {
        Self {
            context: context.clone(),
            agents: agents.clone(),
            agent_statuses: agent_statuses.clone(),
            projects: projects.clone(),
            queue: queue.clone(),
            review: review.clone(),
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

    pub async fn check_from_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.projects.page_session(credentials).await?;
        self.verifier.keep_answer(session, dialect::read_answer(body)?).await
    }

    pub async fn capture_from_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.projects.page_session(credentials).await?;
        self.verifier.keep_capture(session, dialect::read_request(body)?).await
    }

    pub async fn rows_for_page(&self, credentials: &Credentials) -> Result<Vec<PageRow>> {
        let (tabs, session) = (self.clone(), self.projects.page_session(credentials).await?);
        self.context.store.read(move |db| tabs.page_rows(db, &session)).await
    }

    /// Stores nothing. The page sends the answer with its reply.
    pub async fn scale_for_page(
        &self,
        credentials: &Credentials,
        name: String,
        file: Vec<u8>,
    ) -> Result<PictureData> {
        self.projects.unexpired_token(credentials)?;
        image::scale_attachment(name, file).await
    }

    pub async fn act_from_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let (tabs, session) = (self.clone(), self.projects.page_session(credentials).await?);
        let PageRequest { id, action } = dialect::read_request(body)?;
        let reached = self.context.store.read(move |db| match annotations::find(db, id.as_str())? {
            Some(annotation) if tabs.reaches(db, &session, &annotation)? => Ok(annotation),
            _ => Err(Error::NotFound("This page sent no annotation with that id.".to_owned())),
        });
        let annotation = reached.await?;
        let (user, id) = (Caller::user(&self.agents), annotation.id.to_string());
        match action {
            PageAction::Reply { message, attachments } => {
                first_error(self.queue.reply_with(&user, id, message, attachments).await?)
            }
            PageAction::Correct { correction } => self.queue.correct(&user, id, correction).await.map(drop),
            PageAction::Withdraw if annotation.status.is_open() => {
                first_error(self.queue.apply(&user, vec![id], Action::Dismiss { reason: None }).await?)
            }
            PageAction::Withdraw if annotation.status == Status::Resolved && annotation.verdict.is_some() => {
                Err(Error::Conflict("An agent has just resolved this. Use Undo to take it back.".to_owned()))
            }
            PageAction::Withdraw | PageAction::MarkSeen => {
                self.queue.set_seen(vec![id], true).await.map(drop)
            }
            PageAction::Forget => {
                self.context
                    .store
                    .write(move |change| annotations::expect_no_resend(change.db, &annotation))
                    .await
            }
        }
    }

    /// A page that gives its id gets tasks too.
    pub async fn watch_page(&self, credentials: &Credentials, page_id: Option<String>) -> Result<PageWatch> {
        let session = self.projects.page_session(credentials).await?;
        let connection = page_id.map(|page_id| self.verifier.connect(&session, page_id));
        Ok(PageWatch {
            tabs: self.clone(),
            session: session.id,
            events: self.context.events.subscribe(),
            told: None,
            connection,
        })
    }
}

impl PageWatch {
    /// The state at once the first time, and after that when it differs. `None` if too many pages are connected.
    pub async fn next(&mut self) -> Result<Option<PageMessage>> {
        loop {
            if let Some((project, told)) = &self.told {
                // Linking publishes only the project that a page moves to.
                let is_elsewhere = |event: &Event| matches!(event, Event::Queued(other) | Event::Changed(other) | Event::Listeners(other) | Event::Tabs(other) if other != project && told.is_linked);
                tokio::select! {
                    biased;
                    task = next_task(&mut self.connection) => return Ok(task.map(PageMessage::Task)),
                    () = next_event(&mut self.events, |event| !is_elsewhere(event)) => {}
                }
                self.events = self.events.resubscribe();
            }
            let (tabs, session) = (self.tabs.clone(), self.session.clone());
            let (project, state) = self.tabs.context.store.read(move |db| tabs.state(db, &session)).await?;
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

fn first_error(outcome: Outcome) -> Result<()> {
    match outcome.results.into_iter().find_map(|result| result.error) {
        Some(error) => Err(Error::Conflict(error)),
        None => Ok(()),
    }
}
