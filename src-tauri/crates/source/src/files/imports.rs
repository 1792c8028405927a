//! Finds the project file that an import names. Only files that may be read are consulted.

use serde_json::Value;

use super::names::{folder_of, folders_above, join};
use super::reader::Files;

const SCRIPT_EXTENSIONS: &[&str] = &["tsx", "ts", "jsx", "js", "mjs", "json"];
const STYLESHEET_EXTENSIONS: &[&str] = &["css", "scss"];
const MAX_SPECIFIER_BYTES: usize = 300;
const MAX_PATHS: usize = 32;
const CONFIGS: &[&str] = &["tsconfig.json", "tsconfig.app.json", "jsconfig.json"];
const MAX_EXTENDS: usize = 4;
/// A bundler's own config may hold these aliases, and they nearly always mean the source folder.
const USUAL_ALIASES: &[&str] = &["@/", "~/", "#/", "/"];

/// `None` for a package from a registry.
pub(crate) fn resolve_script(files: &Files, importer: &str, specifier: &str) -> Option<String> {
    // TypeScript writes `./Button.js` for `Button.tsx`.
    let bare = specifier.strip_suffix(".js");
    resolve(files, importer, specifier, SCRIPT_EXTENSIONS)
        .or_else(|| resolve(files, importer, bare?, SCRIPT_EXTENSIONS))
}

/// A stylesheet may leave out the `./`, and Sass also a partial's `_`.
pub(crate) fn resolve_stylesheet(files: &Files, importer: &str, specifier: &str) -> Option<String> {
    let partial = match specifier.rsplit_once('/') {
        Some((folder, file)) => format!("{folder}/_{file}"),
        None => format!("_{specifier}"),
    };
    let spellings = [format!("./{specifier}"), format!("./{partial}"), specifier.to_owned(), partial];
    spellings.iter().find_map(|spelling| resolve(files, importer, spelling, STYLESHEET_EXTENSIONS))
}

fn resolve(files: &Files, importer: &str, specifier: &str, extensions: &[&str]) -> Option<String> {
    let specifier = specifier.split('?').next().filter(|path| path.len() <= MAX_SPECIFIER_BYTES)?;
    let mut paths = Vec::new();
    if specifier.starts_with('.') {
        paths.extend(join(folder_of(importer), specifier));
    } else {
        for folder in folders_above(importer) {
            for config in CONFIGS {
                paths.extend(by_config(files, folder, config, specifier));
            }
            paths.extend(by_usual_alias(folder, specifier));
            paths.extend(in_workspace(files, folder, specifier));
        }
    }
    let mut names = paths.into_iter().take(MAX_PATHS).flat_map(|path| {
        let mut names = vec![path.clone()];
        for file in ["", "/index", "/_index"] {
            names.extend(extensions.iter().map(|extension| format!("{path}{file}.{extension}")));
        }
        names
    });
    names.find(|name| files.disk.allows_file(name) && files.disk.describe(name).is_some())
}

fn by_config(files: &Files, folder: &str, config: &str, specifier: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut next = join(folder, config);
    for _ in 0..MAX_EXTENDS {
        let Some(name) = next else { break };
        let config = files.config("", &name);
        let options = &config["compilerOptions"];
        let base_url = options["baseUrl"].as_str();
        let Some(base) = join(folder_of(&name), base_url.unwrap_or_default()) else { break };
        paths.extend(mapped(&options["paths"], specifier).iter().filter_map(|path| join(&base, path)));
        if base_url.is_some() {
            paths.extend(join(&base, specifier));
        }
        next = config["extends"].as_str().and_then(|parent| join(folder_of(&name), parent));
    }
    paths
}

fn by_usual_alias(folder: &str, specifier: &str) -> Vec<String> {
    let Some(path) = USUAL_ALIASES.iter().find_map(|alias| specifier.strip_prefix(alias)) else {
        return Vec::new();
    };
    [join(folder, &format!("src/{path}")), join(folder, path)].into_iter().flatten().collect()
}

/// Package managers link a workspace's own packages into `node_modules`.
fn in_workspace(files: &Files, folder: &str, specifier: &str) -> Vec<String> {
    let name_parts = if specifier.starts_with('@') { 2 } else { 1 };
    let package = specifier.split('/').take(name_parts).collect::<Vec<_>>().join("/");
    let link = join(folder, &format!("node_modules/{package}"));
    let Some(home) = link.and_then(|link| files.disk.linked_folder(&link)) else { return Vec::new() };
    let manifest = files.config(&home, "package.json");
    let subpath = format!(".{}", &specifier[package.len()..]);
    let mut paths = mapped(&manifest["exports"], &subpath);
    if subpath == "." {
        paths.extend(["style", "main"].iter().flat_map(|key| strings(&manifest[key])).map(str::to_owned));
    }
    paths.push(subpath);
    paths.iter().filter_map(|path| join(&home, path)).collect()
}

/// What a table such as `{"@/*": ["src/*"]}` makes of `specifier`.
fn mapped(table: &Value, specifier: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for (pattern, targets) in table.as_object().into_iter().flatten() {
        let starred = match pattern.split_once('*') {
            Some((start, end)) => specifier.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)),
            None if pattern == specifier => Some(""),
            None => None,
        };
        if let Some(starred) = starred {
            paths.extend(strings(targets).iter().map(|target| target.replacen('*', starred, 1)));
        }
    }
    paths
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
