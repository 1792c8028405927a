//! Gathers the statements of one app's stylesheets.

use std::collections::HashSet;

use super::sheet::{self, Statement};
use crate::files::{
    Files, Language, folder_of, folders_above, has_markup, is_inside, join, resolve_stylesheet, stem,
};
use crate::markup::Scripts;
use crate::target::Target;

const MAX_SHEETS: usize = 64;
const MAX_BYTES: usize = 1024 * 1024;
/// Finding an import's file costs about as much as parsing this many bytes.
const BYTES_PER_IMPORT: usize = 4 * 1024;
const MAX_ENTRIES: usize = 12;
/// The files that import an app's global stylesheets.
const ENTRIES: &[&str] = &["main", "index", "app", "layout", "_app", "root", "__root"];
/// These count only where the app imports them.
const VENDORED: &[&str] = &["public/", "static/", "vendor", "dist/", "build/", ".min.", ".module."];

/// One stylesheet's statements, with those of the sheets that it imports in their places.
pub(super) type Bundle = Vec<Statement>;

/// The dev server's folder. Where that is the root of a monorepo, the package that holds the element.
pub(crate) fn app_of<'a>(files: &Files, target: &'a Target) -> &'a str {
    let is_workspace = || {
        !files.config("", "package.json")["workspaces"].is_null()
            || files.read("pnpm-workspace.yaml").is_some()
    };
    match &target.source {
        Some(source) if target.app_folder.is_empty() && is_workspace() => package_of(files, &source.file),
        _ => &target.app_folder,
    }
}

fn package_of<'a>(files: &Files, name: &'a str) -> &'a str {
    folders_above(name)
        .find(|folder| !files.config(folder, "package.json")["name"].is_null())
        .unwrap_or_default()
}

/// The sheets that the app's entry files import, and then its other ones, which the page may not have.
pub(super) fn bundles(files: &Files, scripts: &Scripts, app: &str) -> [Vec<Bundle>; 2] {
    let listing = files.in_app(app);
    let is_own = |name: &&String| !is_inside(package_of(files, name), app) || package_of(files, name) == app;
    let mut loader = Loader { files, seen: HashSet::new(), bytes: 0 };
    let mut imported = Vec::new();
    for name in listing.iter().filter(|name| is_entry(files, name)).filter(is_own).take(MAX_ENTRIES) {
        let Some(script) = scripts.get(files, name) else { continue };
        for from in script.imports.iter().filter(|from| from.to_ascii_lowercase().contains("css")) {
            imported.extend(resolve_stylesheet(files, name, from).map(|sheet| loader.load(&sheet)));
        }
        imported.push(sheet::parse(name, &script.css));
    }
    let is_global = |name: &&String| {
        let in_app = name[app.len()..].to_ascii_lowercase();
        Language::of(name) == Some(Language::Styles) && !VENDORED.iter().any(|mark| in_app.contains(mark))
    };
    let mut others: Vec<&String> = listing.iter().filter(is_global).filter(is_own).take(MAX_SHEETS).collect();
    // One that imports others goes first, so that those are read as its parts.
    others.sort_by_cached_key(|name| {
        std::cmp::Reverse(files.read(name).map_or(0, |text| text.matches("@import").count()))
    });
    [imported, others.into_iter().map(|name| loader.load(name)).collect()]
}

fn is_entry(files: &Files, name: &str) -> bool {
    let has_styles = |text: &str| text.contains("css") || text.contains("<style");
    has_markup(name)
        && ENTRIES.contains(&stem(name).to_ascii_lowercase().as_str())
        && files.read(name).is_some_and(|text| has_styles(&text.to_ascii_lowercase()))
}

struct Loader<'a> {
    files: &'a Files,
    seen: HashSet<String>,
    bytes: usize,
}

impl Loader<'_> {
    /// A sheet that cannot be read stays an `Import`.
    fn load(&mut self, name: &str) -> Bundle {
        if !self.seen.insert(name.to_owned()) {
            return Vec::new();
        }
        let has_room = self.seen.len() <= MAX_SHEETS && self.bytes <= MAX_BYTES;
        let Some(text) = has_room.then(|| self.files.read(name)).flatten() else {
            return vec![Statement::Import { from: name.to_owned(), options: String::new() }];
        };
        self.bytes += text.len();
        let mut bundle = Vec::new();
        for statement in sheet::parse(name, &text) {
            match &statement {
                Statement::Import { from, .. }
                    if !from.starts_with("tailwindcss") && self.bytes <= MAX_BYTES =>
                {
                    self.bytes += BYTES_PER_IMPORT;
                    match resolve_stylesheet(self.files, name, from) {
                        Some(imported) => bundle.extend(self.load(&imported)),
                        None => bundle.push(statement),
                    }
                }
                Statement::Config(path) => bundle.extend(join(folder_of(name), path).map(Statement::Config)),
                _ => bundle.push(statement),
            }
        }
        bundle
    }
}
