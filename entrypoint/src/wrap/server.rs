//! Starts the wrapped server.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::process::{Child, Command, Stdio};

use redline_ipc::shared::StartFailure;

use super::group::Group;

pub struct Server {
    pub group: Group,
    pub process: Child,
    pub input: PipeWriter,
    /// The server's own end of `input`, which shows how much it has yet to read.
    pub unread: PipeReader,
    pub output: PipeReader,
}

impl Server {
    pub fn start(command: &[OsString], stderr: impl Into<Stdio>) -> Result<Self, StartFailure> {
        let start = || -> io::Result<Self> {
            let ((unread, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
            let (group, mut program) = (Group::new()?, Command::new(&command[0]));
            program.args(&command[1..]).stdin(unread.try_clone()?).stdout(stdout).stderr(stderr);
            Ok(Self { process: group.spawn(&mut program)?, group, input, unread, output })
        };
        start().map_err(|reason| cannot_run(&command[0], &reason))
    }
}

fn cannot_run(program: &OsStr, reason: &io::Error) -> StartFailure {
    let (cause, exit_status) = match reason.kind() {
        ErrorKind::NotFound => ("there is no such command".to_owned(), 127),
        _ => (reason.to_string(), 126),
    };
    let fix = match program == "xcrun" {
        true => "it comes with Xcode 26.3 or later. To wrap another server, put its command after `--`",
        false => "give the full path of a program after `--`, with each argument as a word of its own",
    };
    StartFailure { sentence: format!("cannot run `{}` ({cause}); {fix}", program.display()), exit_status }
}
