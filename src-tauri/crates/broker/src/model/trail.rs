//! What a page reads off an element about the code that made it.

use serde::{Deserialize, Serialize};

use super::Location;

/// These bound what one page's answer can make Redline store and read.
const MAX_ITEMS: usize = 24;
const MAX_STRING_BYTES: usize = 1024;

/// It is stored as JSON, so a new field must have a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trail {
    pub mark: Option<Location>,
    /// Where the components that made the element are used, innermost first.
    pub uses: Vec<Location>,
    /// The marks of its ancestors, the nearest first.
    pub around: Vec<Location>,
    /// The names of the server's components that made it, which the overlay does not see.
    pub server_components: Vec<String>,
    /// How many elements of the page come from the same line.
    pub instances: Option<u32>,
    pub language: String,
    /// Its first lines of text.
    pub own_texts: Vec<String>,
    /// Some of the page's other texts, which show its language.
    pub texts: Vec<String>,
}

impl Trail {
    pub(crate) fn bounded(mut self) -> Self {
        self.mark.take_if(|mark| mark.file.len() > MAX_STRING_BYTES);
        for places in [&mut self.uses, &mut self.around] {
            places.retain(|place| place.file.len() <= MAX_STRING_BYTES);
            places.truncate(MAX_ITEMS);
        }
        for strings in [&mut self.server_components, &mut self.own_texts, &mut self.texts] {
            strings.retain(|string| string.len() <= MAX_STRING_BYTES);
            strings.truncate(MAX_ITEMS);
        }
        self.language.truncate(self.language.floor_char_boundary(MAX_STRING_BYTES));
        self
    }

    pub(crate) fn places_mut(&mut self) -> impl Iterator<Item = &mut Location> {
        self.mark.iter_mut().chain(&mut self.uses).chain(&mut self.around)
    }
}
