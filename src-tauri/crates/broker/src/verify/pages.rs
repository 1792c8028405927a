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
const MAX_UNREAD_TASKS: usize = 256;

pub(super) struct Pages {
    max_pages: usize,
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
    progress: Progress,
    is_measured: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Since(Instant),
    Unable,
    /// A read that began before the verdict was stored still finds the check due, and must not offer it again.
    Done,
}

pub(super) enum Assignment {
    /// The key of the page to send it to.
    New {
        page: u64,
        is_first: bool,
    },
    UnderWay,
    /// It is made, or every page that could make it has tried.
    NoPage,
}

impl Pages {
    pub fn new(max_pages: usize) -> Self {
        Self { max_pages, state: Mutex::default(), changes: watch::Sender::default() }
    }

    pub fn add(&self, id: String, session: &Session) -> (u64, mpsc::Receiver<Task>) {
        let (tasks, receiver) = mpsc::channel(MAX_UNREAD_TASKS);
        let mut state = self.state.lock();
        state.pages.retain(|page| page.session != session.id || !page.tasks.is_closed());
        if state.pages.len() == self.max_pages {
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

    pub fn has(&self, session: &SessionId) -> bool {
        self.state.lock().pages.iter().any(|page| page.session == *session)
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
        let tries: Vec<Progress> = state.pages.iter().filter_map(|page| page.progress(check)).collect();
        if tries.contains(&Progress::Done) {
            return Assignment::NoPage;
        }
        let latest_start = tries.iter().filter_map(|progress| progress.start()).max();
        if latest_start.is_some_and(|start| start.elapsed() < SECOND_PAGE_DELAY) {
            return Assignment::UnderWay;
        }
        let untried =
            state.pages.iter_mut().filter(|page| able.contains(&page.key) && page.progress(check).is_none());
        match untried.max_by_key(|page| page.session == check.session) {
            Some(page) => {
                let asked = Asked {
                    check: check.number,
                    progress: Progress::Since(Instant::now()),
                    is_measured: check.is_measured,
                };
                page.asked.insert(check.annotation.clone(), asked);
                Assignment::New { page: page.key, is_first: tries.is_empty() }
            }
            None if latest_start.is_some() => Assignment::UnderWay,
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
            page.set_progress(check, Progress::Unable);
        }
        self.changes.send_replace(());
    }

    pub fn note_done(&self, check: i64) {
        for page in &mut self.state.lock().pages {
            page.set_progress(check, Progress::Done);
        }
        self.changes.send_replace(());
    }

    pub fn is_checking(&self, id: &AnnotationId) -> bool {
        let state = self.state.lock();
        let mut tries = state.pages.iter().filter_map(|page| page.asked.get(id));
        tries.any(|asked| asked.is_measured && asked.progress.start().is_some())
    }
}

impl Page {
    /// `None` if it was never asked for this check.
    fn progress(&self, check: &DueCheck) -> Option<Progress> {
        let asked = self.asked.get(&check.annotation)?;
        if asked.check == check.number { Some(asked.progress) } else { None }
    }

    fn set_progress(&mut self, check: i64, progress: Progress) {
        if let Some(asked) = self.asked.values_mut().find(|asked| asked.check == check) {
            asked.progress = progress;
        }
    }
}

impl Progress {
    /// `None` once the page has answered.
    fn start(self) -> Option<Instant> {
        match self {
            Self::Since(start) => Some(start),
            Self::Unable | Self::Done => None,
        }
    }
}
