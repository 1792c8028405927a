use std::fs;
use std::path::{Path, PathBuf};

use redline_ipc::Home;
use redline_setup::{Agent, Config, Level, Machine};
use serde_json::Value;

pub struct World {
    pub machine: Machine,
    pub home: Home,
    _folder: tempfile::TempDir,
}

impl World {
    pub fn new() -> Self {
        let folder = tempfile::tempdir_in("/tmp").unwrap();
        let user_home = folder.path().canonicalize().unwrap();
        let home = Home::at(&user_home.join("Zoë \"rl\"")).unwrap();
        Self {
            machine: Machine { user_home, is_macos: false, variables: Default::default() },
            home,
            _folder: folder,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.machine.user_home.join(name)
    }

    pub fn config(&self, agent: &str) -> Config {
        Agent::named(Some(agent)).configs_to_write(&self.machine, &Level::User).remove(0)
    }

    pub fn config_with(&self, agent: &str, text: &str) -> Config {
        let config = self.config(agent);
        write(&config.path, text);
        config
    }

    /// Returns the file's new text.
    pub fn add(&self, config: &Config) -> String {
        config.plan_adding(&self.home).unwrap().apply(&self.home).unwrap();
        assert!(config.plan_adding(&self.home).unwrap().change.is_empty(), "a rerun changes it");
        fs::read_to_string(&config.path).unwrap()
    }

    pub fn remove(&self, config: &Config) -> Option<String> {
        config.plan_removal(&self.home).unwrap().apply(&self.home).unwrap();
        fs::read_to_string(&config.path).ok()
    }
}

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

pub fn meaning(config: &Config, text: &str) -> Value {
    let text = text.trim_start_matches('\u{feff}');
    match config.agent.name {
        "codex" => toml_edit::de::from_str(text).unwrap(),
        _ => jsonc_parser::parse_to_serde_value(
            &text.replace("\\ud83c", "").replace("1e999", "1"),
            &Default::default(),
        )
        .unwrap(),
    }
}

/// Whether `after` has every byte of `before`, in order.
pub fn only_adds(before: &str, after: &str) -> bool {
    let mut later = after.bytes();
    before.bytes().all(|byte| later.any(|other| other == byte))
}

pub fn has_one_line_ending(text: &str) -> bool {
    [0, text.matches('\n').count()].contains(&text.matches("\r\n").count())
}

pub fn as_people_save(form: &str) -> [String; 4] {
    let crlf = form.replace('\n', "\r\n");
    [form.to_owned(), format!("\u{feff}{form}"), format!("\u{feff}{crlf}"), crlf]
}
