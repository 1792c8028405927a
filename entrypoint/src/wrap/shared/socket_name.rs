//! Which commands are the same, and so share a socket.

use std::env;
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// These choose the Xcode that a bridge talks to. Other variables differ from agent to agent for no reason.
const XCODE_VARIABLES: [&str; 3] = ["DEVELOPER_DIR", "MCP_XCODE_PID", "MCP_XCODE_SESSION_ID"];

pub fn socket_name(command: &[OsString]) -> String {
    let program = command.first().filter(|program| program.as_encoded_bytes().contains(&b'/'));
    // `node server.js`, or a server of `.`, is another one in each project.
    let depends_on_folder =
        program.into_iter().chain(command.iter().skip(1)).any(|word| is_relative_path(word));
    let folder = env::current_dir().ok().filter(|_| depends_on_folder);
    let mut hasher = DefaultHasher::new();
    (command, folder, XCODE_VARIABLES.map(env::var_os)).hash(&mut hasher);
    format!("{:08x}", hasher.finish() as u32)
}

/// Whether the word, or the value of `--option=value`, names something from the working directory.
fn is_relative_path(word: &OsStr) -> bool {
    let value = word.to_str().and_then(|word| word.split_once('=')).map(|(_, value)| Path::new(value));
    value.into_iter().chain([Path::new(word)]).any(|path| path.is_relative() && path.exists())
}
