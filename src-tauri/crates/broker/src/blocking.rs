//! Runs work on a thread that may block.

use tokio::task::JoinError;

use crate::boxed::Boxed;

pub(crate) async fn run<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, JoinError> {
    let work: Box<dyn FnOnce() -> Boxed + Send> = Box::new(|| Boxed::new(work()));
    tokio::task::spawn_blocking(work).await.map(Boxed::take)
}
