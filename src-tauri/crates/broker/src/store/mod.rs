//! SQLite. One thread writes, in durable batches; readers have their own connections and never wait for it.

pub(crate) mod annotations;
pub(crate) mod attention;
pub(crate) mod calls;
pub(crate) mod checks;
pub(crate) mod claims;
pub(crate) mod deliveries;
pub(crate) mod dispatch;
mod file;
mod file_guard;
pub(crate) mod history;
pub(crate) mod idempotency;
pub(crate) mod lists;
mod opening;
pub(crate) mod origins;
pub(crate) mod pictures;
pub(crate) mod pins;
pub(crate) mod projects;
pub(crate) mod prune;
pub(crate) mod queue;
pub(crate) mod read_only;
pub(crate) mod replies;
pub(crate) mod resolutions;
pub(crate) mod scans;
pub(crate) mod sessions;
pub(crate) mod settings;
pub(crate) mod snapshots;
mod values;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use file_guard::{FileGuard, Inodes};
use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row};
use tokio::sync::{Notify, Semaphore, broadcast};
pub(crate) use writer::Change;
use writer::Writer;

use crate::boxed::Boxed;
use crate::{Clock, Error, Event, Result, blocking};

const READERS: usize = 4;
/// Shorter than the three seconds after which the overlay gives up, so that it hears of a locked store.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
const CACHED_STATEMENTS: usize = 128;

type Query = Box<dyn FnOnce(&Connection) -> Result<Boxed> + Send>;

pub(crate) struct Store {
    guard: FileGuard,
    reader_turns: Arc<Semaphore>,
    connections: Arc<Connections>,
    used: Notify,
}

/// A read that is under way holds these too, because it may outlive the store.
struct Connections {
    /// Each with the files that it reads.
    idle_readers: Mutex<Vec<(Inodes, Connection)>>,
    /// Last, so that its connection closes last and folds the write-ahead log into the store.
    writer: Writer,
}

impl Connections {
    /// The connection is idle again afterwards, unless its transaction failed to end.
    fn read<T>(
        &self,
        files: Inodes,
        db: Connection,
        query: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        db.run("BEGIN", [])?;
        let answer = query(&db);
        if db.run("ROLLBACK", []).is_ok() {
            self.idle_readers.lock().push((files, db));
        }
        answer
    }
}

impl Store {
    /// Opens, migrates, and runs `prepare` before anything else can touch the store.
    pub fn open<T>(
        path: &Path,
        clock: Clock,
        events: broadcast::Sender<Event>,
        prepare: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<(Self, T)> {
        let failed = |problem: String| Error::Open { path: path.into(), problem };
        let db = opening::open(path)?;
        let prepared = prepare(&db)?;
        let guard = FileGuard::new(path);
        let writer =
            Writer::start(db, guard.clone(), clock, events).map_err(|error| failed(error.to_string()))?;
        let store = Self {
            guard,
            reader_turns: Arc::new(Semaphore::new(READERS)),
            connections: Arc::new(Connections { idle_readers: Mutex::default(), writer }),
            used: Notify::new(),
        };
        Ok((store, prepared))
    }

    /// Runs `change` as one transaction. Returns once it is on disk and its event is published.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Change<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.used.notify_one();
        let apply = Box::new(|transaction: &mut Change<'_>| change(transaction).map(Boxed::new));
        self.connections.writer.submit(apply).await.map(Boxed::take)
    }

    /// Runs `query` on one consistent snapshot.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.read_boxed(Box::new(|db| query(db).map(Boxed::new))).await.map(Boxed::take)
    }

    async fn read_boxed(&self, query: Query) -> Result<Boxed> {
        let turn = Arc::clone(&self.reader_turns).acquire_owned().await;
        let idle = self.idle_reader();
        // A new connection opens by name, so the writer must first put back what has been deleted.
        if idle.is_none() && !self.guard.is_intact() {
            self.write(|_| Ok(())).await?;
        }
        let (guard, connections) = (self.guard.clone(), Arc::clone(&self.connections));
        let finished = blocking::run(move || {
            let _turn = turn;
            let read_only = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            let (files, db) = match idle {
                Some(idle) => idle,
                None => (guard.held(), connect(&guard.path, read_only)?),
            };
            connections.read(files, db, query)
        });
        finished.await.map_err(|error| Error::Store(error.to_string()))?
    }

    /// Like [`Self::read`], on this thread, for a query that is short however large the store is.
    ///
    /// `None` if no connection is open and idle.
    pub fn try_read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<Option<T>> {
        let Ok(_turn) = self.reader_turns.try_acquire() else { return Ok(None) };
        let Some((files, db)) = self.idle_reader() else { return Ok(None) };
        self.connections.read(files, db, query).map(Some)
    }

    /// Ends once the store has been used, and then left alone for between one and two times `quiet`.
    pub async fn quiet_after_use(&self, quiet: Duration) {
        self.used.notified().await;
        loop {
            tokio::time::sleep(quiet).await;
            if tokio::time::timeout(Duration::ZERO, self.used.notified()).await.is_err() {
                return;
            }
        }
    }

    /// Frees the cached pages. One reader stays open with its statements, so that the next answer is quick.
    pub async fn release_memory(&self) -> Result<()> {
        {
            let mut readers = self.connections.idle_readers.lock();
            // The last is the one in most use.
            readers.reverse();
            readers.truncate(1);
            readers.iter().try_for_each(|(_, db)| db.release_memory())?;
        }
        // Not `write`, which would count as a use.
        let release = Box::new(|change: &mut Change<'_>| Ok(Boxed::new(change.db.release_memory()?)));
        self.connections.writer.submit(release).await.map(drop)
    }

    fn idle_reader(&self) -> Option<(Inodes, Connection)> {
        self.used.notify_one();
        self.connections.idle_readers.lock().pop().filter(|(files, _)| *files == self.guard.held())
    }
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, flags)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    // Otherwise a statement with a bound key is planned anew each time that it runs.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(db)
}

/// Shorthands that keep each statement prepared.
trait Sql {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize>;

    fn first<T>(&self, sql: &str, params: impl Params, read: Read<T>) -> Result<Option<T>>;

    fn all<T>(&self, sql: &str, params: impl Params, read: Read<T>) -> Result<Vec<T>>;

    /// For a row that a key or a constraint guarantees.
    fn one<T>(&self, sql: &str, params: impl Params, read: Read<T>) -> Result<T> {
        Ok(self.first(sql, params, read)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }
}

type Read<T> = fn(&Row<'_>) -> rusqlite::Result<T>;

impl Sql for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(params)?)
    }

    fn first<T>(&self, sql: &str, params: impl Params, read: Read<T>) -> Result<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn all<T>(&self, sql: &str, params: impl Params, read: Read<T>) -> Result<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_read_that_outlives_the_store_leaves_no_log_behind() {
        let (folder, runtime) = (tempfile::tempdir().unwrap(), tokio::runtime::Runtime::new().unwrap());
        let (path, events) = (folder.path().join("store.db"), broadcast::channel(1).0);
        let (store, ()) = Store::open(&path, Arc::new(crate::Time::now), events, |_| Ok(())).unwrap();
        let [here, there] = std::array::repeat(Arc::new(Barrier::new(2)));
        let read = store.read(move |db| {
            settings::last_queue_position(db)?;
            Ok([there.wait(), there.wait()])
        });
        runtime.block_on(async {
            tokio::select! { biased; _ = read => {}, () = async {} => {} }
        });
        here.wait();
        drop(store);
        here.wait();
        drop(runtime);
        assert!(!path.with_extension("db-wal").exists());
    }
}
