//! What an app's source already does about the overlay.

use std::fs;
use std::path::{Path, PathBuf};

use super::script::{outside_comments, with_program};
use super::{OVERLAY, walk, wiring};

const MAX_FILES: usize = 20_000;
const MAX_FILE_BYTES: u64 = 256 * 1024;
const EXTENSIONS: &[&str] = &["js", "jsx", "ts", "tsx", "mjs", "cjs", "mts", "html", "astro"];
const BUILD_FOLDERS: &[&str] = &["dist", "build", "out"];
const MOUNTS: &[&str] = &["<DirectEdit", "(DirectEdit", ".DirectEdit", "DirectEdit as "];
const ADDRESSES: &[&str] = &["__MADE_REFINE_CONFIG__", "MADE_REFINE_MCP_BOOTSTRAP_URL"];

#[derive(Debug, Default)]
pub struct Survey {
    pub is_mounted: bool,
    /// A file that gives the overlay an address without `init`, and whether it names Redline's port.
    pub wired_by_hand: Option<(PathBuf, bool)>,
}

impl Survey {
    pub fn of(folder: &Path, port: u16) -> Self {
        let is_source = |path: &Path| {
            let is_code = path.extension().is_some_and(|kind| EXTENSIONS.iter().any(|known| kind == *known));
            (is_code || path.ends_with("package.json"))
                && !wiring::is_generated(path)
                && !BUILD_FOLDERS.iter().any(|build| path.starts_with(folder.join(build)))
                && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)
        };
        let mut survey = Self::default();
        for entry in walk(folder, None).filter(|entry| is_source(entry.path())).take(MAX_FILES) {
            let text = fs::read_to_string(entry.path()).unwrap_or_default();
            let in_code = |signs: &[&str]| signs.iter().any(|sign| is_in_code(entry.path(), &text, sign));
            survey.is_mounted = survey.is_mounted || text.contains(OVERLAY) && in_code(MOUNTS);
            if !matches!(survey.wired_by_hand, Some((_, true))) && in_code(ADDRESSES) {
                survey.wired_by_hand = Some((entry.path().into(), text.contains(&port.to_string())));
            }
        }
        survey
    }
}

/// In a file that is no script, or does not parse, a comment counts too.
fn is_in_code(path: &Path, text: &str, sign: &str) -> bool {
    text.contains(sign)
        && with_program(path, text, |program| Ok(outside_comments(program, sign).next().is_some()))
            .unwrap_or(true)
}
