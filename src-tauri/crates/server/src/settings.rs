//! `settings.toml`. It is a file, not a table, because the port is needed when the store cannot be opened.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use redline_ipc::Home;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Value};

#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {problem}; correct the file, or delete it to get the defaults", path.display())]
pub struct SettingsError {
    path: PathBuf,
    problem: String,
}

/// The keys that `T` names. A missing file is an empty one.
pub fn read<T: DeserializeOwned>(home: &Home) -> Result<T, SettingsError> {
    let (text, _) = load(home)?;
    toml_edit::de::from_str(&text).map_err(|error| at_line(home, &text, error.span(), error.message()))
}

pub fn takes_pictures(home: &Home) -> Result<bool, SettingsError> {
    #[derive(Deserialize)]
    struct Stored {
        pictures: Option<bool>,
    }
    Ok(read::<Stored>(home)?.pictures.unwrap_or(true))
}

/// Sets one key, and keeps the other keys and the comments.
pub fn write(home: &Home, key: &str, value: impl Into<Value>) -> Result<(), SettingsError> {
    let (_, mut document) = load(home)?;
    let mut value = value.into();
    if let Some(old) = document.get(key).and_then(|item| item.as_value()) {
        *value.decor_mut() = old.decor().clone();
    }
    document[key] = value.into();
    redline_ipc::save(&home.settings(), document.to_string().as_bytes(), 0o600)
        .map_err(|error| failed(home, error))
}

fn load(home: &Home) -> Result<(String, DocumentMut), SettingsError> {
    let text = match fs::read_to_string(home.settings()) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => String::new(),
        text => text.map_err(|error| failed(home, error))?,
    };
    let document =
        text.parse::<DocumentMut>().map_err(|error| at_line(home, &text, error.span(), error.message()))?;
    // Unknown keys may be a newer Redline's, but this is a slip that would silently give the default.
    if let Some((key, _)) = document.iter().find(|(key, _)| key.contains(char::is_uppercase)) {
        return Err(failed(home, format!("`{key}` must be in lower case")));
    }
    Ok((text, document))
}

fn at_line(home: &Home, text: &str, span: Option<std::ops::Range<usize>>, message: &str) -> SettingsError {
    let before = text.bytes().take(span.unwrap_or_default().start);
    failed(home, format!("line {}, {message}", before.filter(|byte| *byte == b'\n').count() + 1))
}

fn failed(home: &Home, problem: impl ToString) -> SettingsError {
    SettingsError { path: home.settings(), problem: problem.to_string() }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn with_file(text: &str) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path()).unwrap();
        fs::write(home.settings(), text).unwrap();
        (folder, home)
    }

    #[test]
    fn a_file_as_people_save_it_is_read_and_keeps_its_comments() {
        let (_folder, home) = with_file("\u{feff}# Mine\r\nport = 5000 # why\r\nother = 1");
        assert_eq!(read::<BTreeMap<String, u16>>(&home).unwrap()["port"], 5000);
        write(&home, "port", 5001).unwrap();
        assert_eq!(fs::read_to_string(home.settings()).unwrap(), "# Mine\nport = 5001 # why\nother = 1\n");
    }

    #[test]
    fn a_key_in_another_case_is_not_passed_over() {
        let (_folder, home) = with_file("Port = 5000");
        let error = read::<BTreeMap<String, u16>>(&home).unwrap_err();
        assert!(error.to_string().contains("`Port` must be in lower case"), "{error}");
    }

    #[test]
    fn a_broken_file_is_named_with_its_line_and_left_alone() {
        let (_folder, home) = with_file("# Mine\nport = \n");
        for error in [read::<BTreeMap<String, u16>>(&home).unwrap_err(), write(&home, "port", 1).unwrap_err()]
        {
            assert!(error.to_string().contains("settings.toml: line 2, "), "{error}");
        }
        assert_eq!(fs::read_to_string(home.settings()).unwrap(), "# Mine\nport = \n");
    }
}
