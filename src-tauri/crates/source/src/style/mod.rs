//! What a project's stylesheets and Tailwind classes say about an element.

mod condition;
mod longhands;
mod selector;
mod sheet;
mod theme;
mod token;
mod utility;
mod value;

use std::rc::Rc;

pub(crate) use selector::{Compound, compounds};
pub(crate) use sheet::Sheet;
use theme::{Theme, Version};
pub(crate) use utility::merge_classes;

use crate::files::{Language, folders_above, join, stem};
use crate::run::Stage;
use crate::script::Script;
use crate::{Target, Tree};

const MAX_SHEETS: usize = 48;
/// The files that import an app's global stylesheets.
const ENTRIES: &[&str] = &["main", "index", "App", "app", "layout", "_app", "root", "__root"];
const CONFIGS: &[&str] =
    &["tailwind.config.ts", "tailwind.config.js", "tailwind.config.cjs", "tailwind.config.mjs"];

pub(crate) struct Styles<'a> {
    target: &'a Target,
    sheets: Vec<Loaded>,
    theme: Theme,
}

struct Loaded {
    sheet: Rc<Sheet>,
    /// False when nothing that was read imports it, so that the page may not have it.
    is_imported: bool,
}

impl<'a> Styles<'a> {
    /// The stylesheets that `scripts` and the app's entry files import, and the app's other global ones.
    pub fn load(tree: &Tree, target: &'a Target, scripts: &[Rc<Script>]) -> Self {
        let mut styles = Self { target, sheets: Vec::new(), theme: Theme::default() };
        let names = tree.nearby(&target.app_folder);
        let folders: Vec<&str> = scripts
            .iter()
            .flat_map(|script| folders_above(&script.name))
            .chain([target.app_folder.as_str()])
            .collect();
        let is_entry = |name: &&String| {
            let folder = folders_above(name).next().unwrap_or_default();
            let is_near = |folder: &str| folders.contains(&folder);
            let in_source_folder =
                matches!(stem(folder), "src" | "app" | "pages") && folders_above(folder).take(2).any(is_near);
            crate::files::has_markup(name)
                && ENTRIES.contains(&stem(name))
                && (is_near(folder) || in_source_folder)
                && tree.skim(name).is_some_and(|text| text.contains("css") || text.contains("<style"))
        };
        let entries: Vec<Rc<Script>> =
            names.iter().filter(is_entry).filter_map(|name| tree.script(name)).collect();
        let used: Vec<Rc<Script>> = tree
            .used()
            .keys()
            .filter(|name| crate::files::has_markup(name))
            .filter_map(|name| tree.script(name))
            .collect();
        for script in entries.iter().chain(&used) {
            for from in script.imports.iter().filter(|from| Language::of(from) == Some(Language::Styles)) {
                styles.add(tree, tree.resolve(&script.name, from), true);
            }
            if !script.css.is_empty() && styles.sheets.iter().all(|known| known.sheet.name != script.name) {
                styles.sheets.push(Loaded {
                    sheet: Sheet::parse(&script.name, &script.css).into(),
                    is_imported: true,
                });
            }
        }
        for name in names
            .iter()
            .filter(|name| Language::of(name) == Some(Language::Styles) && !sheet::is_module(name))
        {
            styles.add(tree, Some(name.clone()), false);
        }
        styles.theme = Theme::of(styles.sheets.iter().map(|loaded| &*loaded.sheet), target.is_dark);
        let mut configs =
            folders.iter().flat_map(|folder| CONFIGS.iter().filter_map(|config| join(folder, config)));
        if let Some(config) = configs.find_map(|name| tree.script(&name)) {
            styles.theme.add_config(Stage::new(tree, target, Vec::new()).texts_in(&config, "theme"));
        }
        styles
    }

    /// What it imports goes ahead of it, as in the browser.
    fn add(&mut self, tree: &Tree, name: Option<String>, is_imported: bool) {
        let is_new = |name: &String| self.sheets.iter().all(|known| known.sheet.name != *name);
        let name = name.filter(|name| is_new(name) && self.sheets.len() < MAX_SHEETS);
        let Some(sheet) = name.and_then(|name| tree.sheet(&name)) else { return };
        let place = self.sheets.len();
        self.sheets.push(Loaded { sheet: Rc::clone(&sheet), is_imported });
        for from in &sheet.imports {
            let (folder, file) = from.rsplit_once('/').unwrap_or((".", from));
            let spellings = [
                from.clone(),
                format!("./{from}"),
                format!("./{from}.scss"),
                format!("./{folder}/_{file}.scss"),
            ];
            self.add(tree, spellings.iter().find_map(|from| tree.resolve(&sheet.name, from)), is_imported);
        }
        self.sheets[place..].rotate_left(1);
    }

    /// Its own version of Tailwind first.
    fn versions(&self) -> [Version; 2] {
        if self.theme.version == Some(Version::Three) {
            [Version::Three, Version::Four]
        } else {
            [Version::Four, Version::Three]
        }
    }
}
