//! `package.json`, and the package manager that goes with it.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::file::{self, FileError, Problem};
use crate::syntax::Syntax;

pub(super) struct Manager {
    pub name: &'static str,
    pub add: &'static str,
    signs: &'static [&'static str],
}

/// The last is the default.
const MANAGERS: [Manager; 4] = [
    Manager { name: "pnpm", add: "pnpm add -D", signs: &["pnpm-lock.yaml", "pnpm-workspace.yaml"] },
    Manager { name: "bun", add: "bun add -d", signs: &["bun.lock", "bun.lockb"] },
    Manager { name: "yarn", add: "yarn add -D", signs: &["yarn.lock"] },
    Manager { name: "npm", add: "npm install -D", signs: &["package-lock.json"] },
];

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
        ["dependencies", "devDependencies", "optionalDependencies"]
            .iter()
            .any(|kind| self.manifest[kind].get(name).is_some())
    }

    pub fn has_dev_script(&self) -> bool {
        self.manifest["scripts"].get("dev").is_some()
    }

    pub fn is_workspace_root(&self) -> bool {
        self.manifest.get("workspaces").is_some() || self.folder.join("pnpm-workspace.yaml").exists()
    }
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
