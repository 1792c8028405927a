//! The clients that a host has, and the way to each.

use std::collections::BTreeMap;
use std::io;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::Receiver;

use redline_ipc::shared::{self, Welcome, json_line};

use super::outbox::Outbox;

/// Never used twice, so a late answer cannot reach a newcomer.
pub type ClientKey = u64;

struct Client {
    shown: shared::Client,
    stream: UnixStream,
    outbox: Outbox,
}

#[derive(Default)]
pub struct Clients {
    by_age: BTreeMap<ClientKey, Client>,
    last_key: ClientKey,
}

impl Clients {
    pub fn add(&mut self, stream: &UnixStream, pid: u32) -> io::Result<ClientKey> {
        let (stream, for_writing) = (stream.try_clone()?, stream.try_clone()?);
        let outbox = Outbox::start(for_writing, |stream| drop(stream.shutdown(Shutdown::Both)));
        outbox.send(json_line(&Welcome::Ok(())));
        self.last_key += 1;
        let shown = shared::Client { name: String::new(), pid };
        self.by_age.insert(self.last_key, Client { shown, stream, outbox });
        Ok(self.last_key)
    }

    pub fn remove(&mut self, key: ClientKey) {
        self.by_age.remove(&key);
    }

    pub fn keys(&self) -> impl Iterator<Item = ClientKey> {
        self.by_age.keys().copied()
    }

    pub fn has(&self, key: ClientKey) -> bool {
        self.by_age.contains_key(&key)
    }

    pub fn note_name(&mut self, key: ClientKey, name: impl FnOnce() -> Option<String>) {
        if let Some(client) = self.by_age.get_mut(&key).filter(|client| client.shown.name.is_empty()) {
            client.shown.name = name().unwrap_or_default();
        }
    }

    pub fn shown(&self) -> Vec<shared::Client> {
        self.by_age.values().map(|client| client.shown.clone()).collect()
    }

    /// A client that has fallen too far behind is cut off. Its `wrap` then fails what it has open.
    pub fn send(&self, key: ClientKey, line: impl Into<Vec<u8>>) {
        let Some(client) = self.by_age.get(&key) else { return };
        match client.outbox.is_full() {
            true => drop(client.stream.shutdown(Shutdown::Both)),
            false => client.outbox.send(line),
        }
    }

    pub fn close_all(&mut self) -> Vec<Receiver<()>> {
        std::mem::take(&mut self.by_age).into_values().map(|client| client.outbox.close()).collect()
    }
}
