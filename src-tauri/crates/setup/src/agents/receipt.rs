//! What `setup` did to each file. Without it, `{}` and `{"mcpServers": {}}` would look the same afterwards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use redline_ipc::Home;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::file::{self, FileChange, FileError, Problem};
use crate::syntax::{Syntax, get};

/// It is stored, so fields may be added but must have a default.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Receipt {
    /// Another server's entry that had the same key.
    pub replaced: Option<Value>,
    /// How many of the objects around the entry were made for it.
    pub parents_made: usize,
    /// The file, or the outermost of its folders, if it was made for the entry.
    pub path_made: Option<PathBuf>,
    /// The part of the text that differed, without the entry and with it.
    pub old_text: String,
    pub new_text: String,
    /// In a hook's file, a receipt for each thing that was added.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub additions: BTreeMap<String, Receipt>,
}

type Receipts = BTreeMap<String, Receipt>;

impl Receipt {
    pub fn find(home: &Home, config: &Path) -> Result<Option<Self>, FileError> {
        Ok(load(home)?.1.remove(config.to_string_lossy().as_ref()))
    }

    pub fn store(home: &Home, config: &Path, receipt: Option<Self>) -> Result<(), FileError> {
        let (before, mut receipts) = load(home)?;
        let key = config.to_string_lossy().into_owned();
        receipts.remove(&key);
        receipts.extend(receipt.map(|receipt| (key, receipt)));
        let after = (!receipts.is_empty()).then(|| format!("{:#}\n", json!(receipts)));
        FileChange { path: home.receipts(), before, after }.apply(0o600)
    }

    /// For what is about to be put under `keys` in `root`.
    pub fn for_adding(root: &Value, keys: &[&str]) -> Self {
        let is_missing = |depth: &usize| get(root, &keys[..*depth]).is_none_or(Value::is_null);
        Self { parents_made: (1..keys.len()).filter(is_missing).count(), ..Self::default() }
    }

    /// `edited` is `text` without what was under `keys`. This also takes out what was made around that.
    pub fn tidy(
        &self,
        syntax: Syntax,
        text: &str,
        mut edited: String,
        keys: &[&str],
    ) -> Result<String, Problem> {
        for depth in (1..keys.len()).rev().take(self.parents_made) {
            if get(&syntax.parse(&edited)?, &keys[..depth])
                .is_some_and(|parent| [json!({}), json!([])].contains(parent))
            {
                edited = syntax.set(&edited, &keys[..depth], None)?;
            }
        }
        // Unless the entry's text has changed since, the receipt also knows the old white space.
        let meaning = |text: &str| {
            let mut root = syntax.parse(text).ok()?;
            root.as_object_mut()?.retain(|_, value| !value.is_null());
            Some(root)
        };
        let wanted = meaning(&edited);
        Ok(self.undone(text).find(|old| meaning(old) == wanted).unwrap_or(edited))
    }

    /// Keeps only what differs, because the rest of a config may hold secrets.
    pub fn with_texts(self, old: &str, new: &str) -> Self {
        let shared = |(one, other): (char, char)| (one == other).then(|| one.len_utf8());
        let start: usize = old.chars().zip(new.chars()).map_while(shared).sum();
        let (old, new) = (&old[start..], &new[start..]);
        let end: usize = old.chars().rev().zip(new.chars().rev()).map_while(shared).sum();
        Self {
            old_text: old[..old.len() - end].to_owned(),
            new_text: new[..new.len() - end].to_owned(),
            ..self
        }
    }

    /// Each way to read `text` as holding the change, with the change undone.
    fn undone(&self, text: &str) -> impl Iterator<Item = String> {
        let places = text.match_indices(&self.new_text).filter(|_| !self.new_text.is_empty());
        places.map(|(start, new)| [&text[..start], &self.old_text, &text[start + new.len()..]].concat())
    }
}

fn load(home: &Home) -> Result<(Option<String>, Receipts), FileError> {
    let text = file::read(&home.receipts())?;
    let receipts = serde_json::from_str(text.as_deref().unwrap_or("{}")).map_err(|error| {
        Problem::new(format!("{error}. Delete it; it only helps `redline setup --remove`"))
            .within(&home.receipts())
    })?;
    Ok((text, receipts))
}
