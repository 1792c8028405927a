//! What a file's name says. A name is a path from the project's root, with `/` between its parts.

/// Only listed, read and compared.
const OTHER_TEXT: &[&str] = &[
    "md", "mdx", "less", "sass", "styl", "svg", "po", "ftl", "xlf", "xliff", "arb", "hbs", "njk", "liquid",
    "ejs", "pug", "erb", "php", "twig",
];
const SECRET_WORDS: &[&str] = &["secret", "credential", "serviceaccount", "adminsdk"];
const LOCK_ENDINGS: &[&str] = &["-lock", ".lock", "pylock", "shrinkwrap"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Script,
    Html,
    /// A Vue, Svelte or Astro component.
    Template,
    Json,
    Styles,
    OtherData,
    OtherText,
}

impl Language {
    pub fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" => Some(Self::Script),
            "html" | "htm" => Some(Self::Html),
            "vue" | "svelte" | "astro" => Some(Self::Template),
            "json" => Some(Self::Json),
            "css" | "scss" | "pcss" | "postcss" => Some(Self::Styles),
            "yaml" | "yml" | "properties" | "json5" | "jsonc" | "csv" | "tsv" | "toml" | "xml" => {
                Some(Self::OtherData)
            }
            other if OTHER_TEXT.contains(&other) => Some(Self::OtherText),
            _ => None,
        }
    }
}

pub(crate) fn has_markup(name: &str) -> bool {
    matches!(Language::of(name), Some(Language::Script | Language::Html | Language::Template))
}

/// Whether Redline may read a file of this name, and so store a copy of it.
pub(super) fn is_source(name: &str) -> bool {
    match Language::of(name) {
        None => false,
        Some(Language::Json | Language::OtherData) => is_plain(name) && !is_lock(name) && !is_secret(name),
        // `SecretField.tsx` is a component, and `secrets.ts` is not.
        Some(_) => is_plain(name) && !stem(name).eq_ignore_ascii_case("secrets"),
    }
}

/// Whether it stays inside the project, and out of dot-folders and packages.
pub(super) fn is_plain(name: &str) -> bool {
    name.split('/')
        .all(|part| !part.is_empty() && !part.starts_with('.') && !part.eq_ignore_ascii_case("node_modules"))
}

fn is_lock(name: &str) -> bool {
    let base = name.rsplit_once('.').map_or(name, |(base, _)| base).to_ascii_lowercase();
    LOCK_ENDINGS.iter().any(|ending| base.ends_with(ending))
}

fn is_secret(name: &str) -> bool {
    let letters = name.to_ascii_lowercase().replace(['-', '_'], "");
    SECRET_WORDS.iter().any(|word| letters.contains(word))
}

/// `Button` for `src/Button.module.css`.
pub(crate) fn stem(name: &str) -> &str {
    let file = name.rsplit('/').next().unwrap_or(name);
    file.split('.').next().unwrap_or(file)
}

/// The root is the empty string.
pub(crate) fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// From the file's own folder up to the root.
pub(crate) fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/').map(|(slash, _)| &name[..slash]).chain([""])
}

/// `None` if it leads out of the project.
pub(crate) fn join(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

pub(crate) fn is_inside(name: &str, folder: &str) -> bool {
    folder.is_empty() || name.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}
