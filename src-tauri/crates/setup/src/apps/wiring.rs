//! The files that `init` writes: a generated module, and one wrapper in the app's config.

use std::path::{Path, PathBuf};

use super::script::is_same_code;
use super::{App, Framework, export};
use crate::file::{self, FileChange, FileError, Problem, newline, split_bom};

const TYPES: &str = "redline.dev.d.mts";
const SIGNATURE: &str = "// Written by `redline init`";
/// A tool may have put a licence above the signature.
const SIGNATURE_LINES: usize = 40;
const HEADER: &str = ", which also updates it. `redline init --remove` takes it out.
// It mounts the made-refine overlay and points it at Redline, in the dev server alone.
";
/// No app's lint rules fit what a bundler writes.
const NO_LINT: &str = "/* eslint-disable */\n// biome-ignore-all lint: generated\n// biome-ignore-all format: generated\n\
                       // biome-ignore-all assist: generated\n\n";
/// The port follows this.
const PORT_VARIABLE: &str = "env.REDLINE_PORT";

#[derive(Debug, PartialEq)]
pub enum Wiring {
    Absent,
    /// The config names the generated module, which is not there.
    Incomplete,
    OtherPort,
    /// Another version of Redline wrote it, or it has been edited.
    Outdated,
    Current,
}

impl App {
    pub fn wiring(&self, port: u16) -> Result<Wiring, FileError> {
        let text = file::read(&self.config)?.unwrap_or_default();
        if !export::is_wrapped(&self.config, &text).map_err(|problem| problem.within(&self.config))? {
            return Ok(Wiring::Absent);
        }
        Ok(match file::read(&self.module_path())?.as_deref().map(port_in) {
            None => Wiring::Incomplete,
            Some(Some(named)) if named != port => Wiring::OtherPort,
            Some(_) if self.plan_wiring(port)?.is_empty() => Wiring::Current,
            Some(_) => Wiring::Outdated,
        })
    }

    pub fn config_path(&self) -> &Path {
        &self.config
    }

    pub fn module_path(&self) -> PathBuf {
        self.folder.join(self.framework.module())
    }

    /// The module comes before the config that loads it, so a dev server that is running never breaks.
    pub fn plan_wiring(&self, port: u16) -> Result<Vec<FileChange>, FileError> {
        let (path, before) = (self.config.clone(), file::read(&self.config)?);
        if let Some(script) =
            self.script.as_ref().filter(|script| before.is_none() && script.config.is_some())
        {
            let cause = format!(
                "the `{}` script names this config, and it is not there. Correct that first",
                script.name
            );
            return Err(Problem::new(cause).within(&path));
        }
        // Both are built from `page/`.
        let code = match self.framework {
            Framework::Next => include_str!("../../assets/next.cjs"),
            _ => include_str!("../../assets/vite.mjs"),
        };
        let code = code
            .replace("|| 4774;", &format!("|| {port};"))
            .replace("FRAMEWORK = \"Vite\";", &format!("FRAMEWORK = \"{}\";", self.framework.title()));
        let mut changes = vec![generate(self.module_path(), &format!("{NO_LINT}{code}"))?];
        if self.framework != Framework::Next && path.to_string_lossy().ends_with("ts") {
            changes.push(generate(self.folder.join(TYPES), include_str!("../../assets/vite.d.mts"))?);
        }
        let text = before.clone().unwrap_or_else(blank_config);
        let after = export::wrap(&path, &text, self.framework, &self.specifier()?);
        changes.push(FileChange {
            after: Some(after.map_err(|problem| problem.within(&path))?),
            path,
            before,
        });
        changes.retain(|change| !change.is_empty());
        Ok(changes)
    }

    pub fn plan_unwiring(&self) -> Result<Vec<FileChange>, FileError> {
        // The dev script may have named another config since.
        let usual = self.framework.config_in(&self.folder).filter(|usual| *usual != self.config);
        let mut changes = Vec::new();
        for path in [self.config.clone()].into_iter().chain(usual) {
            let before = file::read(&path)?;
            let after = before.as_ref().map(|text| export::unwrap(&path, text, self.framework)).transpose();
            let after =
                after.map_err(|problem| problem.within(&path))?.filter(|text| *text != blank_config());
            changes.push(FileChange { path, before, after });
        }
        for path in [self.module_path(), self.folder.join(TYPES)] {
            let before = file::read(&path)?.filter(|text| is_signed(text));
            changes.push(FileChange { path, before, after: None });
        }
        changes.retain(|change| !change.is_empty());
        Ok(changes)
    }

    /// Makes all of the changes, or none.
    pub fn apply(changes: &[FileChange]) -> Result<(), FileError> {
        for (done, change) in changes.iter().enumerate() {
            if let Err(error) = change.apply(0o666) {
                Self::take_back(&changes[..done])?;
                return Err(error);
            }
        }
        Ok(())
    }

    pub fn take_back(changes: &[FileChange]) -> Result<(), FileError> {
        changes.iter().rev().try_for_each(|FileChange { path, before, after }| {
            FileChange { path: path.clone(), before: after.clone(), after: before.clone() }.apply(0o666)
        })
    }

    /// The generated module's path from the config.
    fn specifier(&self) -> Result<String, FileError> {
        let Ok(below) = self.config.strip_prefix(&self.folder) else {
            let cause =
                "it lies outside the app, and may serve others. Give the app a config that imports it";
            return Err(Problem::new(cause).within(&self.config));
        };
        let upwards = "../".repeat(below.components().count() - 1);
        Ok(format!("{}{}", if upwards.is_empty() { "./" } else { &upwards }, self.framework.module()))
    }
}

fn generate(path: PathBuf, code: &str) -> Result<FileChange, FileError> {
    let before = file::read(&path)?;
    if before.as_ref().is_some_and(|text| !is_signed(text)) {
        return Err(Problem::new("`redline init` did not write it. Move it away first").within(&path));
    }
    // Git may have checked it out with other line endings.
    let new =
        format!("{SIGNATURE}{HEADER}{code}").replace('\n', newline(before.as_deref().unwrap_or_default()));
    let after = before.clone().filter(|old| is_same(&path, old, &new)).unwrap_or(new);
    Ok(FileChange { path, before, after: Some(after) })
}

fn is_same(path: &Path, old: &str, new: &str) -> bool {
    old == new || is_same_code(path, &old.replace('\r', ""), &new.replace('\r', ""))
}

/// An empty file has nothing to lose.
fn is_signed(text: &str) -> bool {
    let code = split_bom(text).1;
    code.trim().is_empty() || code.lines().take(SIGNATURE_LINES).any(|line| line.starts_with(SIGNATURE))
}

/// For an app that has no config. Removal deletes it again unless the user has added to it.
fn blank_config() -> String {
    format!("{SIGNATURE}. It is yours to add to.\nexport default {{}};\n")
}

fn port_in(module: &str) -> Option<u16> {
    let rest = module.split_once(PORT_VARIABLE)?.1;
    rest.split(|sign: char| !sign.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
