//! Reads from a package's scripts which dev server runs its app, and with which config.

use std::path::{Path, PathBuf};

use super::Framework;
use super::package::Package;

/// In the order in which they are believed. `dev:web` counts as a later `dev`.
const USUAL_NAMES: [&str; 4] = ["dev", "start", "serve", "develop"];
const SEPARATORS: [&str; 5] = ["&&", "&", "||", ";", "|"];
/// Vite's options that take the next word.
const VALUE_OPTIONS: [&str; 11] = [
    "--port",
    "--host",
    "--open",
    "--base",
    "--mode",
    "-m",
    "--logLevel",
    "-l",
    "--configLoader",
    "--filter",
    "-f",
];
#[rustfmt::skip]
const OTHER_SERVERS: &[&str] = &[
    "react-scripts", "craco", "react-app-rewired", "webpack", "webpack-dev-server", "vue-cli-service", "ng", "parcel",
    "rsbuild", "rspack", "gatsby", "expo", "docusaurus", "eleventy", "remix", "vinxi", "quasar", "umi", "snowpack",
];

#[derive(Debug)]
pub(super) struct DevScript {
    pub name: String,
    pub framework: Framework,
    /// Where the server looks for its config.
    pub folder: PathBuf,
    pub config: Option<PathBuf>,
}

pub(super) fn find(package: &Package) -> Option<DevScript> {
    let mut scripts = package.scripts();
    scripts.sort_by_key(|(name, _)| (rank(name).unwrap_or(USUAL_NAMES.len()), name.len()));
    scripts.into_iter().find_map(|(name, script)| read(name, script, &package.folder))
}

/// The program that serves the app, if it is one that `init` cannot wire.
pub(super) fn other_server(package: &Package) -> Option<&'static str> {
    let scripts = package.scripts().into_iter().filter(|(name, _)| rank(name).is_some());
    let words: Vec<String> = scripts.flat_map(|(_, script)| words(script)).collect();
    OTHER_SERVERS.iter().copied().find(|program| words.iter().any(|word| word == program))
}

fn rank(name: &str) -> Option<usize> {
    let first_part = name.split([':', '-']).next()?;
    USUAL_NAMES.iter().position(|usual| *usual == first_part)
}

/// A quoted command, as `concurrently` takes one, stands between separators.
fn words(script: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in shlex::split(script).unwrap_or_default() {
        if word.contains(' ') && !words.last().is_some_and(|last| is_config_option(last)) {
            words.push(";".to_owned());
            words.extend(shlex::split(&word).unwrap_or_default());
            words.push(";".to_owned());
        } else {
            words.push(word);
        }
    }
    words
}

fn is_config_option(word: &str) -> bool {
    matches!(word, "--config" | "-c")
}

fn read(name: &str, script: &str, home: &Path) -> Option<DevScript> {
    let (words, mut folder) = (words(script), home.to_owned());
    for command in words.split(|word| SEPARATORS.contains(&word.as_str())) {
        if let [cd, path] = command
            && cd == "cd"
        {
            folder.push(path);
        }
        let Some((framework, arguments)) = (0..command.len()).find_map(|at| server(&command[at..])) else {
            continue;
        };
        let (root, config) = root_and_config(arguments);
        let config = config.map(|config| folder.join(config));
        folder.extend(root.filter(|root| folder.join(root).is_dir()));
        let folder = folder.canonicalize().ok()?;
        // A script may start another package's app.
        let is_own = folder == home || (folder.starts_with(home) && !folder.join("package.json").exists());
        return is_own.then(|| DevScript { name: name.to_owned(), framework, folder, config });
    }
    None
}

/// For a command that starts a dev server: that server, and the arguments after its subcommand.
fn server(command: &[String]) -> Option<(Framework, &[String])> {
    let (program, arguments) = command.split_first()?;
    let subcommand = arguments.first().map_or("", String::as_str);
    let builds = arguments.iter().any(|word| ["build", "preview", "optimize"].contains(&word.as_str()));
    let framework = match (program.rsplit('/').next()?, subcommand) {
        ("vite" | "vite.js", _) if !builds => Framework::Vite,
        ("react-router" | "vp" | "vike", "dev") | ("remix", "vite:dev") => Framework::Vite,
        ("next", "dev" | "") => Framework::Next,
        ("nuxt" | "nuxi", "dev") => Framework::Nuxt,
        ("astro", "dev") => Framework::Astro,
        _ => return None,
    };
    let skipped = usize::from(matches!(subcommand, "dev" | "serve" | "vite:dev"));
    Some((framework, &arguments[skipped..]))
}

fn root_and_config(arguments: &[String]) -> (Option<&str>, Option<&str>) {
    let (mut root, mut config, mut previous) = (None, None, "");
    for word in arguments {
        if is_config_option(previous) {
            config = Some(word.as_str());
        } else if let Some((option, path)) = word.split_once('=')
            && is_config_option(option)
        {
            config = Some(path);
        } else if !word.starts_with('-') && !VALUE_OPTIONS.contains(&previous) {
            root = root.or(Some(word.as_str()));
        }
        previous = word;
    }
    (root, config)
}
