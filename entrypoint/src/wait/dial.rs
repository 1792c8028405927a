//! Keeps a wait in touch with whichever broker runs.

use std::io::{BufRead, BufReader};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use redline_ipc::{Greeting, Home, WaitGreeting, WaitNews};

use super::Event;
use crate::launch::{self, RELAUNCH_DELAY};

/// Well within the quiet before a wake, so that all of a project's waits are back when one is chosen.
const QUICK_REDIAL: Duration = Duration::from_millis(50);
const QUICK_FOR: Duration = Duration::from_secs(10);
const IDLE_REDIAL: Duration = Duration::from_millis(400);

/// Returns after the last news.
pub fn keep_dialling(home: &Home, greeting: WaitGreeting, events: &Sender<Event>) {
    let (greeting, own_program) = (Greeting::Wait(greeting), launch::own_program());
    let (mut has_met_broker, mut away_since) = (false, Instant::now());
    let mut launch_due = Some(away_since);
    loop {
        if let Ok(stream) = redline_ipc::connect(home, &greeting) {
            for (news, broker) in news_from(&stream) {
                let is_last = !matches!(news, WaitNews::Listening);
                if events.send(Event::News { news, broker }).is_err() || is_last {
                    return;
                }
                has_met_broker = true;
            }
            away_since = Instant::now();
            // Only a crash leaves the socket behind.
            launch_due = home.socket().exists().then_some(away_since + RELAUNCH_DELAY);
        } else if launch_due.take_if(|due| *due <= Instant::now()).is_some() {
            let launched = own_program.as_ref().map(|program| launch::through(program, home, has_met_broker));
            if !has_met_broker && launched != Some(Ok(())) {
                let _ = events.send(Event::NoBroker(launched.and_then(Result::err)));
            }
        }
        thread::sleep(if away_since.elapsed() < QUICK_FOR { QUICK_REDIAL } else { IDLE_REDIAL });
    }
}

fn news_from(stream: &UnixStream) -> impl Iterator<Item = (WaitNews, UnixStream)> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    lines.filter_map(|line| Some((serde_json::from_str(&line).ok()?, stream.try_clone().ok()?)))
}
