//! Finds out whether a resolved edit was made. The running page measures, and this module gives the verdict.
//!
//! A check is stored as due until a page has made it. Only which page was asked is held in memory.

mod captures;
mod checks;
mod edit;
mod files;
mod pages;
mod pins;
mod verdict;

use std::sync::Arc;

pub(crate) use checks::begin;
pub(crate) use files::{Roots, Workplace};
use pages::Pages;
use parking_lot::Mutex;
use tokio::sync::{broadcast, mpsc};
use tokio::time::sleep;

use crate::context::{Context, Setting};
use crate::machine::disk::Disk;
use crate::model::Task;
use crate::store::Store;
use crate::store::sessions::Session;
use crate::{AnnotationId, Event, ProjectId, SessionId};

/// Clones share one state.
#[derive(Clone)]
pub(crate) struct Verifier {
    store: Arc<Store>,
    disk: Arc<Disk>,
    events: broadcast::Sender<Event>,
    pages: Arc<Pages>,
    awaited_pins: Arc<Mutex<pins::Awaited>>,
    takes_pictures: Setting,
}

/// A page that takes tasks. Dropping it gives its checks to other pages.
pub(crate) struct PageConnection {
    pub tasks: mpsc::Receiver<Task>,
    /// The page said that its tab is loading another page of the app.
    pub is_reloading: bool,
    verifier: Verifier,
    key: u64,
    session: SessionId,
    project: ProjectId,
}

impl Verifier {
    pub fn new(context: &Context, takes_pictures: Setting, max_pages: usize) -> Self {
        let Context { store, disk, events, .. } = context.clone();
        let pages = Arc::new(Pages::new(max_pages));
        Self { store, disk, events, pages, awaited_pins: Arc::default(), takes_pictures }
    }

    /// The page is asked at once for the pins and checks that are due.
    pub fn connect(&self, session: &Session, page_id: String) -> PageConnection {
        let (key, tasks) = self.pages.add(page_id, session);
        // What needs the user in this session leaves the app's other tabs.
        let _ = self.events.send(Event::Tabs(session.home.project_id.clone()));
        let (verifier, own) = (self.clone(), session.id.clone());
        tokio::spawn(async move {
            if let Err(error) = verifier.ask_for_missing_pins(own.clone()).await {
                tracing::warn!(%error, "a page was not asked for pins");
            }
            verifier.offer_all_due(own).await;
        });
        PageConnection {
            tasks,
            is_reloading: false,
            verifier: self.clone(),
            key,
            session: session.id.clone(),
            project: session.home.project_id.clone(),
        }
    }

    /// Of several tabs, the one that the user touched last is asked first.
    pub fn note_activity(&self, page_id: &str) {
        self.pages.note_activity(page_id);
    }

    pub fn is_checking(&self, id: &AnnotationId) -> bool {
        self.pages.is_checking(id)
    }

    pub fn has_page(&self, session: &SessionId) -> bool {
        self.pages.has(session)
    }
}

impl Drop for PageConnection {
    fn drop(&mut self) {
        let (verifier, key, session) = (self.verifier.clone(), self.key, self.session.clone());
        let (is_reloading, project) = (self.is_reloading, self.project.clone());
        if !is_reloading {
            verifier.pages.remove(key);
        }
        // There is no runtime any more when Redline is stopping.
        let Ok(runtime) = tokio::runtime::Handle::try_current() else { return };
        runtime.spawn(async move {
            if is_reloading {
                sleep(pages::RELOAD_TIMEOUT).await;
                verifier.pages.remove(key);
            }
            let _ = verifier.events.send(Event::Tabs(project));
            verifier.offer_all_due(session).await;
        });
    }
}
