//! Tells whether two annotations are about the same thing.

use crate::ids::digest;
use crate::model::Content;

/// The overlay cuts an element's text at 117 characters.
const WORDS_CHARS: usize = 60;
/// These tell apart links and pictures that read the same.
const NAMING_ATTRIBUTES: [&str; 4] = [" href=", " src=", " alt=", " aria-label="];

/// Hashes of what an annotation is about.
pub(crate) struct Subject {
    pub element: [u8; 32],
    /// The element's own text and names, which tell the items of a list apart.
    pub words: [u8; 32],
    /// The address. It tells subjects apart only when both have one.
    pub page: Option<[u8; 32]>,
}

impl Subject {
    pub fn of(content: &Content) -> Self {
        let element = &content.element;
        let file = content.source.as_ref().map(|source| &source.file);
        let components: Vec<&str> = content.react_stack.iter().map(|frame| frame.name.as_str()).collect();
        // A preview is as rendered, so its spaces and its case may differ from the original text's.
        let text = content.text_change.as_ref().map_or(&element.text_preview, |change| &change.original_text);
        let letters = text.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase);
        let opening_tag = element.target_html.split('>').next().unwrap_or_default();
        let names = NAMING_ATTRIBUTES.map(|name| opening_tag.split_once(name)?.1.split('"').nth(1));
        Self {
            element: digest(&(&element.dom_selector, file, components, &content.comment_text)),
            words: digest(&(letters.take(WORDS_CHARS).collect::<String>(), names)),
            page: content.page.as_ref().map(|page| digest(&(&page.path, &content.query_hash))),
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.words == other.words && self.page.zip(other.page).is_none_or(|(own, other)| own == other)
    }
}
