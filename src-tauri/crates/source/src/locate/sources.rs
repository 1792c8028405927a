//! The scripts that one annotation may read, and the work that it may cause.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::files::{Cache, Files, resolve_script};
use crate::markup::{Element, Script, Scripts, parse};
use crate::target::Place;

const MAX_STEPS: usize = 4_000_000;
/// Finding an import's file asks the disk.
const STEPS_PER_LOOKUP: usize = 1_000;
const STEPS_PER_FILE: usize = 10_000;

/// Each file's text, by its path from the project's root.
pub type Snapshot = BTreeMap<String, Arc<str>>;

pub(crate) struct Sources<'a> {
    pub files: &'a Files,
    scripts: &'a Scripts,
    /// These stand in for today's files.
    snapshot: Snapshot,
    opened: Cache<Option<Rc<Script>>>,
    imports: Cache<Option<String>>,
    steps: Cell<usize>,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a Files, scripts: &'a Scripts) -> Self {
        let (snapshot, opened, imports, steps) = Default::default();
        Self { files, scripts, snapshot, opened, imports, steps }
    }

    pub(super) fn as_in(&self, snapshot: &Snapshot) -> Self {
        Self { snapshot: snapshot.clone(), ..Self::new(self.files, self.scripts) }
    }

    pub(super) fn script(&self, name: &str) -> Option<Rc<Script>> {
        self.opened.get(name, || {
            let today = self.files.read(name);
            let text = self.snapshot.get(name).or(today.as_ref())?;
            if !self.spend(STEPS_PER_FILE + text.len()) {
                return None;
            }
            if today.as_ref() == Some(text) { self.scripts.get(self.files, name) } else { parse(name, text) }
        })
    }

    pub(super) fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        self.imports.get(&format!("{importer}\0{specifier}"), || {
            self.spend(STEPS_PER_LOOKUP);
            resolve_script(self.files, importer, specifier)
        })
    }

    /// Counts steps of work, and says whether they may be taken.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get() + steps);
        self.steps.get() <= MAX_STEPS
    }
}

/// One element of one file.
#[derive(Debug, Clone)]
pub(super) struct Node {
    pub script: Rc<Script>,
    pub index: usize,
}

impl Node {
    pub fn all_in(script: &Rc<Script>) -> impl Iterator<Item = Self> + use<> {
        let script = Rc::clone(script);
        (0..script.elements.len()).map(move |index| Self { script: Rc::clone(&script), index })
    }

    pub fn element(&self) -> &Element {
        &self.script.elements[self.index]
    }

    pub fn file(&self) -> &str {
        &self.script.name
    }
}

/// The `tag` that starts there, or else the component.
pub(super) fn node_at(sources: &Sources<'_>, place: &Place, tag: &str) -> Option<Node> {
    let script = sources.script(&place.file)?;
    let fits = |node: &Node| {
        let element = node.element();
        Some(element.first_line) == place.line
            && (element.name.eq_ignore_ascii_case(tag) || element.is_component())
    };
    let rank = |node: &Node| {
        (Some(node.element().column) != place.column, !node.element().name.eq_ignore_ascii_case(tag))
    };
    Node::all_in(&script).filter(fits).min_by_key(rank)
}
