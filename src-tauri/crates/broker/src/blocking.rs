//! Runs work on a thread that may block.

use std::any::Any;

use tokio::task::JoinError;

/// Tokio's task code is compiled anew for each type of work and result. With both boxed there is one copy, not fifty.
type Work = Box<dyn FnOnce() -> Box<dyn Any + Send> + Send>;

pub(crate) async fn run<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, JoinError> {
    let work: Work = Box::new(|| Box::new(work()));
    let result = tokio::task::spawn_blocking(work).await?;
    Ok(*result.downcast().expect("the work returns this type"))
}
