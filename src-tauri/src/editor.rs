//! Opens a source file at its line.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use redline_broker::position;
use redline_setup::Machine;
use serde::{Deserialize, Serialize};
use url::Url;

/// On some desktops the opener stays until the editor is closed. One that fails does so at once.
const LAUNCH_TIMEOUT: Duration = Duration::from_secs(2);
/// A page names the file, and the system runs some kinds of file instead of showing them.
const SOURCE_EXTENSIONS: &[&str] =
    &["astro", "cjs", "css", "html", "js", "jsx", "md", "mdx", "mjs", "scss", "svelte", "ts", "tsx", "vue"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Editor {
    Cursor,
    Zed,
    Vscode,
    System,
}

/// Each with its URL scheme, its command and its Mac app. Many have VS Code beside the editor they use.
const KNOWN: &[(Editor, &str, &str, &str)] = &[
    (Editor::Cursor, "cursor", "cursor", "Cursor"),
    (Editor::Zed, "zed", "zed", "Zed"),
    (Editor::Vscode, "vscode", "code", "Visual Studio Code"),
];

impl Editor {
    pub fn installed() -> Self {
        let Ok(machine) = Machine::from_env() else { return Self::System };
        let found = KNOWN.iter().find(|(_, _, command, app)| {
            machine.programs(command).next().is_some()
                || Path::new(&format!("/Applications/{app}.app")).exists()
        });
        found.map_or(Self::System, |known| known.0)
    }

    pub async fn open(self, file: &Path, line: Option<u32>, column: Option<u32>) -> Result<()> {
        let address = self.address(file, line, column)?;
        let opening = tokio::task::spawn_blocking(|| open::that(address));
        match tokio::time::timeout(LAUNCH_TIMEOUT, opening).await {
            Ok(Ok(Err(_))) => bail!("The editor did not open. Choose one that is installed, in Settings."),
            _ => Ok(()),
        }
    }

    fn address(self, file: &Path, line: Option<u32>, column: Option<u32>) -> Result<OsString> {
        if let Some((_, scheme, ..)) = KNOWN.iter().find(|known| known.0 == self) {
            let url = Url::from_file_path(file).ok().context("the file's path is not absolute")?;
            return Ok(format!("{scheme}://file{}", position(url.path(), line, column)).into());
        }
        let extension = file.extension().unwrap_or_default();
        if !SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            bail!(
                "This is not a source file, so it is not handed to the system. Choose an editor in Settings."
            );
        }
        Ok(file.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_editor_gets_an_escaped_url_with_the_line() {
        let address =
            |editor: Editor, line| editor.address(Path::new("/my app/#1?/Café.tsx"), line, Some(5)).unwrap();
        assert_eq!(address(Editor::Vscode, Some(8)), "vscode://file/my%20app/%231%3F/Caf%C3%A9.tsx:8:5");
        assert_eq!(address(Editor::Zed, None), "zed://file/my%20app/%231%3F/Caf%C3%A9.tsx");
        assert_eq!(address(Editor::System, Some(8)), "/my app/#1?/Café.tsx");
    }

    #[test]
    fn the_system_is_never_handed_a_program() {
        for file in ["/shop/deploy.command", "/shop/app.desktop", "/shop/run"] {
            assert!(Editor::System.address(Path::new(file), None, None).is_err(), "{file}");
        }
    }
}
