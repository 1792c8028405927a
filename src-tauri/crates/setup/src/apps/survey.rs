//! What an app's source has that `doctor` looks for.

use std::fs;
use std::path::{Path, PathBuf};

use super::script::is_in_code;
use super::walk::walk;

const GENERATED: &str = "redline.dev.";
const MAX_FILES: usize = 20_000;
const MAX_FILE_BYTES: u64 = 256 * 1024;
const EXTENSIONS: &[&str] =
    &["js", "jsx", "ts", "tsx", "mjs", "cjs", "mts", "html", "astro", "vue", "svelte"];
const BUILD_FOLDERS: &[&str] = &["dist", "build", "out"];
const ADDRESSES: &[&str] = &["__MADE_REFINE_CONFIG__", "MADE_REFINE_MCP_BOOTSTRAP_URL", "/v1/client.js"];

const MARKUP_EXTENSIONS: &[&str] = &["jsx", "tsx", "vue", "svelte"];
const COMMON_TAGS: &[&str] = &["<div", "<h1", "<p>", "<main", "<button", "<section"];

#[derive(Debug, Default)]
pub struct Survey {
    /// A file that gives the overlay an address without `init`, and whether it names Redline's port.
    pub wired_by_hand: Option<(PathBuf, bool)>,
}

impl Survey {
    pub fn of(folder: &Path, port: u16) -> Self {
        let mut survey = Self::default();
        for (path, text) in sources(folder) {
            let has_address = ADDRESSES.iter().any(|sign| is_in_code(&path, &text, sign));
            if has_address && !matches!(survey.wired_by_hand, Some((_, true))) {
                survey.wired_by_hand = Some((path, text.contains(&port.to_string())));
            }
        }
        survey
    }
}

/// Components that a wired dev server must serve with source marks.
pub fn files_with_markup(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let has_markup = |(path, text): &(PathBuf, String)| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        has_extension(path, MARKUP_EXTENSIONS)
            && ![".test.", ".spec.", ".stories."].iter().any(|kind| name.contains(kind))
            && COMMON_TAGS.iter().any(|tag| text.contains(tag))
    };
    sources(folder).filter(has_markup).map(|(path, _)| path)
}

fn sources(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    let is_source = move |path: &PathBuf| {
        (has_extension(path, EXTENSIONS) || path.ends_with("package.json"))
            && !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(GENERATED))
            && !BUILD_FOLDERS.iter().any(|build| path.starts_with(folder.join(build)))
            && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)
    };
    let paths = walk(folder, None).map(|entry| entry.into_path()).filter(is_source).take(MAX_FILES);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap_or_default()))
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|kind| known.iter().any(|known| kind == *known))
}
