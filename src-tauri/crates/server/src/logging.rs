use std::io;

use redline_ipc::Home;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::StartError;

const DAYS_KEPT: usize = 7;
/// Lines beyond this backlog are dropped, so that a slow disk never delays an answer.
const BACKLOG_LINES: usize = 1024;

/// Logs to one file a day under the home folder, filtered by `REDLINE_LOG`, until the guard is dropped.
pub fn start_logging(home: &Home) -> Result<WorkerGuard, StartError> {
    let filter = std::env::var("REDLINE_LOG").unwrap_or_default();
    let filter = if filter.trim().is_empty() { "info" } else { filter.trim() };
    let level = filter.parse::<Targets>().map_err(|error| StartError::BadLogFilter(error.to_string()))?;
    home.create()?;
    let failed = |reason| StartError::File { path: home.logs(), reason };
    std::fs::create_dir_all(home.logs()).map_err(failed)?;
    let files = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_prefix("redline")
        .filename_suffix("log")
        .max_log_files(DAYS_KEPT)
        .build(home.logs())
        .map_err(|error| failed(io::Error::other(error)))?;
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(BACKLOG_LINES).finish(files);
    // Libraries log whole messages, page text included, so no filter lets them through.
    let own = filter_fn(|event| event.target().starts_with("redline"));
    tracing_subscriber::registry().with(level).with(own).with(fmt::layer().with_writer(writer)).init();
    Ok(guard)
}
