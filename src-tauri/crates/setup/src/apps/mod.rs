//! A project's web apps, and pointing their overlay at Redline.

mod export;
mod package;
mod script;
mod survey;
mod wiring;

use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use package::Package;
pub use survey::Survey;
pub use wiring::Wiring;

use crate::file::FileError;

const OVERLAY: &str = "made-refine";
/// Deep enough for `packages/team/product/web`.
const MAX_APP_DEPTH: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Framework {
    Vite,
    Next,
}

#[derive(Debug)]
pub struct App {
    pub folder: PathBuf,
    pub framework: Framework,
    /// Its own, then those above it up to the project's root.
    packages: Vec<Package>,
}

pub fn address(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}

/// What any other kind of app puts in its page.
pub fn snippet(port: u16) -> String {
    format!(
        r#"<script>window.__MADE_REFINE_CONFIG__ = {{ mcp: {{ bootstrapUrl: "{}" }} }};</script>"#,
        address(port)
    )
}

/// The app that `folder` lies in, or else the apps below it. Both paths are canonical.
pub fn find_apps(folder: &Path, root: &Path) -> Result<Vec<App>, FileError> {
    let nearest = Package::at_and_above(folder, root)?.into_iter().next();
    let enclosing = nearest.as_ref().map(|package| App::at(&package.folder, root)).transpose()?.flatten();
    if enclosing.is_some() && !nearest.is_some_and(|package| package.is_workspace_root()) {
        return Ok(Vec::from_iter(enclosing));
    }
    let folders = walk(folder, Some(MAX_APP_DEPTH)).filter(|entry| entry.path().is_dir());
    // A package that cannot be read may be a fixture, and must not hide the apps beside it.
    let apps = folders.filter_map(|entry| App::at(entry.path(), root).ok().flatten());
    let apps: Vec<App> = apps.filter(App::can_be_served).collect();
    Ok(if apps.is_empty() { Vec::from_iter(enclosing) } else { apps })
}

impl App {
    pub fn at(folder: &Path, root: &Path) -> Result<Option<Self>, FileError> {
        if !folder.join("package.json").exists() {
            return Ok(None);
        }
        let packages = Package::at_and_above(folder, root)?;
        let lists = |name| packages.first().is_some_and(|own| own.lists(name));
        let has = |paths: &[&str]| paths.iter().any(|path| folder.join(path).exists());
        let has_config = |framework: Framework| framework.config_in(folder).is_some();
        let framework = if has_config(Framework::Next)
            || lists("next") && has(&["app", "pages", "src/app", "src/pages"])
        {
            Framework::Next
        } else if has_config(Framework::Vite) || lists("vite") && has(&["index.html"]) {
            Framework::Vite
        } else {
            return Ok(None);
        };
        Ok(Some(Self { folder: folder.into(), framework, packages }))
    }

    /// The command that adds the overlay, unless a `package.json` lists it.
    pub fn overlay_install_command(&self) -> Option<String> {
        let is_listed = self.packages.iter().any(|package| package.lists(OVERLAY));
        (!is_listed).then(|| format!("{} {OVERLAY}", package::manager(&self.packages).add))
    }

    pub fn dev_command(&self) -> String {
        format!("{} run dev", package::manager(&self.packages).name)
    }

    /// The file that is the usual place for `<DirectEdit />`, and the JSX that mounts it in development.
    pub fn mount(&self) -> (Option<String>, &'static str) {
        let (stems, jsx): (&[&str], _) = match self.framework {
            Framework::Vite => {
                (&["src/main", "src/index", "app/root"], "{import.meta.env.DEV && <DirectEdit />}")
            }
            Framework::Next => (
                &["app/layout", "src/app/layout", "pages/_app", "src/pages/_app"],
                r#"{process.env.NODE_ENV === "development" && <DirectEdit />}"#,
            ),
        };
        let mut files =
            stems.iter().flat_map(|stem| ["tsx", "jsx", "js"].map(|kind| format!("{stem}.{kind}")));
        (files.find(|file| self.folder.join(file).is_file()), jsx)
    }

    /// A library is built with Vite too, but has no page.
    fn can_be_served(&self) -> bool {
        self.framework == Framework::Next
            || self.folder.join("index.html").exists()
            || self.packages.first().is_some_and(|own| own.has_dev_script() && !own.is_workspace_root())
    }
}

impl Framework {
    pub fn title(self) -> &'static str {
        match self {
            Self::Vite => "Vite",
            Self::Next => "Next.js",
        }
    }

    fn config_name(self, extension: &str) -> String {
        format!("{}.config.{extension}", if self == Self::Vite { "vite" } else { "next" })
    }

    /// Both frameworks take the first of these that exists.
    fn config_in(self, folder: &Path) -> Option<PathBuf> {
        let names = ["js", "mjs", "ts", "cjs", "mts", "cts"].map(|extension| self.config_name(extension));
        names.into_iter().map(|name| folder.join(name)).find(|config| config.is_file())
    }
}

/// In order of name, without what is hidden, ignored by git, or installed.
fn walk(folder: &Path, max_depth: Option<usize>) -> impl Iterator<Item = DirEntry> {
    let mut walker = WalkBuilder::new(folder);
    walker.max_depth(max_depth).require_git(false).parents(false).sort_by_file_name(Ord::cmp);
    walker.filter_entry(|entry| entry.file_name() != "node_modules").build().flatten()
}
