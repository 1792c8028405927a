//! The pages that are connected, and which checks each has been asked for.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

use crate::model::Task;
use crate::store::checks::DueCheck;
use crate::store::sessions::Session;
use crate::{AnnotationId, SessionId};

/// A save may reload the page. It counts as connected for this long, so that its checks wait for it.
pub(super) const RELOAD_TIMEOUT: Duration = Duration::from_secs(8);
/// A page that has not answered by then may be frozen, so another is asked as well.
pub(super) const SECOND_PAGE_DELAY: Duration = Duration::from_secs(5);
/// One more disconnects the page that has been idle longest.
const MAX_PAGES: usize = 256;
const MAX_UNREAD_TASKS: usize = 256;

#[derive(Default)]
pub(super) struct Pages {
    state: Mutex<State>,
    changes: watch::Sender<()>,
}

#[derive(Default)]
struct State {
    /// The one that the user touched last is last.
    pages: Vec<Page>,
    last_key: u64,
}

struct Page {
    key: u64,
    /// The page's own name for this load of it.
    id: String,
    session: SessionId,
    origin: String,
    tasks: mpsc::Sender<Task>,
    asked: HashMap<AnnotationId, Asked>,
}

struct Asked {
    check: i64,
    /// `None` once the page has said that it cannot.
    since: Option<Instant>,
}

pub(super) enum Assignment {
    /// The key of the page to send it to.
    New {
        page: u64,
        is_first: bool,
    },
    UnderWay,
    /// Every page that could make it has tried, if there is any.
    NoPage,
}

impl Pages {
    pub fn add(&self, id: String, session: &Session) -> (u64, mpsc::Receiver<Task>) {
        let (tasks, receiver) = mpsc::channel(MAX_UNREAD_TASKS);
        let mut state = self.state.lock();
        state.pages.retain(|page| page.session != session.id || !page.tasks.is_closed());
        if state.pages.len() == MAX_PAGES {
            state.pages.remove(0);
        }
        state.last_key += 1;
        let (key, origin) = (state.last_key, session.browser.origin.clone());
        state.pages.push(Page { key, id, session: session.id.clone(), origin, tasks, asked: HashMap::new() });
        self.changes.send_replace(());
        (key, receiver)
    }

    pub fn remove(&self, key: u64) {
        self.state.lock().pages.retain(|page| page.key != key);
        self.changes.send_replace(());
    }

    pub fn note_activity(&self, id: &str) {
        let mut state = self.state.lock();
        if let Some(place) = state.pages.iter().position(|page| page.id == id) {
            state.pages[place..].rotate_left(1);
        }
    }

    /// Fires when a page comes, goes or answers.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    /// Each page's key and session.
    pub fn sessions(&self) -> Vec<(u64, SessionId)> {
        self.state.lock().pages.iter().map(|page| (page.key, page.session.clone())).collect()
    }

    /// The page that has most likely just sent an edit.
    pub fn sender(&self, session: &SessionId, origin: &str) -> Option<u64> {
        let state = self.state.lock();
        let open = state.pages.iter().filter(|page| page.origin == origin && !page.tasks.is_closed());
        open.max_by_key(|page| page.session == *session).map(|page| page.key)
    }

    /// Chooses among `able` a page that has not tried `check`. The edit's own tab goes first, as only it has the user's state.
    pub fn assign(&self, check: &DueCheck, able: &[u64]) -> Assignment {
        let mut state = self.state.lock();
        let tries: Vec<Option<Instant>> = state.pages.iter().filter_map(|page| page.try_at(check)).collect();
        if tries.iter().flatten().any(|since| since.elapsed() < SECOND_PAGE_DELAY) {
            return Assignment::UnderWay;
        }
        let untried =
            state.pages.iter_mut().filter(|page| able.contains(&page.key) && page.try_at(check).is_none());
        match untried.max_by_key(|page| page.session == check.session) {
            Some(page) => {
                let asked = Asked { check: check.number, since: Some(Instant::now()) };
                page.asked.insert(check.annotation.clone(), asked);
                Assignment::New { page: page.key, is_first: tries.is_empty() }
            }
            None if tries.iter().any(Option::is_some) => Assignment::UnderWay,
            None => Assignment::NoPage,
        }
    }

    /// Returns false if the page has gone, or reads nothing.
    pub fn send(&self, key: u64, task: Task) -> bool {
        let state = self.state.lock();
        state.pages.iter().find(|page| page.key == key).is_some_and(|page| page.tasks.try_send(task).is_ok())
    }

    pub fn note_unable(&self, page_id: &str, check: i64) {
        for page in self.state.lock().pages.iter_mut().filter(|page| page.id == page_id) {
            page.asked.values_mut().filter(|asked| asked.check == check).for_each(|asked| asked.since = None);
        }
        self.changes.send_replace(());
    }

    pub fn forget(&self, check: i64) {
        for page in &mut self.state.lock().pages {
            page.asked.retain(|_, asked| asked.check != check);
        }
        self.changes.send_replace(());
    }

    pub fn is_checking(&self, id: &AnnotationId) -> bool {
        self.state
            .lock()
            .pages
            .iter()
            .any(|page| page.asked.get(id).is_some_and(|asked| asked.since.is_some()))
    }
}

impl Page {
    /// `None` if it was never asked for this check.
    fn try_at(&self, check: &DueCheck) -> Option<Option<Instant>> {
        let asked = self.asked.get(&check.annotation)?;
        if asked.check == check.number { Some(asked.since) } else { None }
    }
}
