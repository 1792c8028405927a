//! `package.json`, and the package manager that goes with it.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::file::{self, FileError, Problem};
use crate::syntax::Syntax;

pub(super) struct Manager {
    pub name: &'static str,
    /// Its arguments for adding development dependencies.
    pub add: [&'static str; 2],
    /// What it wants to be told at a workspace's root.
    pub at_root: Option<&'static str>,
    signs: &'static [&'static str],
}

/// The last is the default.
const MANAGERS: [Manager; 4] = [
    Manager {
        name: "pnpm",
        add: ["add", "-D"],
        at_root: Some("-w"),
        signs: &["pnpm-lock.yaml", "pnpm-workspace.yaml"],
    },
    Manager { name: "bun", add: ["add", "-d"], at_root: None, signs: &["bun.lock", "bun.lockb"] },
    Manager { name: "yarn", add: ["add", "-D"], at_root: Some("-W"), signs: &["yarn.lock"] },
    Manager { name: "npm", add: ["install", "-D"], at_root: None, signs: &["package-lock.json"] },
];
pub(super) const LOCK_FILES: [&str; 6] =
    ["pnpm-lock.yaml", "pnpm-workspace.yaml", "bun.lock", "bun.lockb", "yarn.lock", "package-lock.json"];

#[derive(Debug)]
pub(super) struct Package {
    pub folder: PathBuf,
    manifest: Value,
}

impl Package {
    /// The nearest first.
    pub fn at_and_above(folder: &Path, root: &Path) -> Result<Vec<Self>, FileError> {
        let mut packages = Vec::new();
        for folder in folder.ancestors().take_while(|folder| folder.starts_with(root)) {
            let path = folder.join("package.json");
            if let Some(text) = file::read(&path)? {
                if text.trim().is_empty() {
                    return Err(Problem::new("it is empty. Restore it, or run `npm init`").within(&path));
                }
                let manifest = Syntax::JSON.parse(&text).map_err(|problem| problem.within(&path))?;
                packages.push(Self { folder: folder.into(), manifest });
            }
        }
        Ok(packages)
    }

    pub fn lists(&self, name: &str) -> bool {
        self.range(name).is_some()
    }

    fn range(&self, name: &str) -> Option<&Value> {
        let kinds = ["dependencies", "devDependencies", "optionalDependencies"];
        kinds.iter().find_map(|kind| self.manifest[kind].get(name))
    }

    pub fn has_script(&self, name: &str) -> bool {
        self.manifest["scripts"].get(name).is_some()
    }

    /// Each with its name.
    pub fn scripts(&self) -> Vec<(&str, &str)> {
        let scripts = self.manifest["scripts"].as_object().into_iter().flatten();
        scripts.filter_map(|(name, script)| Some((name.as_str(), script.as_str()?))).collect()
    }

    pub fn is_workspace_root(&self) -> bool {
        self.manifest.get("workspaces").is_some() || self.folder.join("pnpm-workspace.yaml").exists()
    }
}

/// Yarn may keep packages in archives, which only its own loader lists.
pub(super) fn is_installed(folder: &Path, name: &str) -> bool {
    folder
        .ancestors()
        .any(|above| above.join("node_modules").join(name).exists() || above.join(".pnp.cjs").exists())
}

/// Where the nearest package that lists `name` allows only one, as `^17.0.2` does.
pub(super) fn major_version(packages: &[Package], name: &str) -> Option<u32> {
    let range = packages.iter().find_map(|package| package.range(name))?.as_str()?;
    let major = range.trim_start_matches(['^', '~']).split('.').next()?.parse().ok()?;
    // React's experimental builds are all 0.0.0.
    (major > 0 && !range.contains("||")).then_some(major)
}

/// The nearest that a `packageManager` field names, or a lockfile shows.
pub(super) fn manager(packages: &[Package]) -> &'static Manager {
    let of_package = |package: &Package| {
        let named = package.manifest["packageManager"].as_str().and_then(|field| field.split('@').next());
        let has_sign =
            |manager: &&Manager| manager.signs.iter().any(|sign| package.folder.join(sign).exists());
        MANAGERS.iter().find(|manager| Some(manager.name) == named).or_else(|| MANAGERS.iter().find(has_sign))
    };
    packages.iter().find_map(of_package).unwrap_or(&MANAGERS[MANAGERS.len() - 1])
}
