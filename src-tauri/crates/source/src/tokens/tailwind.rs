//! Works out whether an app uses Tailwind, which version, and with which theme.

use serde_json::Value;

use super::config;
use super::sheet::Statement;
use super::theme::{Origin, Theme, variable_name};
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
    /// `bundle` has the utilities. `None` if the theme or the prefix cannot be known.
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
        let has_plugin =
            bundle.iter().any(|one| matches!(one, Statement::Plugin(name) if !config::is_harmless(name)));
        if is_version_4 && (has_plugin || !has_defaults) {
            tailwind.theme.clear();
        }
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
            tailwind.declare(bundle)?;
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
        let is_harmless = |plugins: &Vec<Value>| plugins.iter().all(|plugin| *plugin == config::HARMLESS);
        if config.get("plugins").is_some_and(|plugins| !plugins.as_array().is_some_and(is_harmless)) {
            self.theme.clear();
        }
        self.theme.configure(config)
    }

    fn declare(&mut self, bundle: &[Statement]) -> Option<()> {
        for statement in bundle {
            match statement {
                Statement::Theme { name, value, origin } => self.theme.declare(name, value, *origin),
                Statement::Import { from, options }
                    if WITHOUT_THEME.iter().any(|start| from.starts_with(start)) =>
                {
                    if let Some((_, rest)) = options.split_once("prefix(") {
                        self.prefix = format!("{}:", rest.split(')').next()?.trim());
                    }
                }
                Statement::Import { .. } => return None,
                _ => {}
            }
        }
        if self.theme.entries.contains_key("--spacing") {
            for step in (0..=HALF_STEPS).map(|half| (half as f32 / 2.0).to_string()) {
                let is_taken = |key: &str| self.theme.entries.contains_key(&variable_name("spacing", key));
                if !is_taken(&step) && !is_taken(&step.replace('.', "_")) {
                    self.theme.add(
                        "steps",
                        &step,
                        &format!("calc(var(--spacing) * {step})"),
                        Origin::Default,
                    );
                }
            }
        }
        Some(())
    }
}

/// Whether the app lists its packages, and none of them is Tailwind's.
pub(super) fn is_not_installed(files: &Files, app: &str) -> bool {
    let packages = packages(files, app);
    !packages.is_empty() && packages.iter().all(|(name, _)| !name.contains("tailwind"))
}

/// The major version that the nearest `package.json` asks for.
fn declared_version(files: &Files, app: &str) -> Option<u32> {
    let (_, range) = packages(files, app).into_iter().find(|(name, _)| name == "tailwindcss")?;
    range.as_str()?.trim_start_matches(['^', '~', '>', '=']).split('.').next()?.parse().ok()
}

fn packages(files: &Files, app: &str) -> Vec<(String, Value)> {
    let mut packages = Vec::new();
    for folder in [app].into_iter().chain(folders_above(app)) {
        let manifest = files.config(folder, "package.json");
        for kind in ["dependencies", "devDependencies"] {
            packages.extend(manifest[kind].as_object().cloned().unwrap_or_default());
        }
    }
    packages
}
