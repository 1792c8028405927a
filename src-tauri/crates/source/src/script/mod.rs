//! A source file, reduced to what decides its markup: expressions, functions and elements.

mod expressions;
mod html;
mod jsx;
mod lower;
mod statements;

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

pub(crate) use html::opening_attributes;

use crate::files::Language;

/// An index into [`Script::expressions`].
pub(crate) type ExprId = usize;

#[derive(Debug, Default)]
pub(crate) struct Script {
    pub name: String,
    pub expressions: Vec<Expr>,
    pub functions: Vec<Function>,
    /// In the order of their opening tags.
    pub elements: Vec<Element>,
    /// What each declared name stands for.
    pub bindings: HashMap<usize, ExprId>,
    pub exports: HashMap<String, ExprId>,
    /// The specifiers of `export * from`.
    pub forwards: Vec<String>,
    pub imports: Vec<String>,
    /// The text of its `<style>` elements.
    pub css: String,
}

impl Script {
    pub fn parse(name: &str, text: &str, language: Language) -> Option<Self> {
        match language {
            Language::Html => Some(html::parse(name, text)),
            Language::Json => lower::parse(name, &format!("export default {text}")),
            _ => lower::parse(name, text),
        }
    }

    /// From the innermost function around the element outwards.
    pub fn functions_around(&self, element: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.elements[element].function, |inner| self.functions[*inner].outer)
    }

    pub fn component_around(&self, element: usize) -> Option<usize> {
        self.functions_around(element).find(|function| self.functions[*function].role == Role::Component)
    }

    /// Whether the element's tag is a name that this file defines, such as `const Tag = "h2"`.
    pub fn declares(&self, element: usize) -> bool {
        self.tag_binding(element).is_some_and(|bound| !matches!(bound, Expr::Import { .. }))
    }

    pub fn tag_binding(&self, element: usize) -> Option<&Expr> {
        match &self.expressions[self.elements[element].tag] {
            Expr::Name { symbol, .. } => Some(&self.expressions[*self.bindings.get(symbol)?]),
            _ => None,
        }
    }

    fn add(&mut self, expression: Expr) -> ExprId {
        self.expressions.push(expression);
        self.expressions.len() - 1
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Expr {
    /// Named by its code, so that two versions of a file can be compared.
    Unknown(String),
    Nothing,
    Bool(bool),
    Number(f64),
    Text(String),
    Template(Vec<ExprId>),
    Name {
        symbol: usize,
        name: String,
    },
    Import {
        from: String,
        export: String,
        name: String,
    },
    Parameter {
        function: usize,
        index: usize,
        takes_rest: bool,
    },
    Member(ExprId, ExprId),
    /// The rest of a destructured object.
    Without(ExprId, Vec<String>),
    Call {
        callee: ExprId,
        arguments: Vec<Item>,
        code: String,
    },
    List(Vec<Item>),
    /// A field with no key is a spread.
    Object(Vec<(Option<ExprId>, ExprId)>),
    Not(ExprId),
    Equals(ExprId, ExprId),
    Add(ExprId, ExprId),
    And(ExprId, ExprId),
    Or(ExprId, ExprId),
    /// `??`, and a default value.
    OrElse(ExprId, ExprId),
    If {
        test: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Function(usize),
    Element(usize),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Item {
    pub value: ExprId,
    pub is_spread: bool,
}

impl Item {
    fn plain(value: ExprId) -> Self {
        Self { value, is_spread: false }
    }
}

#[derive(Debug)]
pub(crate) struct Function {
    pub name: String,
    pub role: Role,
    pub result: ExprId,
    pub outer: Option<usize>,
}

/// What tells where a function's arguments come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Component,
    /// The callback of `list.map`.
    Mapper {
        list: ExprId,
    },
    Other,
}

#[derive(Debug, Default)]
pub(crate) struct Element {
    pub name: String,
    pub tag: ExprId,
    /// An object, with `children`.
    pub props: ExprId,
    pub first_line: u32,
    pub opening_ends: u32,
    pub last_line: u32,
    pub parent: Option<usize>,
    pub function: Option<usize>,
    /// Its `:nth-of-type`, where its earlier siblings are all plain tags.
    pub nth: Option<usize>,
    pub outline: Outline,
}

impl Element {
    pub fn is_plain_tag(&self) -> bool {
        is_plain_tag(&self.name)
    }

    pub fn opening_lines(&self) -> RangeInclusive<u32> {
        self.first_line..=self.opening_ends
    }
}

fn is_plain_tag(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase()) && !name.contains('.')
}

/// The words that an element is written with. No formatter changes them.
#[derive(Debug, Default, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Outline {
    /// Of `id` and `data-testid`.
    pub identity: Words,
    /// Of `className` and `style`.
    pub looks: Words,
    pub attributes: Words,
    /// Of everything inside it.
    pub content: Words,
    /// The conditions and lists that it stands under.
    pub guards: Words,
}

pub(crate) type Words = BTreeSet<String>;

impl Outline {
    fn part_for(&mut self, attribute: &str) -> &mut Words {
        match attribute {
            "id" | "data-testid" => &mut self.identity,
            "className" | "class" | "style" => &mut self.looks,
            _ => &mut self.attributes,
        }
    }
}

/// Enough to tell any two elements apart.
const CONTENT_WORDS: usize = 120;

struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|line_end| *line_end < offset) as u32 + 1
    }
}
