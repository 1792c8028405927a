//! Which pages may talk to Redline.

use std::collections::{BTreeSet, VecDeque};

use super::{Broker, Event};
use crate::model::{RefusedOrigin, RefusedPage};
use crate::{Origin, Result, store, text};

/// Any web page can add to the refused ones, so only the newest are kept, and only in memory.
const REFUSED_KEPT: usize = 20;

pub(super) struct Origins {
    allowed: BTreeSet<String>,
    refused: VecDeque<RefusedOrigin>,
}

impl Origins {
    pub fn new(allowed: Vec<String>) -> Self {
        Self { allowed: allowed.into_iter().collect(), refused: VecDeque::new() }
    }

    fn forget(&mut self, origin: &str) {
        self.refused.retain(|refused| refused.origin != origin);
    }

    /// The refused and the allowed. A page that keeps knocking must not slide under another's Allow button.
    pub fn by_name(&self) -> (Vec<RefusedPage>, Vec<String>) {
        let names: BTreeSet<&String> = self.refused.iter().map(|refused| &refused.origin).collect();
        let refused = names
            .into_iter()
            .map(|name| RefusedPage { origin: name.clone(), can_allow: Origin::parse(name).is_some() });
        (refused.collect(), self.allowed.iter().cloned().collect())
    }
}

impl Broker {
    /// Judges an `Origin` header. A refusal is remembered, because the overlay never shows one.
    pub fn admit(&self, header: &str) -> Result<Origin, RefusedOrigin> {
        let mut origins = self.0.origins.lock();
        let name = match Origin::parse(header) {
            Some(origin) if origin.is_loopback() || origins.allowed.contains(origin.as_str()) => {
                return Ok(origin);
            }
            Some(origin) => origin.to_string(),
            None => text::inline(header, 100),
        };
        let refused = RefusedOrigin { origin: name, last_seen_at: self.now() };
        origins.forget(&refused.origin);
        origins.refused.push_front(refused.clone());
        origins.refused.truncate(REFUSED_KEPT);
        self.publish(Event::OriginsChanged);
        Err(refused)
    }

    /// The newest first.
    pub fn refused_origins(&self) -> Vec<RefusedOrigin> {
        self.0.origins.lock().refused.iter().cloned().collect()
    }

    /// Takes an origin off the refused list until it is refused again.
    pub fn forget_refusal(&self, origin: &str) {
        self.0.origins.lock().forget(origin);
        self.publish(Event::OriginsChanged);
    }

    /// Admits an origin that is not loopback, or stops admitting it. Returns whether that is a change.
    pub async fn set_allowed(&self, origin: &Origin, allowed: bool) -> Result<bool> {
        let stored = origin.clone();
        let changed = self
            .0
            .store
            .write(move |change| store::origins::set_allowed(change.db, &stored, allowed))
            .await?;
        let mut origins = self.0.origins.lock();
        if allowed {
            origins.allowed.insert(origin.to_string());
            origins.forget(origin.as_str());
        } else {
            origins.allowed.remove(origin.as_str());
        }
        self.publish(Event::OriginsChanged);
        Ok(changed)
    }
}

impl RefusedOrigin {
    /// What the user can do about it.
    pub fn fix(&self) -> String {
        match Origin::parse(&self.origin) {
            Some(origin) => {
                format!("if the page is yours, run `redline allow {}`", text::shell_word(origin.as_str()))
            }
            None => "serve the page from http://localhost, not from a file or a sandboxed frame".to_owned(),
        }
    }
}
