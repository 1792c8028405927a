//! Reads HTML into the same shape as JSX, for markup outside React.

use std::collections::BTreeMap;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::script::{Element, Kind, Lines, Script};

const VOID: &[&str] =
    &["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"];
/// The next one of its kind closes it.
const UNCLOSED: &[&str] = &["li", "p", "td", "th", "tr", "dt", "dd", "option"];
const MAX_DEPTH: usize = 200;

/// The attributes of the first tag.
pub(crate) fn opening_attributes(html: &str) -> BTreeMap<String, String> {
    let first = tokens(html, false).find_map(|token| match token {
        Token::StartTag(tag) => Some(attributes(&tag)),
        _ => None,
    });
    first.unwrap_or_default()
}

pub(super) fn parse(name: &str, text: &str) -> Script {
    read(name, text, false)
}

/// In a template, `<Title>` is a component, and not the HTML element whose content is only text.
pub(super) fn parse_template(name: &str, text: &str) -> Script {
    read(name, text, true)
}

fn read(name: &str, text: &str, is_template: bool) -> Script {
    let as_written = |tag: &[u8], at: usize| {
        let written = text.get(at..at + tag.len()).filter(|_| is_template);
        written.map_or_else(|| String::from_utf8_lossy(tag).into_owned(), str::to_owned)
    };
    let script = Script { name: name.to_owned(), ..Script::default() };
    let mut document = Document { script, lines: Lines::of(text), open: Vec::new() };
    for token in tokens(text, is_template) {
        match token {
            Token::StartTag(tag) => document.open(as_written(&tag.name, tag.span.start + 1), &tag),
            Token::String(text) => document.text(&String::from_utf8_lossy(&text.value)),
            Token::EndTag(tag) => document.close(&as_written(&tag.name, tag.span.start + 2), tag.span.start),
            _ => {}
        }
    }
    document.close_from(0, text.len().saturating_sub(1));
    document.script
}

fn tokens(text: &str, is_template: bool) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(!is_template);
    Tokenizer::new_with_emitter(text, emitter).flatten()
}

fn attributes(tag: &StartTag<usize>) -> BTreeMap<String, String> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    tag.attributes.iter().map(|(name, value)| (text(name), text(&value.value))).collect()
}

struct Document<'a> {
    script: Script,
    lines: Lines<'a>,
    open: Vec<Open>,
}

struct Open {
    index: usize,
    element: Element,
    piece: usize,
    children_piece: usize,
}

impl Document<'_> {
    fn open(&mut self, name: String, tag: &StartTag<usize>) {
        if UNCLOSED.contains(&name.as_str()) && self.innermost() == Some(&name) {
            self.close(&name, tag.span.start);
        }
        let index = self.script.elements.len();
        self.script.elements.push(Element::default());
        let piece = self.script.add(Kind::Element(index));
        for (key, value) in attributes(tag) {
            if name == "link" && key == "href" {
                self.script.imports.push(value.clone());
            }
            let field = self.script.add(Kind::Field(if key == "class" { "className" } else { &key }.into()));
            self.script.add(Kind::Text(value.into()));
            self.script.close(field);
        }
        let is_closed = tag.self_closing || VOID.contains(&name.as_str()) || self.open.len() >= MAX_DEPTH;
        let last_offset = tag.span.end.saturating_sub(1);
        let element = Element {
            name,
            first_line: self.lines.at(tag.span.start),
            column: self.lines.column(tag.span.start),
            opening_ends: self.lines.at(last_offset),
            parent: self.open.last().map(|parent| parent.index),
            ..Element::default()
        };
        let children_piece = self.script.add(Kind::Field("children".into()));
        self.open.push(Open { index, element, piece, children_piece });
        if is_closed {
            self.close_from(self.open.len() - 1, last_offset);
        }
    }

    fn text(&mut self, text: &str) {
        match self.innermost() {
            Some("style") => self.script.css += text,
            Some("script") | None => {}
            Some(_) => {
                self.script.add(Kind::Text(text.into()));
            }
        }
    }

    fn close(&mut self, name: &str, offset: usize) {
        if let Some(depth) = self.open.iter().rposition(|open| open.element.name == name) {
            self.close_from(depth, offset);
        }
    }

    fn close_from(&mut self, depth: usize, offset: usize) {
        for Open { index, mut element, piece, children_piece } in self.open.split_off(depth).into_iter().rev()
        {
            element.children = self.script.close(children_piece);
            element.props = self.script.close(piece);
            element.last_line = self.lines.at(offset);
            self.script.finish_element(index, element);
        }
    }

    fn innermost(&self) -> Option<&str> {
        self.open.last().map(|open| open.element.name.as_str())
    }
}
