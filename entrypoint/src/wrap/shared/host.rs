//! The process that owns a shared server. Its stdin is the socket, and its stdout the first client's connection.

use std::fs;
use std::io::{self, PipeReader, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use redline_ipc::shared::{Greeting, Status, Welcome, json_line};

use super::clients::ClientKey;
use super::outbox::Outbox;
use super::router::Router;
use crate::Failure;
use crate::lines::{Lines, MAX_LINE_MIB, Piece};
use crate::lock::lock;
use crate::message::Message;
use crate::outline::Outline;
use crate::wrap::options::Options;
use crate::wrap::server::Server;

const GREETING_TIMEOUT: Duration = Duration::from_secs(2);
/// From SIGTERM to SIGKILL, and again for clients to take their last answers.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);
/// A server that has closed its stdout may still be saying why.
const LAST_WORDS: Duration = Duration::from_millis(200);
/// Accepting fails when the process is out of file handles, and retrying at once would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

enum Event {
    ClientLeft,
    OutputEnded,
    Exited,
}

struct Host {
    options: Options,
    server_pid: u32,
    router: Mutex<Router>,
    /// Set with the router locked, so that no client is welcomed by a host that has decided to end.
    is_ending: AtomicBool,
    events: Sender<Event>,
}

pub fn run(options: Options) -> Result<ExitCode, Failure> {
    let listener = UnixListener::from(io::stdin().as_fd().try_clone_to_owned()?);
    let first = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let socket = listener.local_addr()?.as_pathname().ok_or("the socket has no path")?.to_owned();
    let own_inode = socket.metadata()?.ino();
    let Some(Greeting::Client { pid }) = greeting(&first) else { return Err("no client has greeted".into()) };
    let (errors, stderr) = io::pipe()?;
    let Server { group, mut process, input, output, .. } = match Server::start(&options.command, stderr) {
        Ok(server) => server,
        Err(failure) => {
            fs::remove_file(&socket)?;
            (&first).write_all(&json_line(&Welcome::Err(failure)))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let mut router = Router::new(Outbox::start(input, drop));
    let first_key = router.clients.add(&first, pid)?;
    let ((events, inbox), (reading, all_read)) = (mpsc::channel(), mpsc::channel::<()>());
    let (router, is_ending) = (Mutex::new(router), AtomicBool::new(false));
    let host = Arc::new(Host { options, server_pid: process.id(), router, is_ending, events });
    let reading_errors = reading.clone();
    host.spawn(move |host| host.read_client(first_key, &first));
    host.spawn(move |host| host.accept(&listener));
    host.spawn(move |host| host.read_output(output, reading));
    host.spawn(move |host| host.read_errors(errors, reading_errors));
    host.spawn(move |host| drop(process.wait().map(|_| host.events.send(Event::Exited))));

    let end = host.await_end(&inbox);
    // The folder may have been deleted, and another host's socket be there by now.
    if socket.metadata().is_ok_and(|file| file.ino() == own_inode) {
        let _ = fs::remove_file(&socket);
    }
    match end {
        Some(Event::Exited) => {}
        Some(_) => await_exit(&inbox, LAST_WORDS),
        None => {
            group.signal(Signal::SIGTERM);
            await_exit(&inbox, STOP_TIMEOUT);
        }
    }
    drop(group);
    // A process that has left the group may hold the pipes open.
    let _ = all_read.recv_timeout(LAST_WORDS);
    let (closing, deadline) = (lock(&host.router).clients.close_all(), Instant::now() + STOP_TIMEOUT);
    for written in closing {
        let _ = written.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    }
    Ok(ExitCode::SUCCESS)
}

fn await_exit(inbox: &Receiver<Event>, timeout: Duration) {
    while inbox.recv_timeout(timeout).is_ok_and(|event| !matches!(event, Event::Exited)) {}
}

/// Nothing follows a greeting until it is answered, so a buffer loses nothing here.
fn greeting(stream: &UnixStream) -> Option<Greeting> {
    stream.set_read_timeout(Some(GREETING_TIMEOUT)).ok()?;
    let line = Lines::new(stream).next_whole()?.ok()?;
    stream.set_read_timeout(None).ok()?;
    serde_json::from_slice(&line).ok()
}

impl Host {
    fn spawn(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) + Send + 'static) {
        let host = Arc::clone(self);
        thread::spawn(move || work(&host));
    }

    /// How the server has ended, or `None` if no client has needed it for the time that it lingers.
    fn await_end(&self, inbox: &Receiver<Event>) -> Option<Event> {
        let mut timeout = Duration::MAX;
        loop {
            let event = inbox.recv_timeout(timeout).ok();
            let router = lock(&self.router);
            let has_clients = router.clients.keys().next().is_some();
            match event {
                Some(Event::ClientLeft) => timeout = self.options.linger(),
                None if has_clients => timeout = Duration::MAX,
                end => {
                    self.is_ending.store(true, Ordering::Relaxed);
                    return end;
                }
            }
        }
    }

    fn accept(self: &Arc<Self>, listener: &UnixListener) {
        for connection in listener.incoming() {
            match connection {
                Ok(stream) => self.spawn(move |host| host.serve(&stream).unwrap_or_default()),
                Err(_) => thread::sleep(ACCEPT_PAUSE),
            }
        }
    }

    fn serve(&self, mut stream: &UnixStream) -> Option<()> {
        let Greeting::Client { pid } = greeting(stream)? else {
            return stream.write_all(&json_line(&self.status())).ok();
        };
        let mut router = lock(&self.router);
        if self.is_ending.load(Ordering::Relaxed) {
            return None;
        }
        let client = router.clients.add(stream, pid).ok()?;
        drop(router);
        self.read_client(client, stream);
        Some(())
    }

    fn status(&self) -> Status {
        let router = lock(&self.router);
        let name = self.options.name.clone().or(router.server_name.clone());
        Status {
            name: name.unwrap_or_else(|| self.options.first_name()),
            command: self.options.command.iter().map(|word| word.to_string_lossy().into_owned()).collect(),
            pid: self.server_pid,
            clients: router.clients.shown(),
            stalled: router.is_stalled(),
        }
    }

    fn read_client(&self, client: ClientKey, stream: &UnixStream) {
        // A client that is killed may leave half a line.
        let mut lines = Lines::up_to(MAX_LINE_MIB + 1, stream);
        while let Some(Piece::Line(line @ [.., b'\n'])) = lines.next() {
            if let Some(message) = Message::parse(line) {
                lock(&self.router).hear_client(client, line, &message);
            }
        }
        let mut router = lock(&self.router);
        router.client_left(client);
        let _ = self.events.send(Event::ClientLeft);
    }

    fn read_output(&self, output: PipeReader, _reading: Sender<()>) {
        let mut lines = Lines::new(output);
        while let Some(line) = lines.next_whole() {
            match line {
                Ok(line) => self.hear_server(line),
                Err(outline) => {
                    let sentence = format!("The server's answer is over {MAX_LINE_MIB} MiB. Ask for less.");
                    lock(&self.router).hear_unreadable(outline, &sentence);
                }
            }
        }
        let _ = self.events.send(Event::OutputEnded);
    }

    fn hear_server(&self, mut line: Vec<u8>) {
        if !line.ends_with(b"\n") {
            line.push(b'\n');
        }
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        // Some servers log to stdout, also in JSON.
        match Message::parse(line).filter(|message| message.method.is_some() || message.is_answer()) {
            Some(message) => drop(lock(&self.router).hear_server(line, &message)),
            None => {
                let (outline, mut router) = (Outline::of(line), lock(&self.router));
                if router
                    .hear_unreadable(outline, "The server's answer is not valid JSON in UTF-8.")
                    .is_none()
                {
                    router.hear_stderr(line);
                }
            }
        }
    }

    fn read_errors(&self, errors: PipeReader, _reading: Sender<()>) {
        let mut lines = Lines::up_to(1, errors);
        while let Some(Piece::Line(text) | Piece::Part(text)) = lines.next() {
            lock(&self.router).hear_stderr(text);
        }
    }
}
