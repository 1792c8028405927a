//! Runs work on a project's files, which may hang: a macOS privacy prompt, a lost network mount.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use crate::boxed::Boxed;
use crate::{Error, Result, blocking};

/// How long an answer waits for files that give none.
pub(crate) const DISK_TIMEOUT: Duration = Duration::from_millis(900);
/// Brief work that has run this long is held up by its folder, not by a busy machine.
const STUCK_AFTER: Duration = Duration::from_millis(450);
/// A folder that hangs ties up this many threads for each kind of work, and delays no other folder.
const THREADS_PER_FOLDER: usize = 4;

type Work = Box<dyn FnOnce() -> Result<Boxed> + Send>;
type QueueByFolder = Mutex<HashMap<PathBuf, Weak<Queue>>>;

/// The two kinds of work queue apart, or searches of a large project would make it seem to hang.
#[derive(Default)]
pub(crate) struct Disk {
    long_work: QueueByFolder,
    brief_work: QueueByFolder,
}

impl Disk {
    pub async fn run<T: Send + 'static>(
        &self,
        folder: &Path,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_boxed(folder, Box::new(|| work().map(Boxed::new))).await.map(Boxed::take)
    }

    /// Fails if the folder hangs. Waiting behind work that gets its answers is no failure.
    pub async fn run_briefly<T: Send + 'static>(
        &self,
        folder: &Path,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_boxed_briefly(folder, Box::new(|| work().map(Boxed::new))).await.map(Boxed::take)
    }

    async fn run_boxed(&self, folder: &Path, work: Work) -> Result<Boxed> {
        let queue = queue_for(&self.long_work, folder);
        let turn = queue.turn().await;
        queue.run(turn, folder, work).await
    }

    async fn run_boxed_briefly(&self, folder: &Path, work: Work) -> Result<Boxed> {
        let no_answer = || Error::Unreadable {
            path: folder.into(),
            problem:
                "it gave no answer in a second. If macOS is asking for permission, allow it and try again"
                    .to_owned(),
        };
        let queue = queue_for(&self.brief_work, folder);
        let turn = queue.turn_unless_stuck().await.ok_or_else(no_answer)?;
        timeout(DISK_TIMEOUT, queue.run(turn, folder, work)).await.map_err(|_| no_answer())?
    }
}

fn queue_for(queues: &QueueByFolder, folder: &Path) -> Arc<Queue> {
    let mut queues = queues.lock();
    queues.retain(|_, in_use| in_use.strong_count() > 0);
    queues.get(folder).and_then(Weak::upgrade).unwrap_or_else(|| {
        let turns = Arc::new(Semaphore::new(THREADS_PER_FOLDER));
        let fresh = Arc::new(Queue { turns, starts: Mutex::default() });
        queues.insert(folder.into(), Arc::downgrade(&fresh));
        fresh
    })
}

struct Queue {
    turns: Arc<Semaphore>,
    /// When each piece of work began. Its thread holds the time for as long as it runs.
    starts: Mutex<Vec<Weak<Instant>>>,
}

impl Queue {
    async fn turn(&self) -> OwnedSemaphorePermit {
        Arc::clone(&self.turns).acquire_owned().await.expect("the semaphore is never closed")
    }

    async fn turn_unless_stuck(&self) -> Option<OwnedSemaphorePermit> {
        let mut turn = pin!(self.turn());
        loop {
            match timeout(DISK_TIMEOUT, &mut turn).await {
                Ok(turn) => return Some(turn),
                Err(_) if self.is_stuck() => return None,
                Err(_) => {}
            }
        }
    }

    fn is_stuck(&self) -> bool {
        let starts = self.starts.lock();
        let stuck = starts.iter().filter_map(Weak::upgrade).filter(|start| start.elapsed() > STUCK_AFTER);
        stuck.count() >= THREADS_PER_FOLDER
    }

    fn note_start(&self) -> Arc<Instant> {
        let (start, mut starts) = (Arc::new(Instant::now()), self.starts.lock());
        starts.retain(|running| running.strong_count() > 0);
        starts.push(Arc::downgrade(&start));
        start
    }

    async fn run(self: Arc<Self>, turn: OwnedSemaphorePermit, folder: &Path, work: Work) -> Result<Boxed> {
        let start = self.note_start();
        let finished = blocking::run(move || {
            // The thread holds these, because it goes on after its caller has given up.
            let _held = (self, start, turn);
            work()
        });
        finished
            .await
            .map_err(|error| Error::Unreadable { path: folder.into(), problem: error.to_string() })?
    }
}

#[cfg(test)]
mod tests {
    use parking_lot::RwLock;
    use tokio::task::JoinSet;

    use super::*;

    const SHOP: &str = "/shop";

    /// Work that hangs while someone holds the lock for writing.
    fn behind(lock: &Arc<RwLock<()>>) -> impl FnOnce() -> Result<()> + use<> {
        let lock = Arc::clone(lock);
        move || {
            drop(lock.read());
            Ok(())
        }
    }

    fn brief_calls<W>(disk: &Arc<Disk>, count: usize, work: impl Fn() -> W) -> JoinSet<Result<()>>
    where
        W: FnOnce() -> Result<()> + Send + 'static,
    {
        let call = |_| {
            let (disk, work) = (Arc::clone(disk), work());
            async move { disk.run_briefly(SHOP.as_ref(), work).await }
        };
        (0..count).map(call).collect()
    }

    #[tokio::test]
    async fn a_queue_that_outlasts_the_deadline_is_answered_to_its_end() {
        let work = || {
            std::thread::sleep(DISK_TIMEOUT / 30);
            Ok(())
        };
        for answer in brief_calls(&Arc::default(), 45 * THREADS_PER_FOLDER, || work).join_all().await {
            answer.unwrap();
        }
    }

    #[test]
    fn a_folder_that_hangs_fails_each_caller_and_delays_no_other_folder() {
        let (runtime, disk, lock) = (tokio::runtime::Runtime::new().unwrap(), Arc::default(), Arc::default());
        let hanging = RwLock::write(&lock);
        runtime.block_on(async {
            for answer in brief_calls(&disk, 3 * THREADS_PER_FOLDER, || behind(&lock)).join_all().await {
                assert!(answer.unwrap_err().to_string().contains("no answer in a second"));
            }
            // Its threads are all still tied up.
            assert!(disk.run_briefly(SHOP.as_ref(), || Ok(())).await.is_err());
            disk.run_briefly("/blog".as_ref(), || Ok(())).await.unwrap();
        });
        drop(hanging);
        runtime.block_on(disk.run_briefly(SHOP.as_ref(), || Ok(()))).unwrap();
    }

    #[test]
    fn long_work_does_not_hold_up_brief_work() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let (disk, lock) = (Arc::new(Disk::default()), Arc::default());
        let _searching = RwLock::write(&lock);
        runtime.block_on(async {
            for _ in 0..THREADS_PER_FOLDER {
                let (disk, work) = (Arc::clone(&disk), behind(&lock));
                tokio::spawn(async move { disk.run(SHOP.as_ref(), work).await });
            }
            // Tasks run in order, so the long work has its turns first.
            brief_calls(&disk, 1, || || Ok(())).join_all().await.remove(0).unwrap();
        });
    }
}
