//! Finds a project's apps, and the config that each one's dev server really loads.

use std::fs;
use std::path::{Path, PathBuf};

use super::Framework;
use super::dev_script::{self, DevScript};
use super::package::{self, Package};
use super::script::is_in_code;
use super::walk::walk;
use crate::file::FileError;

/// Deep enough for `packages/team/product/web`.
const MAX_APP_DEPTH: usize = 5;
const OLDEST_REACT: u32 = 18;
/// What a config says when it has a page to serve, and no `index.html` beside it.
const SERVING_SIGNS: &[&str] =
    &["root:", "server:", "sveltekit", "reactRouter", "remix", "laravel", "Start("];

#[derive(Debug)]
pub struct App {
    pub folder: PathBuf,
    pub framework: Framework,
    /// Why wiring its config would not give it the overlay.
    pub obstacle: Option<String>,
    /// It may not exist yet.
    pub(super) config: PathBuf,
    pub(super) script: Option<DevScript>,
    /// Its own if it has one, then those above it up to the project's root.
    pub(super) packages: Vec<Package>,
}

/// The app that `folder` lies in, or else the apps below it. Both paths are canonical.
pub fn find_apps(folder: &Path, root: &Path) -> Result<Vec<App>, FileError> {
    let nearest = Package::at_and_above(folder, root)?.into_iter().next();
    let mut enclosing = None;
    if let Some(package) = &nearest {
        // An Nx app has no package of its own.
        let mut upwards = folder.ancestors().take_while(|above| *above != package.folder);
        let home = upwards.find(|above| above.join("project.json").exists()).unwrap_or(&package.folder);
        enclosing = App::at(home, root)?;
    }
    let is_workspace = |app: &App| app.own_package().is_some_and(Package::is_workspace_root);
    if enclosing.as_ref().is_some_and(|app| app.obstacle.is_none() && !is_workspace(app)) {
        return Ok(Vec::from_iter(enclosing));
    }
    let folders = walk(folder, Some(MAX_APP_DEPTH)).filter(|entry| entry.path().is_dir());
    // A package that cannot be read may be a fixture, and must not hide the apps beside it.
    let apps = folders.filter_map(|entry| App::at(entry.path(), root).ok().flatten());
    let apps: Vec<App> = apps.filter(App::can_be_served).collect();
    Ok(if apps.is_empty() { Vec::from_iter(enclosing) } else { apps })
}

/// For a folder with no app that `init` knows.
pub fn why_unwired(folder: &Path, root: &Path) -> String {
    let packages = Package::at_and_above(folder, root).unwrap_or_default();
    let served = packages.first().and_then(served_by_other);
    served.unwrap_or_else(|| "found no Vite, Next.js, Nuxt or Astro app there".to_owned())
}

fn served_by_other(package: &Package) -> Option<String> {
    let program = dev_script::other_server(package)?;
    Some(format!("its dev server is `{program}`, and not Vite, Next.js, Nuxt or Astro"))
}

impl App {
    pub fn at(folder: &Path, root: &Path) -> Result<Option<Self>, FileError> {
        let configured = Framework::ALL.into_iter().find(|framework| framework.config_in(folder).is_some());
        if configured.is_none() && !folder.join("package.json").exists() {
            return Ok(None);
        }
        let packages = Package::at_and_above(folder, root)?;
        let Some(nearest) = packages.first() else { return Ok(None) };
        let script = if nearest.folder == folder { dev_script::find(nearest) } else { None };
        let has_pages = |framework: &Framework| {
            nearest.lists(framework.package())
                && framework.pages().iter().any(|page| folder.join(page).exists())
        };
        let framework = match (&script, configured) {
            (Some(script), _) => Some(script.framework),
            (None, None | Some(Framework::Vite)) => Framework::ALL.into_iter().find(has_pages).or(configured),
            (None, _) => configured,
        };
        let Some(framework) = framework else { return Ok(None) };
        let home = script.as_ref().map_or(folder, |script| &script.folder);
        let named = script.as_ref().and_then(|script| script.config.clone());
        let config = named.or_else(|| framework.config_in(home));
        let config = config.unwrap_or_else(|| framework.config_as(home, "mjs"));
        let config = config.canonicalize().ok().filter(|_| !config.is_symlink()).unwrap_or(config);
        let mut app = Self { folder: folder.into(), framework, obstacle: None, config, script, packages };
        app.obstacle = app.find_obstacle();
        Ok(Some(app))
    }

    pub fn dev_command(&self) -> String {
        let manager = package::manager(&self.packages).name;
        let is_next = self.framework == Framework::Next;
        match (&self.script, self.own_package()) {
            (Some(script), _) => format!("{manager} run {}", script.name),
            (None, Some(own)) if own.has_script("dev") => format!("{manager} run dev"),
            _ if self.folder.join("project.json").exists() => {
                format!("npx nx {}", if is_next { "dev" } else { "serve" })
            }
            _ => format!("npx {} dev", self.framework.package()),
        }
    }

    pub(super) fn own_package(&self) -> Option<&Package> {
        self.packages.first().filter(|package| package.folder == self.folder)
    }

    fn find_obstacle(&self) -> Option<String> {
        if let Some(major) = package::major_version(&self.packages, "react")
            && major < OLDEST_REACT
        {
            return Some(format!("it has React {major}, and the overlay needs {OLDEST_REACT} or later"));
        }
        let text = fs::read_to_string(&self.config).unwrap_or_default();
        let says = |signs: &[&str]| signs.iter().any(|sign| is_in_code(&self.config, &text, sign));
        if self.framework == Framework::Nuxt && text.contains("builder") && says(&["webpack", "rspack"]) {
            return Some("Nuxt builds it with another bundler than Vite".to_owned());
        }
        if self.script.is_some() || self.framework != Framework::Vite {
            return None;
        }
        let has_page = self.folder.join("index.html").exists() || says(SERVING_SIGNS);
        let is_for_tests = !has_page && says(&["vitest", "test:"]);
        let for_tests = is_for_tests.then(|| "its Vite config serves only the test runner".to_owned());
        self.own_package().and_then(served_by_other).or(for_tests)
    }

    /// A library is built with Vite too, but has no page.
    fn can_be_served(&self) -> bool {
        let has_page = self.framework != Framework::Vite || self.folder.join("index.html").exists();
        let is_served = match self.own_package() {
            Some(own) if own.is_workspace_root() => has_page || self.script.is_some(),
            Some(own) => has_page || self.script.is_some() || own.has_script("dev"),
            None => has_page && self.folder.join("project.json").exists(),
        };
        is_served && self.obstacle.is_none()
    }
}
