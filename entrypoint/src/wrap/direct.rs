//! `wrap` with a server of its own.

use std::io::{self, ErrorKind, PipeWriter, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use memchr::memmem::Finder;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::PollFlags;
use nix::sys::signal::Signal;
use signal_hook::iterator::Signals;

use super::options::Options;
use super::server::Server;
use super::supervisor::{Backlog, Event, FORWARDED, Silence, Supervisor};
use super::traffic::{Traffic, pass_answer};
use crate::json::Splices;
use crate::lines::Lines;
use crate::lock::lock;
use crate::message::Message;
use crate::stdio::{Input, close_stdout, unbuffered_stdout, wait_for};
use crate::{Failure, warn};

/// When the server takes nothing for this long, the client may have closed stdin behind what waits.
const WRITE_TIMEOUT_MS: u16 = 1000;

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let mut signals = Signals::new(FORWARDED.map(|signal| signal as i32))?;
    let Server { group, mut process, input, unread, output } =
        match Server::start(&options.command, Stdio::inherit()) {
            Ok(server) => server,
            Err(failure) => {
                warn(failure.sentence);
                return Ok(ExitCode::from(failure.exit_status));
            }
        };
    fcntl(&input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;

    let traffic = Arc::new(Mutex::new(Traffic::new(options)));
    let silence = Silence::default();
    let (output, client) = (silence.of(output), unbuffered_stdout()?);
    let (events, inbox) = mpsc::channel();
    let (for_requests, for_answers) = (Arc::clone(&traffic), Arc::clone(&traffic));
    report(&events, move |events| pass_requests(input, &for_requests, events));
    report(&events, move |_| Event::OutputEnded(pass_answers(output, client, &for_answers)));
    report(&events, move |_| Event::Exited(process.wait()));
    thread::spawn(move || {
        signals.forever().flat_map(Signal::try_from).try_for_each(|signal| events.send(Event::Signal(signal)))
    });

    let backlog = || Backlog {
        open_requests: lock(&traffic).open_requests(),
        unread_bytes: rustix::io::ioctl_fionread(&unread).unwrap_or(0),
    };
    let status = Supervisor::new(group, silence).wait(&inbox, backlog);
    lock(&traffic).finish();
    Ok(end_like(status?))
}

fn report(events: &Sender<Event>, work: impl FnOnce(&Sender<Event>) -> Event + Send + 'static) {
    let events = events.clone();
    thread::spawn(move || events.send(work(&events)));
}

/// The server's stdin. While that is full, it looks for the end of `wrap`'s own.
struct ServerInput<'a> {
    pipe: PipeWriter,
    own_input: Input,
    events: &'a Sender<Event>,
}

impl Write for ServerInput<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.pipe.write(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                written => return written,
            }
            let is_stuck = wait_for(&self.pipe, PollFlags::POLLOUT, WRITE_TIMEOUT_MS).is_empty();
            if is_stuck && self.own_input.read_ahead() {
                let _ = self.events.send(Event::InputClosed);
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn pass_requests(pipe: PipeWriter, traffic: &Mutex<Traffic>, events: &Sender<Event>) -> Event {
    let (method, own_input) = (Finder::new("\"method\""), Input::default());
    let server = ServerInput { pipe, own_input: own_input.clone(), events };
    let _ = Lines::new(own_input).pass_on(server, |line, server| {
        let mut splices = Splices::default();
        if let Some(message) = method.find(line).and_then(|_| Message::parse(line)) {
            lock(traffic).hear_client(&message, &mut splices);
        }
        splices.write(line, server)
    });
    Event::InputClosed
}

fn pass_answers(server: impl Read, client: impl Write, traffic: &Mutex<Traffic>) -> io::Result<()> {
    Lines::new(server).pass_on(client, |line, client| match Message::parse(line) {
        Some(message) => pass_answer(line, &message, traffic, client),
        None => client.write_all(line),
    })?;
    close_stdout()
}

fn end_like(server: ExitStatus) -> ExitCode {
    let Some(signal) = server.signal() else { return ExitCode::from(server.code().unwrap_or(1) as u8) };
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    ExitCode::from(128 + signal as u8)
}
