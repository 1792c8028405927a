//! `wrap --shared` itself, between its client and the host.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::os::unix::process::parent_id;
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Sender, SyncSender, TrySendError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use redline_ipc::shared::StartFailure;

use super::dial::Dialer;
use super::link::Link;
use crate::client_lines::{ClientLine, client_lines};
use crate::json::{Json, Splices};
use crate::lines::MAX_LINE_MIB;
use crate::lock::lock;
use crate::message::{CANCELLED, INITIALIZE, INTERNAL_ERROR, Id, Message, OWN_ID, error_line};
use crate::stdio::{Input, unbuffered_stdout};
use crate::wrap::options::Options;
use crate::wrap::traffic::{Traffic, pass_answer};
use crate::{Failure, warn};

/// Once stdin has closed, how long the next answer is waited for, and then the client's reading of it.
const LAST_ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_UNREAD_REFUSALS: usize = 1024;
const PAUSE: Duration = Duration::from_millis(10);

/// The way to the client. The process ends once every copy is dropped.
#[derive(Clone)]
struct Output {
    stdout: Arc<Mutex<BufWriter<File>>>,
    _alive: Sender<()>,
}

impl Output {
    fn write(&self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        let mut stdout = lock(&self.stdout);
        if write(&mut stdout).and_then(|()| stdout.flush()).is_err() {
            // The client has gone, and the host cancels its requests.
            process::exit(0);
        }
    }
}

struct Session {
    dialer: Dialer,
    link: Arc<Link>,
    /// The client's `initialize` under the entrypoint's own id, for the next host.
    handshake: Vec<u8>,
    traffic: Arc<Mutex<Traffic>>,
    output: Output,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let (client, mut dialer) = (parent_id(), Dialer::new(options)?);
    let traffic = Arc::new(Mutex::new(Traffic::new(options)));
    let (alive, all_written) = mpsc::channel();
    let output = Output { stdout: Arc::new(Mutex::new(BufWriter::new(unbuffered_stdout()?))), _alive: alive };
    let link = match open_link(&mut dialer, &traffic, &output) {
        Ok(link) => link,
        Err(failure) => {
            warn(failure.sentence);
            return Ok(ExitCode::from(failure.exit_status));
        }
    };
    let mut session = Session { dialer, link, handshake: Vec::new(), traffic: Arc::clone(&traffic), output };
    session.read_client();
    session.await_last_answers(client);
    session.link.give_up();
    drop(session);
    let _ = all_written.recv_timeout(LAST_ANSWER_TIMEOUT);
    lock(&traffic).finish();
    Ok(ExitCode::SUCCESS)
}

fn open_link(
    dialer: &mut Dialer,
    traffic: &Arc<Mutex<Traffic>>,
    output: &Output,
) -> Result<Arc<Link>, StartFailure> {
    let (traffic, output) = (Arc::clone(traffic), output.clone());
    Ok(Link::open(dialer.dial()?, move |line, message| {
        output.write(|stdout| pass_answer(line, message, &traffic, stdout));
    }))
}

impl Session {
    /// Returns when stdin has closed. It never writes to the client, which may not be reading.
    fn read_client(&mut self) {
        let (input, output) = (Input::default(), self.output.clone());
        let (refusals, unread) = mpsc::sync_channel::<String>(MAX_UNREAD_REFUSALS);
        thread::spawn(move || {
            unread.iter().for_each(|answer| output.write(|stdout| stdout.write_all(answer.as_bytes())));
        });
        for line in client_lines(input.clone(), MAX_LINE_MIB) {
            let sent = match line {
                ClientLine::Message(line) => self.send(&line),
                ClientLine::Refused(answer) => Err(answer),
            };
            if sent.is_err_and(|answer| !queue(answer, &refusals, &input)) {
                return;
            }
        }
    }

    /// An error is the line's answer.
    fn send(&mut self, line: &[u8]) -> Result<(), String> {
        let Some(message) = Message::parse(line) else { return Ok(()) };
        let method = message.method.as_deref();
        let request = method.and(message.id().zip(message.id));
        if let Some((_, written_id)) = request {
            self.prepare(written_id, method == Some(INITIALIZE))?;
        }
        // Held until both know of the request, so that its answer cannot come between.
        let mut traffic = lock(&self.traffic);
        if let Some((id, written_id)) = request {
            self.link.expect_answer(id, written_id.text())?;
        } else if method == Some(CANCELLED)
            && let Some(id) = message.param("requestId").and_then(Id::of)
        {
            self.link.forget(&id);
        }
        traffic.hear_client(&message, &mut Splices::default());
        drop(traffic);
        self.link.send(line);
        Ok(())
    }

    /// Sees to it that a request finds a host, which has heard this client's handshake.
    fn prepare(&mut self, id: Json<'_>, is_handshake: bool) -> Result<(), String> {
        if self.link.has_ended() {
            self.link = open_link(&mut self.dialer, &self.traffic, &self.output)
                .map_err(|failure| error_line(Some(id.text()), INTERNAL_ERROR, &failure.sentence))?;
            if !is_handshake {
                self.link.send(&self.handshake);
            }
        }
        if is_handshake {
            self.handshake = id.replaced_by(OWN_ID);
        }
        Ok(())
    }

    fn await_last_answers(&self, client: u32) {
        let (mut open, mut since) = (lock(&self.traffic).open_requests(), Instant::now());
        while open > 0 && since.elapsed() < LAST_ANSWER_TIMEOUT && parent_id() == client {
            thread::sleep(PAUSE);
            let still_open = lock(&self.traffic).open_requests();
            if still_open != open {
                (open, since) = (still_open, Instant::now());
            }
        }
    }
}

/// False if the client has closed stdin and reads nothing.
fn queue(mut answer: String, refusals: &SyncSender<String>, input: &Input) -> bool {
    let began = Instant::now();
    while let Err(TrySendError::Full(unsent)) = refusals.try_send(answer) {
        if began.elapsed() >= LAST_ANSWER_TIMEOUT && input.read_ahead() {
            return false;
        }
        answer = unsent;
        thread::sleep(PAUSE);
    }
    true
}
