//! A file, reduced to what it could put on a page. Conditions and operators are left out.
//!
//! Its tree is stored flat, in the order of the source, so that nothing recurses over it.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// A run of [`Script::pieces`].
pub(crate) type Span = Range<usize>;

/// Shared, so that a long one that is copied often takes its memory once.
pub(crate) type Name = Arc<str>;

/// The key of a list's items, and of a field whose key is computed.
pub(crate) const ANY_KEY: &str = "[]";
/// A value that lies deeper in an object is not followed.
pub(crate) const MAX_KEYS: usize = 8;
/// Enough to tell any two elements apart.
const MAX_WORDS: usize = 200;
const MAX_COUNTED_BYTES: usize = 500;

#[derive(Debug, Default)]
pub(crate) struct Script {
    pub name: String,
    pub pieces: Vec<Piece>,
    /// In the order of their opening tags.
    pub elements: Vec<Element>,
    /// All that each declared name may stand for, by its symbol.
    pub bindings: HashMap<usize, Vec<Binding>>,
    pub exports: HashMap<String, Vec<Binding>>,
    /// The specifiers of `export * from`.
    pub forwards: Vec<String>,
    pub imports: Vec<String>,
    /// The text of an HTML file's `<style>` elements.
    pub css: String,
    /// In a script, the line of each piece that is a string.
    pub text_lines: HashMap<usize, u32>,
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub kind: Kind,
    /// The pieces after it, up to this one, are inside it.
    pub end: usize,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Text(Name),
    /// `plan.name` has the path `plan`, `name`. A global has no symbol.
    Name {
        symbol: Option<usize>,
        path: Vec<Name>,
    },
    /// An object's field, a list's item or an element's attribute.
    Field(Name),
    /// What stands between braces in JSX.
    Code,
    /// Code whose value goes nowhere by itself, such as a condition or a declaration.
    Aside,
    Component,
    Element(usize),
}

/// What is found under `keys` in `origin`.
#[derive(Debug, Clone)]
pub(crate) struct Binding {
    pub origin: Origin,
    pub keys: Vec<Name>,
}

impl Binding {
    pub(super) fn to(code: Span) -> Self {
        Self { origin: Origin::Code(code), keys: Vec::new() }
    }

    pub(super) fn under(&self, key: &str) -> Self {
        let keys = self.keys.iter().cloned().chain([key.into()]).take(MAX_KEYS).collect();
        Self { origin: self.origin.clone(), keys }
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Origin {
    Code(Span),
    Module(Name),
    /// Those of the component of this name.
    Props(Name),
}

#[derive(Debug, Default)]
pub(crate) struct Element {
    pub name: String,
    pub tag: Span,
    /// Its attributes, and a last field for its `children`.
    pub props: Span,
    pub children: Span,
    pub first_line: u32,
    /// In UTF-16 units and from 1, as in a source mark.
    pub column: u32,
    pub opening_ends: u32,
    pub last_line: u32,
    pub parent: Option<usize>,
    /// It has `{...props}`, and no children of its own.
    pub passes_on: bool,
    /// The name of the component around it, or empty.
    pub component: Name,
    /// Its `:nth-of-type`, where its earlier siblings are all plain tags.
    pub nth: Option<usize>,
}

impl Element {
    pub fn is_plain_tag(&self) -> bool {
        self.name.starts_with(|first: char| first.is_ascii_lowercase()) && !self.name.contains('.')
    }

    /// Vue's may be written as `my-button`.
    pub fn is_component(&self) -> bool {
        !self.is_plain_tag() || self.name.contains('-') || self.name == "component"
    }

    /// `Item` for `Menu.Item`.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Its props without its children.
    pub fn attributes(&self) -> Span {
        if self.children.is_empty() { self.props.clone() } else { self.props.start..self.children.start }
    }

    /// For an element of a script.
    pub fn is_within(&self, code: &Span) -> bool {
        code.start < self.tag.start && self.tag.start <= code.end
    }

    pub fn lines(&self) -> RangeInclusive<u32> {
        self.first_line..=self.last_line
    }

    pub fn opening_lines(&self) -> RangeInclusive<u32> {
        self.first_line..=self.opening_ends
    }
}

impl Script {
    /// The outermost pieces of `span`, each with what is inside it.
    pub fn outermost(&self, span: Span) -> impl Iterator<Item = (&Kind, Span)> {
        let mut next = span.start;
        std::iter::from_fn(move || {
            let piece = self.pieces[..span.end].get(next)?;
            let inside = next + 1..piece.end;
            next = piece.end;
            Some((&piece.kind, inside))
        })
    }

    /// The first words and names that `span` is written with. No formatter changes them.
    pub fn words(&self, span: Span) -> impl Iterator<Item = &str> {
        let words = self.pieces[span].iter().take(MAX_WORDS).flat_map(|piece| match &piece.kind {
            Kind::Text(text) => text.split_whitespace(),
            Kind::Name { path, .. } => path.last().map_or("", |key| key).split_whitespace(),
            _ => "".split_whitespace(),
        });
        words.take(MAX_WORDS)
    }

    pub fn strings(&self, span: Span) -> impl Iterator<Item = &str> {
        self.pieces[span].iter().filter_map(|piece| match &piece.kind {
            Kind::Text(text) => Some(&**text),
            _ => None,
        })
    }

    /// An attribute's value, where it is written as a plain string.
    pub fn literal(&self, element: &Element, attribute: &str) -> Option<&str> {
        let mut props = self.outermost(element.props.clone());
        let (_, value) = props.find(|(kind, _)| matches!(kind, Kind::Field(key) if &**key == attribute))?;
        match &self.pieces[value] {
            [Piece { kind: Kind::Text(text), .. }] => Some(text),
            _ => None,
        }
    }

    pub fn imports_tag(&self, element: &Element) -> bool {
        self.tag_imports(element).next().is_some()
    }

    pub fn imports_tag_as_default(&self, element: &Element) -> bool {
        self.tag_imports(element).any(|import| import.keys.first().is_some_and(|key| &**key == "default"))
    }

    pub fn tag_imports(&self, element: &Element) -> impl Iterator<Item = &Binding> {
        let bindings = match &self.pieces[element.tag.clone()] {
            [Piece { kind: Kind::Name { symbol: Some(symbol), .. }, .. }] => self.bindings.get(symbol),
            _ => None,
        };
        bindings.into_iter().flatten().filter(|binding| matches!(binding.origin, Origin::Module(_)))
    }

    /// Returns its place. It holds nothing until it is closed.
    pub(super) fn add(&mut self, kind: Kind) -> usize {
        self.pieces.push(Piece { kind, end: self.pieces.len() + 1 });
        self.pieces.len() - 1
    }

    /// Puts all that has been added since inside the piece, and returns that.
    pub(super) fn close(&mut self, piece: usize) -> Span {
        self.pieces[piece].end = self.pieces.len();
        piece + 1..self.pieces.len()
    }

    /// Stores an element whose children have been read, and counts their places.
    pub(super) fn finish_element(&mut self, index: usize, element: Element) {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut places = Vec::new();
        for (kind, _) in self.outermost(element.children.clone()) {
            match kind {
                Kind::Text(_) => {}
                Kind::Element(child) if element.is_plain_tag() && self.elements[*child].is_plain_tag() => {
                    let count = counts.entry(&self.elements[*child].name).or_default();
                    *count += 1;
                    places.push((*child, *count));
                }
                _ => break,
            }
        }
        for (child, nth) in places {
            self.elements[child].nth = Some(nth);
        }
        self.elements[index] = element;
    }
}

pub(super) struct Lines<'a> {
    text: &'a str,
    ends: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    pub fn at(&self, offset: usize) -> u32 {
        self.ends.partition_point(|line_end| *line_end < offset) as u32 + 1
    }

    /// Far into a minified line it is only a guess, as counting would take long.
    pub fn column(&self, offset: usize) -> u32 {
        let start = self.ends[..self.at(offset) as usize - 1].last().map_or(0, |end| end + 1);
        let before = self.text.get(start..offset).filter(|before| before.len() <= MAX_COUNTED_BYTES);
        before.map_or(offset - start, |before| before.encode_utf16().count()) as u32 + 1
    }
}
