//! A project's files, each read and listed once.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::cache::Cache;
use super::disk::Disk;
use super::names::{is_inside, join};
use super::walk::Walk;

const MAX_NAMES_IN_APP: usize = 3_000;
const MAX_NAMES: usize = 20_000;

pub(crate) struct Files {
    pub disk: Disk,
    texts: Cache<Option<Arc<str>>>,
    configs: Cache<Rc<Value>>,
    app_listings: Cache<Rc<[String]>>,
    listings: Cache<Rc<[String]>>,
}

impl Files {
    pub fn new(root: &Path) -> Self {
        let (texts, configs, app_listings, listings) = Default::default();
        Self { disk: Disk::new(root), texts, configs, app_listings, listings }
    }

    pub fn read(&self, name: &str) -> Option<Arc<str>> {
        self.texts.get(name, || self.disk.read(name))
    }

    /// A JSON file, which may have comments. Null if it is missing or does not parse.
    pub fn config(&self, folder: &str, path: &str) -> Rc<Value> {
        let name = join(folder, path).unwrap_or_default();
        self.configs.get(&name, || {
            let text = self.disk.read(&name).unwrap_or_default();
            Rc::new(jsonc_parser::parse_to_serde_value(&text, &Default::default()).unwrap_or_default())
        })
    }

    /// The likeliest source files of the app.
    pub fn in_app(&self, app_folder: &str) -> Rc<[String]> {
        self.app_listings.get(app_folder, || {
            let names = Walk::new(&self.disk, app_folder).take(MAX_NAMES_IN_APP);
            names.take_while(|name| is_inside(name, app_folder)).collect()
        })
    }

    /// The likeliest source files of the whole project.
    pub fn in_project(&self, app_folder: &str) -> Rc<[String]> {
        self.listings.get(app_folder, || Walk::new(&self.disk, app_folder).take(MAX_NAMES).collect())
    }
}
