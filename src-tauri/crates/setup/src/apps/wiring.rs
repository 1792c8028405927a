//! The files that `init` writes: a generated module, and one wrapper in the app's config.

use std::path::{Path, PathBuf};

use super::{App, Framework, export};
use crate::file::{self, FileChange, FileError, Problem, newline, split_bom};

const STEM: &str = "redline.dev.";
const TYPES: &str = "redline.dev.d.mts";
const SIGNATURE: &str = "// Written by `redline init`";
const HEADER: &str = ", which also updates it. `redline init --remove` takes it out.
// It points the made-refine overlay at Redline, in the dev server alone.
";
const PORT_IN_ASSET: &str = "|| 4774;";

#[derive(Debug, PartialEq)]
pub enum Wiring {
    Absent,
    /// The config names the generated module, which is not there.
    Incomplete,
    OtherPort,
    Current,
}

impl App {
    pub fn wiring(&self, port: u16) -> Result<Wiring, FileError> {
        let (path, text) = self.config()?;
        if !export::is_wrapped(&path, &text.unwrap_or_default()).map_err(|problem| problem.within(&path))? {
            return Ok(Wiring::Absent);
        }
        Ok(match file::read(&self.folder.join(self.module()))? {
            None => Wiring::Incomplete,
            Some(module) if module.contains(&port_literal(port)) => Wiring::Current,
            Some(_) => Wiring::OtherPort,
        })
    }

    /// The module comes before the config that loads it, so a dev server that is running never breaks.
    pub fn plan_wiring(&self, port: u16) -> Result<Vec<FileChange>, FileError> {
        let (path, before) = self.config()?;
        // Both are built from `page/`, and no app's lint rules fit what a bundler writes.
        let code = match self.framework {
            Framework::Vite => include_str!("../../assets/vite.mjs"),
            Framework::Next => include_str!("../../assets/next.cjs"),
        };
        let code = code.replace(PORT_IN_ASSET, &port_literal(port));
        let mut changes = vec![self.generate(self.module(), &format!("/* eslint-disable */\n\n{code}"))?];
        if self.framework == Framework::Vite && path.to_string_lossy().ends_with("ts") {
            changes.push(self.generate(TYPES, include_str!("../../assets/vite.d.mts"))?);
        }
        let after =
            export::wrap(&path, before.as_deref().unwrap_or(&blank_config()), self.framework, self.module());
        changes.push(FileChange {
            after: Some(after.map_err(|problem| problem.within(&path))?),
            path,
            before,
        });
        changes.retain(|change| !change.is_empty());
        Ok(changes)
    }

    pub fn plan_unwiring(&self) -> Result<Vec<FileChange>, FileError> {
        let (path, before) = self.config()?;
        let after = before.as_ref().map(|text| export::unwrap(&path, text, self.module())).transpose();
        let after = after.map_err(|problem| problem.within(&path))?.filter(|text| *text != blank_config());
        let mut changes = vec![FileChange { path, before, after }];
        for path in [self.module(), TYPES].map(|name| self.folder.join(name)) {
            let before = file::read(&path)?.filter(|text| is_signed(text));
            changes.push(FileChange { path, before, after: None });
        }
        changes.retain(|change| !change.is_empty());
        Ok(changes)
    }

    pub fn apply(changes: &[FileChange]) -> Result<(), FileError> {
        changes.iter().try_for_each(|change| change.apply(0o666))
    }

    fn generate(&self, name: &str, code: &str) -> Result<FileChange, FileError> {
        let path = self.folder.join(name);
        let before = file::read(&path)?;
        if before.as_ref().is_some_and(|text| !is_signed(text)) {
            return Err(Problem::new("`redline init` did not write it. Move it away first").within(&path));
        }
        // Git may have checked it out with other line endings.
        let after = format!("{SIGNATURE}{HEADER}{code}")
            .replace('\n', newline(before.as_deref().unwrap_or_default()));
        Ok(FileChange { path, before, after: Some(after) })
    }

    fn config(&self) -> Result<(PathBuf, Option<String>), FileError> {
        let new = || self.folder.join(self.framework.config_name("mjs"));
        let path = self.framework.config_in(&self.folder).unwrap_or_else(new);
        file::read(&path).map(|text| (path, text))
    }

    /// Next.js's bundlers load a loader with `require`.
    fn module(&self) -> &'static str {
        if self.framework == Framework::Vite { "redline.dev.mjs" } else { "redline.dev.cjs" }
    }
}

pub(super) fn is_generated(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(STEM))
}

fn is_signed(text: &str) -> bool {
    split_bom(text).1.starts_with(SIGNATURE)
}

/// For an app that has no config. Removal deletes it again unless the user has added to it.
fn blank_config() -> String {
    format!("{SIGNATURE}. It is yours to add to.\nexport default {{}};\n")
}

fn port_literal(port: u16) -> String {
    format!("|| {port};")
}
