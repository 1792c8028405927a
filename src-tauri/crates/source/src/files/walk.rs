//! Lists a project's source files, the likeliest first.

use std::collections::VecDeque;

use super::disk::{Disk, Entry};

const MAX_ENTRIES: usize = 200_000;
/// A folder gives way after this many entries, so that a huge one cannot hide its neighbours.
const ENTRIES_PER_TURN: usize = 64;
const SOURCE_FOLDERS: &[&str] = &[
    "src",
    "app",
    "components",
    "pages",
    "ui",
    "styles",
    "locales",
    "locale",
    "messages",
    "i18n",
    "lang",
    "translations",
];

/// Goes breadth first, and opens a folder only when its turn comes.
pub(crate) struct Walk<'a> {
    disk: &'a Disk,
    app_folder: String,
    /// The app's source folders, its other folders, and the same two for the rest of the project.
    queues: [VecDeque<Folder>; 4],
    found: VecDeque<String>,
    budget: usize,
}

struct Folder {
    name: String,
    /// Those still to come, once it has been opened.
    entries: Option<std::vec::IntoIter<Entry>>,
}

impl<'a> Walk<'a> {
    pub fn new(disk: &'a Disk, app_folder: &str) -> Self {
        let app_folder = app_folder.trim_end_matches('/');
        let has_own_folder = disk.linked_folder(app_folder).is_some_and(|real| real == app_folder);
        let mut walk = Self {
            disk,
            app_folder: if has_own_folder { app_folder.to_owned() } else { String::new() },
            queues: Default::default(),
            found: VecDeque::new(),
            budget: MAX_ENTRIES,
        };
        walk.enqueue(Folder { name: String::new(), entries: None });
        if has_own_folder {
            walk.enqueue(Folder { name: app_folder.to_owned(), entries: None });
        }
        walk
    }

    fn enqueue(&mut self, folder: Folder) {
        let in_app = std::path::Path::new(&folder.name).strip_prefix(&self.app_folder).ok();
        let queue = match in_app.and_then(|path| path.to_str()) {
            Some(path) if leads_to_source(path) => 0,
            Some(_) => 1,
            None if leads_to_source(&folder.name) => 2,
            None => 3,
        };
        self.queues[queue].push_back(folder);
    }

    fn take_turn(&mut self, Folder { name, entries }: Folder) {
        let mut entries = entries.unwrap_or_else(|| self.disk.list(&name, &mut self.budget).into_iter());
        for entry in entries.by_ref().take(ENTRIES_PER_TURN) {
            if !entry.is_folder && self.disk.allows_file(&entry.name) {
                self.found.push_back(entry.name);
            } else if entry.is_folder && entry.name != self.app_folder && self.disk.allows_folder(&entry.name)
            {
                self.enqueue(Folder { name: entry.name, entries: None });
            }
        }
        if entries.len() > 0 {
            self.enqueue(Folder { name, entries: Some(entries) });
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        while self.found.is_empty() {
            let folder = self.queues.iter_mut().find_map(VecDeque::pop_front)?;
            self.take_turn(folder);
        }
        self.found.pop_front()
    }
}

/// `public` counts for the sake of `public/locales`, and its other folders do not.
fn leads_to_source(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    path.is_empty() || path == "public" || path.split('/').any(|part| SOURCE_FOLDERS.contains(&part))
}
