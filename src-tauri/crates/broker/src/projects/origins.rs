//! Which pages may talk to Redline.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::context::Context;
use crate::model::{RefusedOrigin, RefusedPage};
use crate::{Event, Origin, Result, store, text};

/// Any web page can add to the refused ones, so only the newest are kept, and only in memory.
const REFUSED_KEPT: usize = 20;

#[derive(Clone)]
pub struct Origins {
    context: Context,
    known: Arc<Mutex<Known>>,
}

struct Known {
    allowed: BTreeSet<String>,
    refused: VecDeque<RefusedOrigin>,
}

impl Known {
    fn forget(&mut self, origin: &str) {
        self.refused.retain(|refused| refused.origin != origin);
    }
}

impl Origins {
    pub(crate) fn new(context: &Context, allowed: Vec<String>) -> Self {
        let known = Known { allowed: allowed.into_iter().collect(), refused: VecDeque::new() };
        Self { context: context.clone(), known: Arc::new(Mutex::new(known)) }
    }

    /// The refused and the allowed. A page that keeps knocking must not slide under another's Allow button.
    pub(crate) fn by_name(&self) -> (Vec<RefusedPage>, Vec<String>) {
        let known = self.known.lock();
        let names: BTreeSet<&String> = known.refused.iter().map(|refused| &refused.origin).collect();
        let refused = names
            .into_iter()
            .map(|name| RefusedPage { origin: name.clone(), can_allow: Origin::parse(name).is_some() });
        (refused.collect(), known.allowed.iter().cloned().collect())
    }

    /// Judges an `Origin` header. A refusal is remembered, because the overlay never shows one.
    pub fn admit(&self, header: &str) -> Result<Origin, RefusedOrigin> {
        let mut origins = self.known.lock();
        let name = match Origin::parse(header) {
            Some(origin) if origin.is_loopback() || origins.allowed.contains(origin.as_str()) => {
                return Ok(origin);
            }
            Some(origin) => origin.to_string(),
            None => text::inline(header, 100),
        };
        let refused = RefusedOrigin { origin: name, last_seen_at: self.context.now() };
        origins.forget(&refused.origin);
        origins.refused.push_front(refused.clone());
        origins.refused.truncate(REFUSED_KEPT);
        self.context.publish(Event::OriginsChanged);
        Err(refused)
    }

    /// The newest first.
    pub fn refused_origins(&self) -> Vec<RefusedOrigin> {
        self.known.lock().refused.iter().cloned().collect()
    }

    /// Takes an origin off the refused list until it is refused again.
    pub fn forget_refusal(&self, origin: &str) {
        self.known.lock().forget(origin);
        self.context.publish(Event::OriginsChanged);
    }

    /// Admits an origin that is not loopback, or stops admitting it. Returns whether that is a change.
    pub async fn set_allowed(&self, origin: &Origin, allowed: bool) -> Result<bool> {
        let stored = origin.clone();
        let changed = self
            .context
            .store
            .write(move |change| store::origins::set_allowed(change.db, &stored, allowed))
            .await?;
        let mut origins = self.known.lock();
        if allowed {
            origins.allowed.insert(origin.to_string());
            origins.forget(origin.as_str());
        } else {
            origins.allowed.remove(origin.as_str());
        }
        self.context.publish(Event::OriginsChanged);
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
