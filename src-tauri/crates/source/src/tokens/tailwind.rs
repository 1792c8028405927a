//! Works out whether an app uses Tailwind, which version, and with which theme.

use serde_json::Value;

use super::config;
use super::sheet::Statement;
use super::theme::{Entry, Theme};
use crate::files::{Files, folders_above, join};

const VERSION_3: &str = include_str!("../../data/tailwind-3.txt");
const VERSION_4: &str = include_str!("../../data/tailwind-4.txt");
const CONFIGS: &[&str] =
    &["tailwind.config.js", "tailwind.config.cjs", "tailwind.config.mjs", "tailwind.config.ts"];
/// Any other sheet that cannot be read may change the theme.
const WITHOUT_THEME: &[&str] = &["tailwindcss", "tw-animate-css", "shadcn/", "@fontsource", "http", "//"];
/// Version 4 makes a class of any multiple of `--spacing`. These many half steps are offered.
const HALF_STEPS: u32 = 192;

pub(super) struct Tailwind {
    pub theme: Theme,
    pub is_version_4: bool,
    /// `tw-` in version 3, and `tw:` in version 4.
    pub prefix: String,
}

pub(super) fn has_utilities(bundle: &[Statement]) -> bool {
    bundle.contains(&Statement::Utilities) || imports_any(bundle, &["", "/index", "/utilities"])
}

fn imports_any(bundle: &[Statement], parts: &[&str]) -> bool {
    let is_one = |from: &str| {
        from.trim_end_matches(".css").strip_prefix("tailwindcss").is_some_and(|part| parts.contains(&part))
    };
    bundle.iter().any(|statement| matches!(statement, Statement::Import { from, .. } if is_one(from)))
}

impl Tailwind {
    /// `bundle` has the utilities. `None` if not even an arbitrary value is sure to work.
    pub fn load(files: &Files, app: &str, bundle: &[Statement]) -> Option<Self> {
        let has_defaults = imports_any(bundle, &["", "/index", "/theme"]);
        let has_theme = bundle.iter().any(|statement| matches!(statement, Statement::Theme { .. }));
        let version = if has_defaults || has_theme { 4 } else { declared_version(files, app).unwrap_or(3) };
        if version < 3 {
            return None;
        }
        let is_version_4 = version > 3;
        let theme = Theme::new(if is_version_4 { VERSION_4 } else { VERSION_3 });
        let mut tailwind = Self { theme, is_version_4, prefix: String::new() };
        let named = bundle.iter().find_map(|statement| match statement {
            Statement::Config(name) => Some(name.clone()),
            _ => None,
        });
        if named.is_some() || !is_version_4 {
            let mut names = CONFIGS.iter().filter_map(|name| join(app, name));
            let name = named.or_else(|| names.find(|name| files.read(name).is_some())).unwrap_or_default();
            tailwind.configure(&config::parse(&name, &files.read(&name).unwrap_or_default()))?;
        }
        if is_version_4 {
            if !has_defaults {
                tailwind.theme.clear();
            }
            tailwind.declare(bundle);
        }
        Some(tailwind)
    }

    fn configure(&mut self, config: &Value) -> Option<()> {
        if let Some(plugins) = config.get("corePlugins") {
            let is_harmless =
                |plugin: &String| ["preflight", "container", "aspectRatio"].contains(&plugin.as_str());
            if !plugins.as_object()?.keys().all(is_harmless) {
                return None;
            }
        }
        match config.get("prefix").map_or(Some(""), Value::as_str)? {
            "" => {}
            prefix if self.is_version_4 => self.prefix = format!("{}:", prefix.trim_end_matches('-')),
            prefix => self.prefix = prefix.to_owned(),
        }
        if self.theme.configure(config).is_none() {
            self.theme.clear();
        }
        Some(())
    }

    fn declare(&mut self, bundle: &[Statement]) {
        for statement in bundle {
            match statement {
                Statement::Theme { name, value, is_inline } => self.theme.declare(name, value, *is_inline),
                Statement::Import { from, .. }
                    if !WITHOUT_THEME.iter().any(|start| from.starts_with(start)) =>
                {
                    self.theme.clear();
                }
                Statement::Import { options, .. } => {
                    if let Some((prefix, _)) =
                        options.split_once("prefix(").and_then(|(_, rest)| rest.split_once(')'))
                    {
                        self.prefix = format!("{}:", prefix.trim());
                    }
                }
                _ => {}
            }
        }
        if self.theme.entries.contains_key("--spacing") {
            for step in (0..=HALF_STEPS).map(|half| half as f32 / 2.0) {
                let value = format!("calc(var(--spacing) * {step})");
                self.theme.add(Entry {
                    namespace: "steps",
                    key: step.to_string(),
                    value,
                    is_own: false,
                    is_inline: true,
                });
            }
        }
    }
}

/// The major version that the nearest `package.json` asks for.
fn declared_version(files: &Files, app: &str) -> Option<u32> {
    [app].into_iter().chain(folders_above(app)).find_map(|folder| {
        let manifest = files.config(folder, "package.json");
        let range = ["dependencies", "devDependencies"]
            .iter()
            .find_map(|kind| manifest[kind]["tailwindcss"].as_str())?;
        range.trim_start_matches(['^', '~', '>', '=']).split('.').next()?.parse().ok()
    })
}
