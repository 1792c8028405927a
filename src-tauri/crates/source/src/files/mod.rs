//! A project's source files, on disk or in a snapshot, each read and parsed once.

mod disk;
mod imports;
mod names;
mod walk;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use disk::Disk;
pub use disk::SourceFile;
pub(crate) use names::{Language, folders_above, has_markup, join, stem};
use walk::Walk;

use crate::script::Script;
use crate::style::Sheet;

/// These bound the work for one annotation, whatever the size of the project.
const MAX_FILES: usize = 160;
const MAX_STEPS: u32 = 1_500_000;
const NEARBY_ENTRIES: usize = 3_000;
const ALL_ENTRIES: usize = 20_000;

/// Each file's text, by its path from the project's root.
pub type Snapshot = BTreeMap<String, Arc<str>>;

/// It keeps what it has read, so make a new one to see later changes.
pub struct Tree {
    origin: Origin,
    texts: Cache<Option<Arc<str>>>,
    scripts: Cache<Option<Rc<Script>>>,
    sheets: Cache<Rc<Sheet>>,
    listings: Cache<Rc<[String]>>,
    /// These three are for the annotation at hand.
    imports: Cache<Option<String>>,
    used: RefCell<Snapshot>,
    steps: Cell<u32>,
}

enum Origin {
    Disk(Box<Disk>),
    Snapshot(Snapshot),
}

impl Tree {
    /// `root` is canonical.
    pub fn on_disk(root: &Path) -> Self {
        Self::new(Origin::Disk(Box::new(Disk::new(root))))
    }

    /// Each source file once, the likeliest first. Folders are read only as far as the iterator is.
    pub fn walk(&self, app_folder: &str) -> impl Iterator<Item = SourceFile> + use<'_> {
        let names = self.disk().map(|disk| Walk::new(disk, app_folder));
        names.into_iter().flatten().filter_map(|name| self.disk()?.describe(&name))
    }

    /// A source file as it is now, without a BOM and with `\n` line ends.
    pub fn text(&self, name: &str) -> Option<Arc<str>> {
        self.disk()?.read(name)
    }

    /// Whether nothing is at that name. A file that is too large, ignored or unreadable is not gone.
    pub fn is_gone(&self, name: &str) -> bool {
        self.disk().is_some_and(|disk| disk.is_gone(name))
    }

    fn disk(&self) -> Option<&Disk> {
        match &self.origin {
            Origin::Disk(disk) => Some(disk),
            Origin::Snapshot(_) => None,
        }
    }

    pub(crate) fn of(snapshot: &Snapshot) -> Self {
        Self::new(Origin::Snapshot(snapshot.clone()))
    }

    fn new(origin: Origin) -> Self {
        let (texts, scripts, sheets, listings, imports, used, steps) = Default::default();
        Self { origin, texts, scripts, sheets, listings, imports, used, steps }
    }

    /// Starts the work for another annotation.
    pub(crate) fn begin(&self) {
        self.imports.0.take();
        self.used.take();
        self.steps.set(0);
    }

    /// Everything that was read since [`Self::begin`].
    pub(crate) fn used(&self) -> Snapshot {
        self.used.borrow().clone()
    }

    /// Counts a step of work, and says whether it may be taken.
    pub(crate) fn step(&self) -> bool {
        self.steps.set(self.steps.get().saturating_add(1));
        !self.is_spent()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    /// Reads a file without making it part of the snapshot.
    pub(crate) fn skim(&self, name: &str) -> Option<Arc<str>> {
        self.texts.get(name, || match &self.origin {
            Origin::Disk(disk) => disk.read(name),
            Origin::Snapshot(files) => files.get(name).cloned(),
        })
    }

    pub(crate) fn read(&self, name: &str) -> Option<Arc<str>> {
        let text = self.skim(name)?;
        let mut used = self.used.borrow_mut();
        if !used.contains_key(name) {
            if used.len() >= MAX_FILES {
                return None;
            }
            used.insert(name.to_owned(), Arc::clone(&text));
        }
        Some(text)
    }

    /// `None` also for a file with a syntax error.
    pub(crate) fn script(&self, name: &str) -> Option<Rc<Script>> {
        let language = Language::of(name)
            .filter(|language| matches!(language, Language::Script | Language::Html | Language::Json))?;
        let text = self.read(name)?;
        self.scripts.get(name, || Script::parse(name, &text, language).map(Rc::new))
    }

    pub(crate) fn sheet(&self, name: &str) -> Option<Rc<Sheet>> {
        let text = (Language::of(name)? == Language::Styles).then(|| self.read(name))??;
        Some(self.sheets.get(name, || Rc::new(Sheet::parse(name, &text))))
    }

    /// The first source files under `folder`, with the usual source folders ahead of the rest.
    pub(crate) fn nearby(&self, folder: &str) -> Rc<[String]> {
        self.list(folder, NEARBY_ENTRIES)
    }

    pub(crate) fn all(&self, folder: &str) -> Rc<[String]> {
        self.list(folder, ALL_ENTRIES)
    }

    fn list(&self, folder: &str, entries: usize) -> Rc<[String]> {
        self.listings.get(&format!("{entries} {folder}"), || {
            let mut names: Vec<String> = match &self.origin {
                Origin::Disk(disk) => Walk::new(disk, folder)
                    .take(entries)
                    .take_while(|name| Path::new(name).starts_with(folder))
                    .collect(),
                Origin::Snapshot(files) => {
                    files.keys().filter(|name| Path::new(name).starts_with(folder)).cloned().collect()
                }
            };
            // The same order from either origin, so that a snapshot leads to the same choices.
            names.sort_by_cached_key(|name| (name.matches('/').count(), name.clone()));
            names.into()
        })
    }
}

struct Cache<T>(RefCell<HashMap<String, T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Cache<T> {
    fn get(&self, key: &str, make: impl FnOnce() -> T) -> T {
        if let Some(known) = self.0.borrow().get(key) {
            return known.clone();
        }
        let made = make();
        self.0.borrow_mut().insert(key.to_owned(), made.clone());
        made
    }
}
