//! What Redline leaves in the home folder for an entrypoint that finds it away.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Home, save};

/// An installed entrypoint may be older than the writer, so fields may be added but never changed.
#[derive(Debug, Serialize, Deserialize)]
pub struct OfflineManifest {
    /// The folder that holds Redline's programs.
    pub programs: PathBuf,
    /// The revisions of MCP that open with `initialize`.
    pub versions: Vec<String>,
    /// By method, the results that are the same for every agent.
    pub results: BTreeMap<String, Box<RawValue>>,
}

impl OfflineManifest {
    pub fn read(home: &Home) -> io::Result<Self> {
        Ok(serde_json::from_str(&fs::read_to_string(home.offline_manifest())?)?)
    }

    pub fn write(&self, home: &Home) -> io::Result<()> {
        let content = serde_json::to_vec(self)?;
        if fs::read(home.offline_manifest()).is_ok_and(|written| written == content) {
            return Ok(());
        }
        save(&home.offline_manifest(), &content, 0o600)
    }
}

/// The folder that `program` came in. It may have been started through a link.
pub fn folder_of(program: &Path) -> PathBuf {
    program.canonicalize().unwrap_or_else(|_| program.into()).with_file_name("")
}
