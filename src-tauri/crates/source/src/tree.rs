//! The crate's front: one project's files, and all that can be asked of them.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use crate::files::{Cache, Files, SourceFile, Walk};
use crate::locate::{self, Context, Places, Snapshot, Sources};
use crate::markup::Scripts;
use crate::target::{Place, Style, Target};
use crate::tokens::{Advice, Adviser, app_of};

/// It keeps what `baseline` and `context` have read, so make a new one to see later changes.
pub struct Tree {
    files: Files,
    scripts: Scripts,
    /// By colour scheme and app.
    advisers: Cache<Rc<Adviser>>,
}

/// What is learnt when an annotation arrives.
#[derive(Debug, Default)]
pub struct Baseline {
    /// The files in which the element was sought, as they were.
    pub snapshot: Snapshot,
    pub places: Places,
    /// One for each style given.
    pub advice: Vec<Advice>,
}

impl Tree {
    /// `root` is canonical.
    pub fn on_disk(root: &Path) -> Self {
        Self { files: Files::new(root), scripts: Scripts::default(), advisers: Cache::default() }
    }

    pub fn baseline(&self, target: &Target, styles: &[Style]) -> Baseline {
        let (places, snapshot) = locate::places(&self.sources(), target);
        if styles.is_empty() {
            return Baseline { snapshot, places, advice: Vec::new() };
        }
        let app = app_of(&self.files, target);
        let load = || Rc::new(Adviser::load(&self.files, &self.scripts, app, target.is_dark));
        let adviser = self.advisers.get(&format!("{} {app}", target.is_dark), load);
        Baseline { snapshot, places, advice: styles.iter().map(|style| adviser.advise(style)).collect() }
    }

    /// `snapshot` lets it find an element that has changed since the page saw it. It may be empty.
    pub fn context(&self, target: &Target, snapshot: &Snapshot) -> Option<Context> {
        locate::context(&self.sources(), target, snapshot)
    }

    /// The lines of a component's use, which was at `place` in `snapshot`.
    pub fn call_site_context(&self, place: &Place, snapshot: &Snapshot) -> Option<Context> {
        locate::call_site_context(&self.sources(), place, snapshot)
    }

    /// The lines around one that was at `place` in `snapshot`.
    pub fn line_context(&self, place: &Place, snapshot: &Snapshot, around: u32) -> Option<Context> {
        locate::line_context(&self.sources(), place, snapshot, around)
    }

    /// `None` for a file that is not read, or is empty, as an editor leaves it for a moment when it saves.
    pub fn line_count(&self, name: &str) -> Option<usize> {
        Some(self.files.read(name)?.lines().count()).filter(|count| *count > 0)
    }

    /// Each source file once, the likeliest first. Folders are read only as far as the iterator is.
    pub fn walk(&self, app_folder: &str) -> impl Iterator<Item = SourceFile> + use<'_> {
        Walk::new(&self.files.disk, app_folder).filter_map(|name| self.files.disk.describe(&name))
    }

    /// A source file as it is now, without a BOM and with `\n` line ends.
    pub fn text(&self, name: &str) -> Option<Arc<str>> {
        self.files.disk.read(name)
    }

    /// Whether nothing is at that name. A file that is too large, ignored or unreadable is not gone.
    pub fn is_gone(&self, name: &str) -> bool {
        self.files.disk.is_gone(name)
    }

    fn sources(&self) -> Sources<'_> {
        Sources::new(&self.files, &self.scripts)
    }
}
