//! What the page said about an element, and what the user asked of it.

/// The element as the browser saw it. Paths are relative to the project's root.
#[derive(Debug, Clone, Default)]
pub struct Target {
    pub tag: String,
    pub id: Option<String>,
    pub classes: Vec<String>,
    pub selector: String,
    /// Its opening tag, with whatever follows.
    pub html: String,
    /// Cut with `...` when long. After a text edit it is the new text.
    pub text: String,
    pub original_text: Option<String>,
    pub source: Option<Place>,
    pub call_site: Option<Place>,
    /// Innermost first.
    pub frames: Vec<Frame>,
    pub trail: Trail,
    /// Texts of which the request may be about one, so that its own place is wanted.
    pub sought_texts: Vec<String>,
    /// `source` has been found to be the element's place.
    pub is_source_known: bool,
    /// The dev server's folder, which in a monorepo is not the root.
    pub app_folder: String,
    pub is_dark: bool,
}

impl Target {
    /// Where the components around it are used.
    pub(crate) fn uses(&self) -> impl Iterator<Item = &Place> {
        self.call_site.iter().chain(self.frames.iter().filter_map(|frame| frame.used_at.as_ref()))
    }
}

/// What Redline's script has read in the page. Its places are a compiler's, and so have the right lines.
#[derive(Debug, Clone, Default)]
pub struct Trail {
    pub mark: Option<Place>,
    /// Where the components that made the element are used, innermost first.
    pub uses: Vec<Place>,
    /// The marks of its ancestors, the nearest first.
    pub around: Vec<Place>,
    /// The server's components that made it, innermost first.
    pub server_components: Vec<String>,
    pub language: String,
    /// Some of the page's other texts.
    pub texts: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
}

#[derive(Debug, Clone)]
pub struct Frame {
    pub component: String,
    pub used_at: Option<Place>,
}

#[derive(Debug, Clone)]
pub struct Style {
    pub property: String,
    pub value: String,
    /// The overlay's Tailwind class for it, or empty.
    pub class: String,
}
