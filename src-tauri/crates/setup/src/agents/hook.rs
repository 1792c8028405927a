//! The hook that lets Send wake an agent, in that agent's hooks file.

use std::path::Path;

use redline_ipc::{HOOK_SECONDS, Hook};
use serde_json::{Value, json};

use super::edited::Edited;
use super::entry::{Entry, HOME_VARIABLE, PORTABLE_PROGRAM};
use super::receipt::Receipt;
use crate::file::Problem;
use crate::install::ENTRYPOINT;
use crate::machine::Base;
use crate::syntax::{Syntax, get};

pub(super) const SYNTAX: Syntax = Syntax::JSON;
const VERSION: &[&str] = &["version"];
const APPROVALS: &[&str] = &["permissions", "allow"];

#[derive(Debug)]
pub struct HookFile {
    pub(super) hook: &'static Hook,
    pub(super) user_file: (Base, &'static str),
    pub(super) project_file: &'static str,
    /// The event at the end of a turn.
    pub(super) event: &'static str,
    /// Whether an event's list holds groups of handlers, and not handlers.
    pub(super) has_groups: bool,
    /// What a handler needs beside its command and timeout.
    pub(super) settings: fn() -> Value,
    /// Settings that only word the wake. The user may change them.
    pub(super) labels: &'static [(&'static str, &'static str)],
    pub(super) needs_version: bool,
    /// The rule that lets the agent call Redline's tools without asking.
    pub(super) approval: Option<&'static str>,
    /// What is left to the user.
    pub(super) consent: Option<&'static str>,
}

/// Redline's handler in a hooks file.
pub(super) struct Handler {
    /// The way to it, or to its group if it is alone there.
    keys: Vec<String>,
    pub spelled: Value,
    pub entry: Entry,
}

impl HookFile {
    pub(super) fn with_hook(
        &self,
        text: &str,
        earlier: Option<Receipt>,
        entry: &Entry,
    ) -> Result<Edited, Problem> {
        let root = SYNTAX.parse(text)?;
        let is_current = |own: &Handler| {
            own.entry == *entry && self.has_settings(&own.spelled) && self.missing_upgrade(&root).is_none()
        };
        let own = self.find(&root, self.event);
        let handler = self.spell(entry, own.as_ref());
        let (mut text, mut receipt) = match own {
            Some(own) if is_current(&own) => (text.to_owned(), earlier.unwrap_or_default()),
            Some(_) => (
                self.without_hook(text, earlier.clone())?.text,
                Receipt { additions: [].into(), ..earlier.unwrap_or_default() },
            ),
            None => (text.to_owned(), earlier.unwrap_or_default()),
        };
        let mut add = |name: &str,
                       keys: &[&str],
                       is_in_list: bool,
                       value: Option<Value>,
                       is_there: &dyn Fn(&Value) -> bool| {
            let root = SYNTAX.parse(&text)?;
            let Some(value) = value.filter(|_| !is_there(&root)) else { return Ok(()) };
            let (after, place) = match is_in_list {
                true => (SYNTAX.push(&text, keys, &value)?, [keys, &["0"]].concat()),
                false => (SYNTAX.set(&text, keys, Some(&value))?, keys.into()),
            };
            receipt
                .additions
                .insert(name.to_owned(), Receipt::for_adding(&root, &place).with_texts(&text, &after));
            text = after;
            Ok::<_, Problem>(())
        };
        add("version", VERSION, false, self.needs_version.then_some(json!(1)), &|root| {
            get(root, VERSION).is_some()
        })?;
        for (name, event) in self.events() {
            add(name, &["hooks", event], true, Some(handler.clone()), &|root| {
                self.find(root, event).is_some()
            })?;
        }
        add("approval", APPROVALS, true, self.approval.map(Value::from), &|root| {
            self.find_approval(root).is_some()
        })?;
        Ok(Edited { text, receipt: Some(receipt), meets_namesake: false })
    }

    /// The approval and the version go only if they were added with it.
    pub(super) fn without_hook(&self, text: &str, receipt: Option<Receipt>) -> Result<Edited, Problem> {
        let added = |name: &str| receipt.as_ref().and_then(|receipt| receipt.additions.get(name));
        let remove = |text: &str, keys: &[String], receipt: &Receipt| {
            let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
            receipt.tidy(SYNTAX, text, SYNTAX.remove(text, &keys)?, &keys)
        };
        let mut text = text.to_owned();
        if let Some((receipt, place)) = added("approval").zip(self.find_approval(&SYNTAX.parse(&text)?)) {
            text = remove(&text, &way(APPROVALS, place), receipt)?;
        }
        for (name, event) in self.events().into_iter().rev() {
            while let Some(own) = self.find(&SYNTAX.parse(&text)?, event) {
                text = remove(&text, &own.keys, added(name).unwrap_or(&Receipt::default()))?;
            }
        }
        // Hooks that came after Redline's, the file's first, rely on its version.
        let was_first = added("hook").is_some_and(|receipt| receipt.parents_made == 2);
        let is_needed = was_first && SYNTAX.parse(&text)?["hooks"].is_object();
        if let Some(receipt) = added("version").filter(|_| !is_needed) {
            text = remove(&text, &[VERSION.concat()], receipt)?;
        }
        Ok(Edited { text, receipt, meets_namesake: false })
    }

    /// Each event that gets the handler, after the name of its receipt.
    fn events(&self) -> Vec<(&'static str, &'static str)> {
        let mut events = vec![("hook", self.event)];
        events.extend(self.hook.turn_start_event.map(|event| ("turnStartHook", event)));
        events
    }

    /// What is wrong with a hook that an earlier Redline wrote, though it still wakes its agent.
    pub(super) fn missing_upgrade(&self, root: &Value) -> Option<&'static str> {
        let own = self.find(root, self.event)?;
        let has_handler =
            |event| self.find(root, event).is_some_and(|other| self.has_settings(&other.spelled));
        if own.entry.is_portable() && !own.command().contains(&portable_guard()) {
            Some("it fails for a teammate who lacks Redline")
        } else if self.hook.turn_start_event.is_some_and(|event| !has_handler(event)) {
            Some("it does not listen after Esc")
        } else if self.labels.iter().any(|(name, _)| own.spelled.get(name).is_none()) {
            Some("its wake is shown as an error")
        } else {
            None
        }
    }

    pub(super) fn find(&self, root: &Value, event: &str) -> Option<Handler> {
        let items = |list: &Value| list.as_array().cloned().unwrap_or_default().into_iter().enumerate();
        items(&root["hooks"][event]).find_map(|(place, item)| {
            let keys = way(&["hooks", event], place);
            if !self.has_groups {
                return Some(Handler { keys, entry: read_command(&item)?, spelled: item });
            }
            let (place, entry, spelled) =
                items(&item["hooks"]).find_map(|(place, one)| Some((place, read_command(&one)?, one)))?;
            let within = if item["hooks"][1].is_null() { Vec::new() } else { way(&["hooks"], place) };
            Some(Handler { keys: [keys, within].concat(), spelled, entry })
        })
    }

    /// Without them, the hook would block its agent or be cut off.
    pub(super) fn has_settings(&self, handler: &Value) -> bool {
        let settings = (self.settings)();
        handler["timeout"].is_number()
            && settings
                .as_object()
                .into_iter()
                .flatten()
                .all(|(name, value)| handler.get(name) == Some(value))
    }

    fn find_approval(&self, root: &Value) -> Option<usize> {
        get(root, APPROVALS)?.as_array()?.iter().position(|rule| self.approval.is_some_and(|own| rule == own))
    }

    /// It keeps the arguments and labels of the handler that it replaces.
    fn spell(&self, entry: &Entry, earlier: Option<&Handler>) -> Value {
        // It fails only on a NUL, which no path has.
        let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let program = if entry.is_portable() {
            format!("{} exec \"{PORTABLE_PROGRAM}\"", portable_guard())
        } else {
            quoted(&entry.words[0])
        };
        let home = entry
            .home
            .as_ref()
            .map(|home| format!("env {HOME_VARIABLE}={} ", quoted(home)))
            .unwrap_or_default();
        let mut handler = (self.settings)();
        let arguments = match earlier.and_then(|own| own.command().split_once(" wait --")) {
            Some((_, arguments)) => format!("--{arguments}"),
            None => format!("--hook {}", self.hook.agent),
        };
        handler["command"] = json!(format!("{home}{program} wait {arguments}"));
        handler["timeout"] = json!(HOOK_SECONDS);
        for (name, label) in self.labels {
            handler[name] = earlier.and_then(|own| own.spelled.get(name)).cloned().unwrap_or(json!(label));
        }
        if self.has_groups { json!({ "hooks": [handler] }) } else { handler }
    }
}

impl Handler {
    fn command(&self) -> &str {
        self.spelled["command"].as_str().unwrap_or_default()
    }
}

/// A project's hook also runs for teammates who lack Redline, after each turn.
fn portable_guard() -> String {
    format!("test ! -x \"{PORTABLE_PROGRAM}\" ||")
}

/// `None` for another program's hook.
fn read_command(handler: &Value) -> Option<Entry> {
    let words = shlex::split(handler["command"].as_str()?)?;
    let is_wait = |words: &&[String]| {
        Path::new(&words[0]).ends_with(ENTRYPOINT) && words[1] == "wait" && words[2].starts_with("--")
    };
    let program =
        words.windows(3).find(is_wait).filter(|_| words.iter().any(|word| word.starts_with("--hook")))?[0]
            .clone();
    let home = words.iter().find_map(|word| word.strip_prefix(HOME_VARIABLE)?.strip_prefix('='));
    Some(if program == PORTABLE_PROGRAM {
        Entry::portable()
    } else {
        Entry { words: vec![program], home: home.map(Into::into) }
    })
}

fn way(list: &[&str], place: usize) -> Vec<String> {
    list.iter().map(ToString::to_string).chain([place.to_string()]).collect()
}
