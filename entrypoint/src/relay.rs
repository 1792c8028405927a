//! Passes bytes between the agent and the broker.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// How long the broker's last answers may take once the agent has closed stdin.
const LAST_ANSWERS: Duration = Duration::from_millis(800);

enum Closed {
    Agent,
    Broker,
}

/// Returns when the agent is done, or with an error when the broker goes away first.
pub fn run(broker: UnixStream) -> io::Result<()> {
    let (report_requests, closed) = mpsc::channel();
    let report_answers = report_requests.clone();
    let requests = broker.try_clone()?;

    thread::spawn(move || {
        let side = match pump(io::stdin().lock(), &requests) {
            Stopped::Reading => Closed::Agent,
            Stopped::Writing => Closed::Broker,
        };
        // Reported first, so that the broker's hang-up in reply is not taken for a failure.
        let _ = report_requests.send(side);
        let _ = requests.shutdown(Shutdown::Write);
    });
    thread::spawn(move || {
        let _ = report_answers.send(match pump(&broker, io::stdout().lock()) {
            Stopped::Reading => Closed::Broker,
            Stopped::Writing => Closed::Agent,
        });
    });

    match closed.recv() {
        Ok(Closed::Agent) => {
            let _ = closed.recv_timeout(LAST_ANSWERS);
            Ok(())
        }
        Ok(Closed::Broker) | Err(_) => Err(io::Error::other(
            "Redline stopped; open the app or run `redline serve`, then reconnect this MCP server",
        )),
    }
}

enum Stopped {
    Reading,
    Writing,
}

/// Unlike `io::copy`, this flushes each piece and tells which end stopped.
fn pump(mut from: impl Read, mut to: impl Write) -> Stopped {
    let mut buffer = [0; 32 * 1024];
    loop {
        let length = match from.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return Stopped::Reading,
            Ok(length) => length,
        };
        if to.write_all(&buffer[..length]).and_then(|()| to.flush()).is_err() {
            return Stopped::Writing;
        }
    }
}
