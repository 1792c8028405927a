//! Follows names through constants, lists, props and imports to the strings that they may stand for.
//!
//! It decides no condition, so it gives all that a value could be, at the cost of one pass.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::sources::{Node, Sources};
use crate::files::Language;
use crate::markup::{ANY_KEY, Binding, Kind, MAX_KEYS, Name, Origin, Script, Span};

const MAX_STEPS: usize = 5_000;
/// This also bounds how deep imports that lead in a circle recurse.
const STEPS_PER_IMPORT: usize = 25;
const MAX_MODULES: usize = 12;
const TEXT_BYTES_PER_STEP: usize = 32;

/// The uses of each component, by its name.
pub(super) type Uses = HashMap<Name, Vec<Node>>;

pub(super) enum Leaf {
    Text(Name),
    /// An object's key, which is a class in `clsx({ open: isOpen })`.
    Key(Name),
    /// A value that the project's scripts do not hold, with the last key that was asked of it.
    Unknown(Option<Name>),
    Component(Rc<Script>, Span),
    Element(Node),
}

/// Yields leaves in the order of the source.
pub(super) struct Trace<'a> {
    sources: &'a Sources<'a>,
    uses: &'a Uses,
    /// Code that is still to be read, and the keys that are wanted of it.
    waiting: Vec<(Rc<Script>, Span, Vec<Name>)>,
    seen: HashSet<(*const Script, Span, Vec<Name>)>,
    modules: HashSet<String>,
    steps: usize,
}

impl<'a> Trace<'a> {
    pub fn new(sources: &'a Sources<'a>, uses: &'a Uses) -> Self {
        Self { sources, uses, waiting: Vec::new(), seen: HashSet::new(), modules: HashSet::new(), steps: 0 }
    }

    pub fn add_tag(&mut self, node: &Node) {
        self.add(&node.script, node.element().tag.clone(), Vec::new());
    }

    pub fn add_prop(&mut self, node: &Node, prop: &str) {
        self.add(&node.script, node.element().props.clone(), vec![prop.into()]);
    }

    pub fn add(&mut self, script: &Rc<Script>, span: Span, keys: Vec<Name>) {
        self.steps += 1;
        if keys.len() <= MAX_KEYS && self.seen.insert((Rc::as_ptr(script), span.clone(), keys.clone())) {
            self.waiting.push((Rc::clone(script), span, keys));
        }
    }

    fn read(&mut self, script: &Rc<Script>, kind: &Kind, inside: Span, keys: &[Name]) -> Option<Leaf> {
        match (kind, keys.split_first()) {
            (Kind::Name { symbol, path }, _) => {
                let keys = [path.get(1..path.len().min(MAX_KEYS)).unwrap_or_default(), keys].concat();
                let bindings = symbol.and_then(|symbol| script.bindings.get(&symbol));
                if !bindings.is_some_and(|bindings| self.follow(script, bindings, &keys)) {
                    return Some(Leaf::Unknown(keys.last().cloned()));
                }
            }
            (Kind::Code, _) => self.add(script, inside, keys.to_vec()),
            (Kind::Field(key), Some((wanted, rest))) => {
                if key == wanted || &**wanted == ANY_KEY {
                    self.add(script, inside, rest.to_vec());
                }
            }
            (Kind::Field(key), None) => {
                self.add(script, inside, Vec::new());
                return Some(Leaf::Key(Name::clone(key)));
            }
            (Kind::Text(text), None) => {
                self.steps += text.len() / TEXT_BYTES_PER_STEP;
                return Some(Leaf::Text(Name::clone(text)));
            }
            (Kind::Component, None) => return Some(Leaf::Component(Rc::clone(script), inside)),
            (Kind::Element(index), None) => {
                return Some(Leaf::Element(Node { script: Rc::clone(script), index: *index }));
            }
            (Kind::Aside, _) | (_, Some(_)) => {}
        }
        None
    }

    /// Returns whether all of it leads to the project's own code.
    fn follow(&mut self, script: &Rc<Script>, bindings: &[Binding], keys: &[Name]) -> bool {
        let mut is_known = true;
        for binding in bindings {
            let keys = [&binding.keys, keys].concat();
            match &binding.origin {
                Origin::Code(span) => self.add(script, span.clone(), keys),
                Origin::Module(from) => is_known &= self.import(script, from, &keys).is_some(),
                Origin::Props(component) => {
                    let uses = self.uses.get(component).map_or(&[][..], Vec::as_slice);
                    is_known &= !uses.is_empty();
                    for used in uses.iter().rev() {
                        self.add(&used.script, used.element().props.clone(), keys.clone());
                    }
                }
            }
        }
        is_known
    }

    /// The first key is the name of an export.
    fn import(&mut self, importer: &Script, from: &str, keys: &[Name]) -> Option<()> {
        let (export, rest) = keys.split_first()?;
        let module = self.module(importer, from, export)?;
        if let Some(bindings) = module.exports.get(&**export) {
            return self.follow(&module, bindings, rest).then_some(());
        }
        if Language::of(&module.name) == Some(Language::Json) {
            return self.follow(&module, module.exports.get("default")?, keys).then_some(());
        }
        module.forwards.iter().find_map(|from| self.import(&module, from, keys))
    }

    /// `None` also for one that cannot have the export, as most files behind an `export *` cannot.
    fn module(&mut self, importer: &Script, from: &str, export: &str) -> Option<Rc<Script>> {
        self.steps += STEPS_PER_IMPORT;
        if self.steps >= MAX_STEPS {
            return None;
        }
        let name = self.sources.resolve(&importer.name, from)?;
        let text = self.sources.files.read(&name)?;
        if export != "default" && !text.contains(export) && !text.contains("export *") {
            return None;
        }
        self.modules.insert(name.clone());
        if self.modules.len() > MAX_MODULES {
            return None;
        }
        self.sources.script(&name)
    }
}

impl Iterator for Trace<'_> {
    type Item = Leaf;

    fn next(&mut self) -> Option<Leaf> {
        while self.steps < MAX_STEPS {
            let (script, span, keys) = self.waiting.pop()?;
            let Some((kind, inside)) = script.outermost(span.clone()).next() else { continue };
            self.waiting.push((Rc::clone(&script), inside.end..span.end, keys.clone()));
            let steps_before = self.steps;
            self.steps += 1;
            let leaf = self.read(&script, kind, inside, &keys);
            if !self.sources.spend(self.steps - steps_before) {
                return None;
            }
            if leaf.is_some() {
                return leaf;
            }
        }
        None
    }
}
