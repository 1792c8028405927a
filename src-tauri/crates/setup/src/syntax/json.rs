//! Splices JSON with comments. jsonc-parser's own editor would also lay out the neighbours anew.

use std::ops::Range;

use jsonc_parser::ast::{Object, Value as Node};
use jsonc_parser::common::{Range as Span, Ranged};
use jsonc_parser::tokens::{Token, TokenAndRange};
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ParseResult, parse_to_ast};
use serde_json::{Value, json};

use super::nest;
use crate::file::{Problem, newline, splice};

pub(super) fn parse(text: &str, comments: bool, trailing_commas: bool) -> Result<Value, Problem> {
    match tree(&without_surrogates(text), comments, trailing_commas)?.value {
        Some(root) => object_in(text, &root, "the file").map(drop).map(|()| root.into()),
        None => Ok(json!({})),
    }
}

pub(super) fn set(text: &str, keys: &[&str], value: Option<&Value>) -> Result<String, Problem> {
    let readable = without_surrogates(text);
    let parsed = tree(&readable, true, true)?;
    let Some(root) = &parsed.value else {
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        let added = value.map(|value| format!("{gap}{:#}\n", nest(keys, value))).unwrap_or_default();
        return Ok(text.to_owned() + &added.replace('\n', newline(text)));
    };
    let root = object_in(text, root, "the file")?;
    let editor = Editor { text, root, tokens: parsed.tokens.as_deref().unwrap_or_default() };
    let mut object = root;
    for (depth, key) in keys.iter().enumerate() {
        let rest = &keys[depth + 1..];
        // Of two members with one name, agents read the last.
        let member = object.properties.iter().rfind(|member| member.name.as_str() == *key);
        let edits = match (member, value) {
            (None, None) => Vec::new(),
            (None, Some(value)) => editor.append(object.into(), Some(key), &nest(rest, value)),
            (Some(member), None) if rest.is_empty() => editor.remove(member.start()..member.end()),
            (Some(member), Some(value)) if rest.is_empty() || member.value.as_null_keyword().is_some() => {
                let printed =
                    editor.print(object.into(), &nest(rest, value), editor.indent_at(member.start()));
                vec![(member.value.start()..member.value.end(), printed)]
            }
            (Some(member), _) => {
                object = object_in(text, &member.value, &format!("`{key}`"))?;
                continue;
            }
        };
        return Ok(splice(text, edits));
    }
    Ok(text.to_owned())
}

/// Adds `item` to the end of the list under `keys`, or with `None` takes out the item that they lead to.
pub(super) fn set_item(text: &str, keys: &[&str], item: Option<&Value>) -> Result<String, Problem> {
    let readable = without_surrogates(text);
    let parsed = tree(&readable, true, true)?;
    let node = parsed.value.as_ref().and_then(|root| {
        keys.iter().try_fold(root, |node, key| match node {
            Node::Array(list) => list.elements.get(key.parse::<usize>().ok()?),
            _ => {
                Some(&node.as_object()?.properties.iter().rfind(|member| member.name.as_str() == *key)?.value)
            }
        })
    });
    let (Some(Node::Object(root)), Some(node)) = (&parsed.value, node) else { return Ok(text.to_owned()) };
    let editor = Editor { text, root, tokens: parsed.tokens.as_deref().unwrap_or_default() };
    let edits = match (item, node) {
        (None, _) => editor.remove(node.start()..node.end()),
        (Some(item), Node::Array(list)) => editor.append(
            Brackets { whole: list.range, last: list.elements.last().map(Ranged::range) },
            None,
            item,
        ),
        _ => {
            return Err(Problem::unparsable(
                text,
                node.start(),
                format!("`{}` must hold a list", keys.join(".")),
            ));
        }
    };
    Ok(splice(text, edits))
}

fn tree(text: &str, comments: bool, trailing_commas: bool) -> Result<ParseResult<'_>, Problem> {
    let options = ParseOptions {
        allow_comments: comments,
        allow_trailing_commas: trailing_commas,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    // While it collects comments, the parser allows them whatever the options say.
    let comments =
        if comments { CommentCollectionStrategy::AsTokens } else { CommentCollectionStrategy::Off };
    parse_to_ast(text, &CollectOptions { comments, tokens: true }, &options)
        .map_err(|error| Problem::unparsable(text, error.range().start, error.kind()))
}

/// The parser refuses half an emoji, which Claude Code leaves in its history. Every offset stays the same.
fn without_surrogates(text: &str) -> String {
    text.replace("\\ud", "\\uf").replace("\\uD", "\\uf")
}

fn object_in<'a, 'text>(text: &str, node: &'a Node<'text>, name: &str) -> Result<&'a Object<'text>, Problem> {
    node.as_object()
        .ok_or_else(|| Problem::unparsable(text, node.start(), format!("{name} must hold an object")))
}

type Edits = Vec<(Range<usize>, String)>;

/// An object or a list, and its last member.
#[derive(Clone, Copy)]
struct Brackets {
    whole: Span,
    last: Option<Span>,
}

impl From<&Object<'_>> for Brackets {
    fn from(object: &Object<'_>) -> Self {
        Self { whole: object.range, last: object.properties.last().map(Ranged::range) }
    }
}

struct Editor<'a> {
    text: &'a str,
    root: &'a Object<'a>,
    /// With the comments.
    tokens: &'a [TokenAndRange<'a>],
}

impl Editor<'_> {
    fn append(&self, brackets: Brackets, key: Option<&str>, value: &Value) -> Edits {
        let Brackets { whole, last } = brackets;
        let label = |gap: &str| key.map(|key| format!("{}:{gap}", json!(key))).unwrap_or_default();
        if self.is_on_one_line(brackets) {
            let (place, comma) = last.map_or((whole.start + 1, ""), |last| (last.end, ","));
            return vec![(place..place, format!("{comma}{}{value}", label("")))];
        }
        let (outer, newline) = (self.indent_at(whole.start), newline(self.text));
        let indent =
            last.map_or(outer.to_owned() + self.step(), |last| self.indent_at(last.start).to_owned());
        let mut member = format!("{newline}{indent}{}{}", label(" "), self.print(brackets, value, &indent));
        let mut edits = Edits::new();
        match last {
            Some(last) if self.comma_after(last.end).is_some() => member.push(','),
            Some(last) => edits.push((last.end..last.end, ",".to_owned())),
            None if !self.text[whole.start..whole.end].contains('\n') => {
                member += &format!("{newline}{outer}")
            }
            None => {}
        }
        // After the last member's comments, so that they stay with it.
        let place = self.before(whole.end - 1).next().map_or(0, Ranged::end);
        edits.push((place..place, member));
        edits
    }

    fn remove(&self, member: Range<usize>) -> Edits {
        let comma_before = || self.before(member.start).find(|token| !is_comment(token)).filter(is_comma);
        let comma = self.comma_after(member.end).or_else(comma_before);
        let ends_its_line =
            self.text[member.end..].trim_start_matches([',', ' ', '\t']).starts_with(['\r', '\n']);
        let start = match self.before(member.start).next() {
            // The line break is what ends that comment.
            Some(TokenAndRange { token: Token::CommentLine(_), .. }) if !ends_its_line => member.start,
            previous => previous.map_or(member.start, Ranged::end),
        };
        let ranges = comma.map(|comma| comma.start()..comma.end()).into_iter().chain(Some(start..member.end));
        ranges.map(|range| (range, String::new())).collect()
    }

    /// `value` as a member of `brackets` that starts at `indent`.
    fn print(&self, brackets: Brackets, value: &Value, indent: &str) -> String {
        if self.is_on_one_line(brackets) {
            return value.to_string();
        }
        let reindent = |line: &str| {
            let content = line.trim_start_matches(' ');
            self.step().repeat((line.len() - content.len()) / 2) + content
        };
        let lines: Vec<String> = format!("{value:#}").lines().map(reindent).collect();
        lines.join(&format!("{}{indent}", newline(self.text)))
    }

    /// Empty brackets follow the file.
    fn is_on_one_line(&self, brackets: Brackets) -> bool {
        let Brackets { whole, last } = if brackets.last.is_none() { self.root.into() } else { brackets };
        last.is_some() && !self.text[whole.start..whole.end].contains('\n')
    }

    /// One level of the file's indentation.
    fn step(&self) -> &str {
        let first = self.root.properties.first().map(|first| self.indent_at(first.start()));
        first.filter(|indent| !indent.is_empty()).unwrap_or("  ")
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = self.text[..offset].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn comma_after(&self, offset: usize) -> Option<&TokenAndRange<'_>> {
        self.tokens.iter().find(|token| token.start() >= offset && !is_comment(token)).filter(is_comma)
    }

    /// The nearest first.
    fn before(&self, offset: usize) -> impl Iterator<Item = &TokenAndRange<'_>> {
        self.tokens.iter().rev().filter(move |token| token.end() <= offset)
    }
}

fn is_comment(token: &TokenAndRange<'_>) -> bool {
    matches!(token.token, Token::CommentLine(_) | Token::CommentBlock(_))
}

fn is_comma(token: &&TokenAndRange<'_>) -> bool {
    token.token == Token::Comma
}
