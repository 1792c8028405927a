//! `redline-mcp wrap`: runs another MCP server, repairs its results and records its calls.

mod group;
mod ids;
mod recorder;
mod repair;
mod stall;
mod supervisor;
mod traffic;

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use group::Group;
use memchr::memmem::Finder;
use nix::sys::signal::Signal;
use recorder::Recorder;
use redline_ipc::Home;
use signal_hook::iterator::Signals;
use supervisor::{Event, FORWARDED, Silence, Supervisor};
use traffic::Traffic;

use crate::json::Splices;
use crate::lines::{Lines, unbuffered_stdout};
use crate::message::Message;
use crate::{Failure, warn};

#[derive(Default)]
pub struct Options {
    pub name: Option<String>,
    pub drop_output_schema: bool,
    pub integer_ids: bool,
    /// Empty for Xcode's bridge.
    pub command: Vec<OsString>,
}

pub fn run(mut options: Options) -> Result<ExitCode, Failure> {
    if options.command.is_empty() {
        options.command = vec!["xcrun".into(), "mcpbridge".into()];
        options.name.get_or_insert_with(|| "xcode".to_owned());
    }
    let program = &options.command[0];
    let mut signals = Signals::new(FORWARDED.map(|signal| signal as i32))?;
    let group = Group::new()?;
    let mut command = Command::new(program);
    command.args(&options.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = match group.spawn(&mut command) {
        Ok(server) => server,
        Err(reason) => return Ok(cannot_run(program, &reason)),
    };
    let (input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("the server has no pipes")?;

    let program_name = Path::new(program).file_name().unwrap_or(program).to_string_lossy().into_owned();
    let recorder = Home::from_env().ok().map(Recorder::start);
    let traffic = Arc::new(Mutex::new(Traffic::new(&options, program_name, recorder)));
    let silence = Silence::default();
    let (output, client) = (silence.of(output), unbuffered_stdout()?);
    let (events, inbox) = mpsc::channel();
    let (for_requests, for_answers) = (Arc::clone(&traffic), Arc::clone(&traffic));
    report(&events, move || pass_requests(input, &for_requests));
    report(&events, move || Event::OutputEnded(pass_answers(output, client, &for_answers)));
    report(&events, move || Event::Exited(server.wait()));
    thread::spawn(move || {
        signals.forever().flat_map(Signal::try_from).try_for_each(|signal| events.send(Event::Signal(signal)))
    });

    let status = Supervisor::new(group, silence).wait(&inbox, || lock(&traffic).owes_answers());
    lock(&traffic).finish();
    Ok(end_like(status?))
}

fn report(events: &Sender<Event>, work: impl FnOnce() -> Event + Send + 'static) {
    let events = events.clone();
    thread::spawn(move || events.send(work()));
}

fn pass_requests(server: impl Write, traffic: &Mutex<Traffic>) -> Event {
    let method = Finder::new("\"method\"");
    // A server that has stopped reading is on its way out, and its exit status says why.
    let _ = Lines::new(io::stdin().lock()).pass_on(server, |line, server| {
        let mut splices = Splices::default();
        if let Some(message) = method.find(line).and_then(|_| Message::parse(line)) {
            lock(traffic).hear_client(&message, &mut splices);
        }
        splices.write(line, server)
    });
    Event::InputClosed
}

fn pass_answers(server: impl Read, client: impl Write, traffic: &Mutex<Traffic>) -> io::Result<()> {
    Lines::new(server).pass_on(client, |line, client| {
        let mut splices = Splices::default();
        if let Some(message) = Message::parse(line) {
            let has_output_schema = lock(traffic).hear_server(&message, &mut splices);
            repair::add_structured_content(&message, has_output_schema, &mut splices);
        }
        splices.write(line, client)
    })
}

/// With a shell's exit statuses.
fn cannot_run(program: &OsStr, reason: &io::Error) -> ExitCode {
    let (cause, status) = match reason.kind() {
        ErrorKind::NotFound => ("there is no such command".to_owned(), 127),
        _ => (reason.to_string(), 126),
    };
    let fix = match program == "xcrun" {
        true => "it comes with Xcode 26.3 or later. To wrap another server, put its command after `--`",
        false => "give the full path of a program after `--`, with each argument as a word of its own",
    };
    warn(format!("cannot run `{}` ({cause}); {fix}", program.display()));
    ExitCode::from(status)
}

fn end_like(server: ExitStatus) -> ExitCode {
    let Some(signal) = server.signal() else { return ExitCode::from(server.code().unwrap_or(1) as u8) };
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    ExitCode::from(128 + signal as u8)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
