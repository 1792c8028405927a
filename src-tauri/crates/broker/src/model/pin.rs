//! What a page notes about an edit's element, so that any page can find and measure it later.
//! It is stored as JSON, so a new field must have a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Page;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pin {
    pub target: Locator,
    /// Its first line of text, or what a screen reader calls it.
    pub label: Option<String>,
    pub parent: Option<Locator>,
    /// Its neighbours as the user saw them. For a move they are those at the new place.
    pub previous: Option<Locator>,
    pub next: Option<Locator>,
    /// For a move, those at the old place.
    pub former_place: Option<Neighbours>,
    /// For a move, the new place in words.
    pub asked_place: Option<String>,
    /// Its left and top within its parent, without the preview.
    pub offset: (f64, f64),
    /// What the code gave it, for each property that was asked for.
    pub before: BTreeMap<String, String>,
    /// For each property and each kind of element: how many had the asked value, and how many did not.
    pub census: BTreeMap<String, BTreeMap<String, (u32, u32)>>,
    pub scene: Scene,
    /// Hashes of the errors that the page had already.
    pub errors: Vec<u32>,
    /// The page was loaded at this address and watched from its start, so a fresh load has no other errors.
    pub knows_all_errors: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Neighbours {
    pub parent: Option<Locator>,
    pub previous: Option<Locator>,
    pub next: Option<Locator>,
}

/// The signs by which an element is known in another load of the page, or after its code has changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Locator {
    pub tag: String,
    /// Attributes that name it, such as `id` and `href`.
    pub names: BTreeMap<String, String>,
    /// Its source mark, `file:line:column`.
    pub mark: String,
    pub classes: Vec<String>,
    /// Any of these is its text.
    pub texts: Vec<String>,
    /// The words next to it.
    pub context: Vec<String>,
    /// From the body down: each step's tag, its place among siblings of that tag, and their number.
    pub path: Vec<(String, u32, u32)>,
    /// Its place among the page's elements of its kind, and their number.
    pub ordinal: (u32, u32),
    /// How well the most similar other element fitted these signs.
    pub rival: f64,
    /// The attributes that say whether it and its ancestors are selected, open or checked.
    pub state: String,
    /// It was there before the user clicked or typed, so a fresh load has it too.
    pub is_from_load: bool,
    pub is_visible: bool,
}

/// How to load the page again as the user saw it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    pub page: Page,
    /// A hash of the query and the fragment, which may hold a secret and stay in the browser.
    pub query_hash: u32,
    pub prefers_dark: bool,
    /// The root element's attributes that choose the theme.
    pub root_attributes: BTreeMap<String, String>,
    /// The entries of `localStorage` that choose the theme or the language.
    pub preferences: BTreeMap<String, String>,
}
