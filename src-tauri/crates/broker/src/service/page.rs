//! The in-page indicator's side. Its token reaches its own session's annotations and no others.

use rusqlite::Connection;
use tokio::sync::broadcast::Receiver;

use super::bootstrap::session_of;
use super::waiting::next_event;
use super::{Action, Broker, Credentials, Event};
use crate::model::{APPLY_PROMPT, Closed, Page, PageState, Question};
use crate::render::glance;
use crate::store::annotations::{self, Annotation};
use crate::store::{projects, replies, sessions, shelves};
use crate::text::clip;
use crate::{Error, ProjectId, Result, SessionId, dialect};

const PATH_CHARS: usize = 500;
const QUESTIONS_SHOWN: u32 = 5;
const CLOSED_SHOWN: u32 = 5;

/// Tells a page each change of its state.
pub struct PageWatch {
    broker: Broker,
    session: SessionId,
    events: Receiver<Event>,
    told: Option<(ProjectId, PageState)>,
}

impl Broker {
    /// Annotations that arrive from now on were made on this page.
    pub async fn report_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.verify(credentials)?.unexpired(self.now())?.session;
        let page = dialect::read_page(body)?;
        // A query or a fragment may hold a secret.
        let page =
            Page { path: clip(page.path.split(['?', '#']).next().unwrap_or_default(), PATH_CHARS), ..page };
        self.0
            .store
            .write(move |change| sessions::set_page(change.db, &session_of(change.db, &session)?.id, &page))
            .await
    }

    pub async fn reply_from_page(&self, credentials: &Credentials, body: &[u8]) -> Result<()> {
        let session = self.verify(credentials)?.unexpired(self.now())?.session;
        let (id, message) = dialect::read_reply_from_page(body)?;
        let own = self.0.store.read(move |db| {
            let session = session_of(db, &session)?.id;
            let own = annotations::find(db, &id)?.filter(|annotation| annotation.session_id == session);
            own.map(|_| id)
                .ok_or_else(|| Error::NotFound("This page sent no annotation with that id.".to_owned()))
        });
        self.apply(&self.user(), vec![own.await?], Action::Reply { message }).await.map(drop)
    }

    pub async fn watch_page(&self, credentials: &Credentials) -> Result<PageWatch> {
        let session = self.verify(credentials)?.unexpired(self.now())?.session;
        let session = self.0.store.read(move |db| session_of(db, &session)).await?.id;
        Ok(PageWatch { broker: self.clone(), session, events: self.subscribe(), told: None })
    }
}

impl PageWatch {
    /// The state at once the first time, and after that when it differs.
    pub async fn next(&mut self) -> Result<PageState> {
        loop {
            if let Some((project, told)) = &self.told {
                // Linking publishes only the project that a page moves to.
                let is_elsewhere = |event: &Event| matches!(event, Event::Queued(other) | Event::Changed(other) | Event::Listeners(other) if other != project && told.is_linked);
                next_event(&mut self.events, |event| !is_elsewhere(event)).await;
                self.events = self.events.resubscribe();
            }
            let (broker, session) = (self.broker.clone(), self.session.clone());
            let (project, state) = self.broker.0.store.read(move |db| state(db, &broker, &session)).await?;
            if self.told.replace((project, state.clone())).is_none_or(|(_, told)| told != state) {
                return Ok(state);
            }
        }
    }
}

fn state(db: &Connection, broker: &Broker, session: &SessionId) -> Result<(ProjectId, PageState)> {
    let session = session_of(db, session)?;
    let project = projects::get(db, &session.home.project_id)?;
    let (agents, attendance) = (&broker.0.agents, broker.attendance_of(db, &project)?);
    let (mut waiting, mut working) = (0, 0);
    for (holder, count) in shelves::open_by_holder(db, &project.id, &session.id)? {
        *if holder.is_some_and(|holder| agents.is_present(&holder)) { &mut working } else { &mut waiting } +=
            count;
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
        Ok(Closed { about: about(&annotation)?, status: annotation.status, verdict: annotation.verdict, at })
    });
    let state = PageState {
        is_linked: project.root.is_some(),
        is_paused: attendance.paused,
        agent: attendance.state,
        prompt: APPLY_PROMPT,
        waiting,
        working,
        questions: questions.collect::<Result<_>>()?,
        closed: closed.collect::<Result<_>>()?,
    };
    Ok((project.id, state))
}
