//! Runs work on a project's files, which may hang: a macOS privacy prompt, a lost network mount.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::boxed::Boxed;
use crate::{Error, Result, blocking};

/// No answer waits longer than this on a project's files.
pub(crate) const DISK_TIMEOUT: Duration = Duration::from_millis(900);
/// A folder that hangs ties up this many threads, and delays no other folder.
const THREADS_PER_FOLDER: usize = 4;

type Work = Box<dyn FnOnce() -> Result<Boxed> + Send>;

#[derive(Default)]
pub(crate) struct Disk {
    turns: Mutex<HashMap<PathBuf, Weak<Semaphore>>>,
}

impl Disk {
    pub async fn run<T: Send + 'static>(
        &self,
        folder: &Path,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_boxed(folder, Box::new(|| work().map(Boxed::new))).await.map(Boxed::take)
    }

    pub async fn run_briefly<T: Send + 'static>(
        &self,
        folder: &Path,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_boxed_briefly(folder, Box::new(|| work().map(Boxed::new))).await.map(Boxed::take)
    }

    async fn run_boxed(&self, folder: &Path, work: Work) -> Result<Boxed> {
        let turn = self.turns_for(folder).acquire_owned().await;
        let finished = blocking::run(move || {
            let _turn = turn;
            work()
        });
        finished
            .await
            .map_err(|error| Error::Unreadable { path: folder.into(), problem: error.to_string() })?
    }

    async fn run_boxed_briefly(&self, folder: &Path, work: Work) -> Result<Boxed> {
        tokio::time::timeout(DISK_TIMEOUT, self.run_boxed(folder, work)).await.map_err(|_| {
            Error::Unreadable {
                path: folder.into(),
                problem:
                    "it gave no answer in a second. If macOS is asking for permission, allow it and try again"
                        .to_owned(),
            }
        })?
    }

    fn turns_for(&self, folder: &Path) -> Arc<Semaphore> {
        let mut turns = self.turns.lock();
        turns.retain(|_, in_use| in_use.strong_count() > 0);
        turns.get(folder).and_then(Weak::upgrade).unwrap_or_else(|| {
            let fresh = Arc::new(Semaphore::new(THREADS_PER_FOLDER));
            turns.insert(folder.into(), Arc::downgrade(&fresh));
            fresh
        })
    }
}
