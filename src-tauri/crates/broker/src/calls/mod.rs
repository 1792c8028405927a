//! Counts tool calls: the last hour in memory, 30 days in SQLite, and a line for each in the audit log.
//!
//! It shares no thread, lock or file with the annotations, and recording never waits or fails.

mod audit;
mod tally;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use audit::read_audit;
use parking_lot::Mutex;
use tally::Tally;
use tokio::sync::{mpsc, oneshot, watch};

use crate::model::{Activity, CallOutcome, Period, ToolCall};
use crate::store::calls::{History, MAX_CALLS};
use crate::{Clock, Error, Result, Time, text};

const MAX_LIVE: usize = 10_000;
/// Calls beyond this backlog are counted live, but not written.
const MAX_BACKLOG: usize = 50_000;
/// After a write, so that a run of calls is written in batches and does not wake the thread for each.
const WRITE_PAUSE: Duration = Duration::from_millis(20);
const NAME_CHARS: usize = 128;

pub struct Calls {
    clock: Clock,
    live: Mutex<VecDeque<ToolCall>>,
    recorded: watch::Sender<()>,
    /// Before the thread, which ends when this is dropped.
    jobs: mpsc::Sender<Job>,
    _thread: Joined,
}

enum Job {
    Write(ToolCall),
    /// Runs once every earlier call is written.
    Then(Box<dyn FnOnce(&mut History) + Send>),
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl Calls {
    pub(crate) fn open(history: PathBuf, audit: PathBuf, clock: Clock) -> Self {
        let (mut history, mut live) = (History::at(history), VecDeque::new());
        if let Err(error) =
            history.scan(MAX_LIVE as u32, Period::Hour.start(clock()), |call| keep_live(&mut live, call))
        {
            tracing::warn!(%error, "earlier calls are not counted");
        }
        let (jobs, queue) = mpsc::channel(MAX_BACKLOG);
        let thread = thread::spawn(move || work(queue, history, &audit));
        Self {
            clock,
            live: live.into(),
            recorded: watch::Sender::new(()),
            jobs,
            _thread: Joined(Some(thread)),
        }
    }

    /// For a call that has just ended. The names are other programs' text.
    pub fn record(&self, server: &str, client: &str, tool: &str, duration: Duration, outcome: CallOutcome) {
        let [server, client, tool] = [server, client, tool].map(|name| match name.trim() {
            "" => "unknown".to_owned(),
            name => text::inline(name, NAME_CHARS),
        });
        let duration_ms = duration.as_micros() as f64 / 1000.0;
        // Under the lock, so that every list of calls is in the order of their times.
        let mut live = self.live.lock();
        let call = ToolCall { time: (self.clock)(), server, client, tool, duration_ms, outcome };
        let _ = self.jobs.try_send(Job::Write(call.clone()));
        keep_live(&mut live, call);
        self.recorded.send_replace(());
    }

    /// Changes with each call. Calls are no [`Event`](crate::Event), which would wake every watch.
    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.recorded.subscribe()
    }

    pub async fn activity(&self, period: Period) -> Result<Activity> {
        let now = (self.clock)();
        let mut tally = Tally::new(period, now);
        if period == Period::Hour {
            let live = self.live.lock();
            if live.len() < MAX_LIVE {
                live.iter().cloned().for_each(|call| tally.add(call));
                return Ok(tally.finish());
            }
        }
        let read = move |history: &mut History| {
            history.scan(MAX_CALLS, period.start(now), |call| tally.add(call)).map(|()| tally.finish())
        };
        self.after_writing(read).await?
    }

    /// Returns once every call so far is in the history and the audit log.
    pub async fn flush(&self) -> Result<()> {
        self.after_writing(|_| ()).await
    }

    async fn after_writing<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut History) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let _ = self.jobs.send(Job::Then(Box::new(|history| drop(reply.send(work(history)))))).await;
        answer.await.map_err(|_| Error::Store("the history of calls is closed".to_owned()))
    }
}

fn keep_live(live: &mut VecDeque<ToolCall>, call: ToolCall) {
    let stale = live.partition_point(|earlier| earlier.time < Period::Hour.start(call.time));
    live.drain(..stale.max(usize::from(live.len() == MAX_LIVE)));
    live.push_back(call);
}

fn work(mut queue: mpsc::Receiver<Job>, mut history: History, audit: &Path) {
    let mut batch = Vec::new();
    let mut last_failure = None;
    while queue.blocking_recv_many(&mut batch, MAX_BACKLOG) > 0 {
        let (mut calls, mut afterwards) = (Vec::new(), Vec::new());
        for job in std::mem::take(&mut batch) {
            match job {
                Job::Write(call) => calls.push(call),
                Job::Then(work) => afterwards.push(work),
            }
        }
        if let Some(now) = calls.last().map(|call| call.time) {
            let failure = write(&calls, now, &mut history, audit).err();
            // A full disk would otherwise cost a line of the log for each call.
            if let Some(error) = failure.as_ref().filter(|_| failure != last_failure) {
                tracing::warn!(%error, "calls are not written");
            }
            last_failure = failure;
        }
        if afterwards.is_empty() {
            thread::sleep(WRITE_PAUSE);
        }
        afterwards.into_iter().for_each(|work| work(&mut history));
    }
}

/// Each of the two is written even if the other fails.
fn write(calls: &[ToolCall], now: Time, history: &mut History, audit: &Path) -> Result<(), String> {
    let logged = audit::append(audit, calls).map_err(|error| format!("{}: {error}", audit.display()));
    history.append(calls, Period::Month.start(now)).map_err(|error| error.to_string()).and(logged)
}
