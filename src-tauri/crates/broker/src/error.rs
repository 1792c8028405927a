use std::fs::File;
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message names the cause and what to do next, and never quotes a request's body.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("The body is not valid JSON: {0}. Send one JSON object in UTF-8.")]
    NotJson(String),
    #[error("`{field}` {problem}.")]
    Invalid { field: String, problem: String },
    #[error("{0}")]
    BadPicture(String),
    #[error("The access token {0}. Get a new one from /v1/bootstrap and send it as a Bearer token.")]
    BadToken(&'static str),
    #[error("This X-Idempotency-Key was already used with another body. Use a new key for each annotation.")]
    KeyReused,
    #[error("This project already has {0} open annotations. Resolve or dismiss some, then send it again.")]
    TooManyOpen(u32),
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    WrongProject(String),
    #[error("{0}")]
    Conflict(String),
    #[error("Redline cannot read {}: {problem}.", path.display())]
    Unreadable { path: PathBuf, problem: String },
    #[error(
        "Redline's store failed ({0}), so nothing was changed. Check the disk that holds it, then try again."
    )]
    Store(String),
    #[error("Redline's store failed, because {cause}. Nothing was changed. {fix}, then try again.")]
    StoreFault { cause: &'static str, fix: &'static str },
    #[error("cannot open the store {}: {problem}", path.display())]
    Open { path: PathBuf, problem: String },
}

/// What a client may branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    InvalidJson,
    InvalidField,
    InvalidToken,
    Conflict,
    TooManyOpen,
    NotFound,
    WrongProject,
    FolderUnreadable,
    StoreFailed,
}

impl Error {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::NotJson(_) => ErrorCode::InvalidJson,
            Self::Invalid { .. } | Self::BadPicture(_) => ErrorCode::InvalidField,
            Self::BadToken(_) => ErrorCode::InvalidToken,
            Self::KeyReused | Self::Conflict(_) => ErrorCode::Conflict,
            Self::TooManyOpen(_) => ErrorCode::TooManyOpen,
            Self::NotFound(_) => ErrorCode::NotFound,
            Self::WrongProject(_) => ErrorCode::WrongProject,
            Self::Unreadable { .. } => ErrorCode::FolderUnreadable,
            Self::Store(_) | Self::StoreFault { .. } | Self::Open { .. } => ErrorCode::StoreFailed,
        }
    }

    pub fn invalid(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid { field: field.into(), problem: problem.into() }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        fault_of(&error)
            .map_or_else(|| Self::Store(error.to_string()), |(cause, fix)| Self::StoreFault { cause, fix })
    }
}

/// The cause and the fix, for the failures that the user can mend.
pub(crate) fn fault_of(error: &rusqlite::Error) -> Option<(&'static str, &'static str)> {
    use rusqlite::ErrorCode::*;
    Some(match error.sqlite_error_code()? {
        DiskFull => ("its disk is full", "Free some space"),
        DatabaseBusy | DatabaseLocked => ("another program has locked it", "Close that program"),
        DatabaseCorrupt | NotADatabase => ("it is damaged", "Run `redline doctor` and follow its advice"),
        CannotOpen | SystemIoFailure if is_out_of_file_handles() => {
            ("Redline has too many files open", "Close some pages or agents, or raise its `ulimit -n`")
        }
        ReadOnly | CannotOpen | PermissionDenied | SystemIoFailure => {
            ("its disk is read-only, full or failing", "Check that Redline's data folder can be written")
        }
        _ => return None,
    })
}

/// SQLite does not say why it could not open a file. It needs three, and has closed those that it got.
fn is_out_of_file_handles() -> bool {
    (0..3).map(|_| File::open("/dev/null")).collect::<io::Result<Vec<_>>>().is_err()
}
