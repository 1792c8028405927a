use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

/// Long enough to restart an agent, or to start the next.
const DEFAULT_LINGER: Duration = Duration::from_secs(30 * 60);

#[derive(Default)]
pub struct Options {
    pub name: Option<String>,
    pub drop_output_schema: bool,
    pub repair_schemas: bool,
    pub integer_ids: bool,
    pub is_shared: bool,
    pub linger: Option<Duration>,
    /// The program and its arguments.
    pub command: Vec<OsString>,
}

impl Options {
    pub fn default_to_xcode(&mut self) {
        if self.command.is_empty() {
            self.command = vec!["xcrun".into(), "mcpbridge".into()];
            self.name.get_or_insert_with(|| "xcode".to_owned());
        }
    }

    /// What to call the server until it gives its own name.
    pub fn first_name(&self) -> String {
        let program = &self.command[0];
        let file_name = Path::new(program).file_name().unwrap_or(program);
        self.name.clone().unwrap_or_else(|| file_name.to_string_lossy().into_owned())
    }

    pub fn linger(&self) -> Duration {
        self.linger.unwrap_or(DEFAULT_LINGER)
    }
}
