//! Brings events to the relay. Waking a thread takes longer than passing a line on, so the thread that has
//! read a line also handles it, if the relay is free. Everything else waits for the relay's own thread.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::{Event, Relay};
use crate::client_lines::ClientLine;
use crate::lock::lock;

#[derive(Clone)]
pub struct Inbox {
    relay: Weak<Mutex<Relay>>,
    queue: Sender<Event>,
    queued: Arc<AtomicUsize>,
}

impl Inbox {
    pub fn new(relay: Weak<Mutex<Relay>>, queue: Sender<Event>) -> Self {
        Self { relay, queue, queued: Arc::default() }
    }

    /// It never waits for the relay, so a reader goes on while that is stuck in a write.
    pub fn send(&self, event: Event) {
        let relay = self.relay.upgrade();
        let rest = match relay.as_deref().map(Mutex::try_lock) {
            // No event overtakes an earlier one.
            Some(Ok(mut relay)) if self.queued.load(Ordering::SeqCst) == 0 => relay.pass_on(event),
            _ => Some(event),
        };
        if let Some(event) = rest {
            self.queued.fetch_add(1, Ordering::SeqCst);
            let _ = self.queue.send(event);
        }
    }
}

/// The relay's own thread. It returns when the relay is done, or the agent no longer reads.
pub(super) fn handle_queue(shared: &Mutex<Relay>, events: &Receiver<Event>) {
    let mut relay = lock(shared);
    while relay.maintain().is_ok() && !relay.is_done() {
        relay.free_places();
        relay.wakes_at = relay.next_step();
        let time =
            relay.wakes_at.map_or(Duration::MAX, |step| step.saturating_duration_since(Instant::now()));
        drop(relay);
        let event = events.recv_timeout(time);
        relay = lock(shared);
        let Ok(event) = event else { continue };
        relay.inbox.queued.fetch_sub(1, Ordering::SeqCst);
        if relay.handle(event).is_err() {
            break;
        }
    }
}

impl Relay {
    /// Handles a line on the thread that has read it, while a broker answers. Returns what is left for the relay's own.
    fn pass_on(&mut self, event: Event) -> Option<Event> {
        if self.link.is_none() || self.silent_since.is_some() || self.ends_at.is_some() {
            return Some(event);
        }
        match event {
            Event::FromAgent(ClientLine::Message(line)) => match self.forward(line) {
                // Stuck in a write to the agent, this thread would not see stdin close.
                Some(refusal) => return Some(Event::FromAgent(ClientLine::Refused(refusal))),
                None => self.places.note_line(),
            },
            Event::FromBroker(..) => {
                if let Err(error) = self.handle(event) {
                    return Some(Event::WriteFailed(error));
                }
            }
            other => return Some(other),
        }
        if self.session.open().is_empty() {
            self.next_probe = None;
        }
        self.free_places();
        let is_sooner =
            self.next_step().is_some_and(|step| self.wakes_at.is_none_or(|planned| step < planned));
        is_sooner.then_some(Event::StepPlanned)
    }

    fn free_places(&mut self) {
        self.places.free_all_but(self.session.open().len() - self.session.watches());
    }
}
