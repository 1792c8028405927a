//! The one thread that writes. It commits whatever has queued as one batch, so a burst costs one flush.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use rusqlite::Connection;
use tokio::sync::{broadcast, oneshot};

use super::Sql;
use super::file_guard::FileGuard;
use crate::boxed::Boxed;
use crate::{Clock, Error, Event, Result, Time};

/// Bounds how long the first change of a batch waits for the last.
const MAX_BATCH: usize = 128;

/// One operation's transaction.
pub(crate) struct Change<'a> {
    pub db: &'a Connection,
    pub now: Time,
    events: Vec<Event>,
}

impl Change<'_> {
    /// Publishes `event` once, after the commit.
    pub fn publish(&mut self, event: Event) {
        if !self.events.contains(&event) {
            self.events.push(event);
        }
    }
}

type Apply = Box<dyn FnOnce(&mut Change<'_>) -> Result<Boxed> + Send>;

struct Job {
    apply: Apply,
    reply: oneshot::Sender<Result<Boxed>>,
}

pub(super) struct Writer {
    /// `None` stops the thread.
    jobs: mpsc::Sender<Option<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(
        mut db: Connection,
        guard: FileGuard,
        clock: Clock,
        events: broadcast::Sender<Event>,
    ) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Option<Job>>();
        let thread = thread::Builder::new().name("store-writer".to_owned()).spawn(move || {
            while let Ok(first) = queue.recv() {
                let batch: Vec<Option<Job>> =
                    [first].into_iter().chain(queue.try_iter()).take(MAX_BATCH).collect();
                let stopping = batch.iter().any(Option::is_none);
                if batch.iter().any(Option::is_some) {
                    commit(&mut db, &guard, batch.into_iter().flatten(), &clock, &events);
                }
                if stopping {
                    return;
                }
            }
        })?;
        Ok(Self { jobs, thread: Some(thread) })
    }

    pub async fn submit(&self, apply: Apply) -> Result<Boxed> {
        let (reply, answer) = oneshot::channel();
        let _ = self.jobs.send(Some(Job { apply, reply }));
        answer.await.unwrap_or_else(|_| Err(Error::Store("it is closed".to_owned())))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.jobs.send(None);
        // A job may hold the last handle to the store, and a thread cannot wait for itself.
        if let Some(writer) =
            self.thread.take().filter(|writer| writer.thread().id() != thread::current().id())
        {
            let _ = writer.join();
        }
    }
}

fn commit(
    db: &mut Connection,
    guard: &FileGuard,
    batch: impl Iterator<Item = Job>,
    clock: &Clock,
    events: &broadcast::Sender<Event>,
) {
    let mut transaction = guard.restore_if_deleted(db);
    let run = |sql: &str| db.run(sql, []).map(drop);
    transaction = transaction.and_then(|()| run("BEGIN IMMEDIATE"));
    let (mut answers, mut earned_events) = (Vec::new(), Vec::new());
    for Job { apply, reply } in batch {
        // A savepoint for each, so that one refused change does not undo its neighbours.
        transaction = transaction.and_then(|()| run("SAVEPOINT change"));
        let mut change = Change { db, now: clock(), events: Vec::new() };
        let outcome = transaction.clone().and_then(|()| {
            catch_unwind(AssertUnwindSafe(|| apply(&mut change)))
                .unwrap_or_else(|_| Err(Error::Store("a bug in Redline".to_owned())))
        });
        match &outcome {
            Ok(_) => earned_events.extend(change.events),
            // On a full disk SQLite has rolled everything back itself, and the whole batch fails.
            Err(failure) => {
                transaction =
                    transaction.and_then(|()| run("ROLLBACK TO change").map_err(|_| failure.clone()))
            }
        }
        transaction = transaction.and_then(|()| run("RELEASE change"));
        answers.push((reply, outcome));
    }
    let committed = transaction.and_then(|()| run("COMMIT")).inspect_err(|_| drop(run("ROLLBACK")));
    let committed = committed.and_then(|()| guard.restore_if_deleted(db));
    match &committed {
        Ok(()) => earned_events.into_iter().for_each(|event| drop(events.send(event))),
        Err(error) => tracing::error!(%error, "a batch was not stored"),
    }
    for (reply, outcome) in answers {
        let _ = reply.send(outcome.and_then(|value| committed.clone().map(|()| value)));
    }
}
