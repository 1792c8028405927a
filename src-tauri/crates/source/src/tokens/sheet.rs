//! Reads the few statements of a stylesheet that decide its variables and its theme.

use cssparser::{ParseError, Parser, Token};

use super::theme::Origin;

const MAX_DEPTH: usize = 8;
/// All that a selector or a query for a colour scheme is written with.
const SCHEME_WORDS: &str = "light dark root html body data theme mode color scheme media prefers variant";
const ROOTS: &[&str] = &[":root", "html", "body", ":host"];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Statement {
    /// `@import`, `@use` or `@forward`, with what follows the name.
    Import {
        from: String,
        options: String,
    },
    /// `@tailwind utilities`.
    Utilities,
    Config(String),
    Plugin(String),
    Theme {
        name: String,
        value: String,
        origin: Origin,
    },
    /// A custom property, or a Sass variable with its `$`.
    Variable {
        name: String,
        value: String,
        scope: Scope,
    },
    RootFontSize {
        value: String,
        scope: Scope,
    },
}

/// When a declaration holds for the whole page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) enum Scope {
    #[default]
    Always,
    Light,
    Dark,
    /// At some widths, or for some elements.
    Sometimes,
}

pub(super) fn parse(name: &str, text: &str) -> Vec<Statement> {
    let is_sass = name.to_ascii_lowercase().ends_with(".scss");
    let lines: Vec<&str> =
        text.lines().map(|line| if is_sass { without_comment(line) } else { line }).collect();
    let mut statements = Vec::new();
    read_block(&mut Parser::new(&lines.join("\n")), Block::default(), &mut statements);
    statements
}

fn without_comment(line: &str) -> &str {
    let is_comment = |at: usize| !line[..at].ends_with([':', '(', '"', '\'']) && !line[at..].contains("*/");
    line.match_indices("//").find(|(at, _)| is_comment(*at)).map_or(line, |(at, _)| &line[..at])
}

/// What the selectors and at-rules around a statement say of it.
#[derive(Clone, Copy, Default)]
struct Block {
    depth: usize,
    scope: Scope,
    is_html: bool,
    theme: Option<Origin>,
}

fn read_block(input: &mut Parser<'_>, block: Block, statements: &mut Vec<Statement>) {
    let mut text = String::new();
    loop {
        let start = input.position();
        match input.next_including_whitespace_and_comments().cloned() {
            Err(_) => return statements.extend(statement(text.trim(), block)),
            Ok(Token::Semicolon) => statements.extend(statement(std::mem::take(&mut text).trim(), block)),
            Ok(Token::Comment(_)) => {}
            Ok(Token::CurlyBracketBlock) => {
                let inner = block.nested(&std::mem::take(&mut text).trim().to_ascii_lowercase());
                enter(input, |input| {
                    if inner.depth <= MAX_DEPTH {
                        read_block(input, inner, statements);
                    }
                });
            }
            Ok(token) => {
                if matches!(token, Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock) {
                    enter(input, |_| {});
                }
                text += input.slice_from(start);
            }
        }
    }
}

/// Leaves `input` after the block, however much of it is read.
fn enter(input: &mut Parser<'_>, read: impl FnOnce(&mut Parser<'_>)) {
    let _ = input.parse_nested_block(|inner| {
        read(inner);
        Ok::<_, ParseError<()>>(())
    });
}

impl Block {
    fn nested(self, prelude: &str) -> Self {
        let mut inner = Self { depth: self.depth + 1, ..self };
        if prelude.starts_with("@theme") {
            inner.theme = Some(if prelude.contains("inline") { Origin::Inline } else { Origin::Variable });
        } else if !prelude.starts_with("@layer") {
            let selectors = prelude.split(',').map(str::trim);
            inner.scope = self.scope.max(selectors.clone().map(scope_of).min().unwrap_or_default());
            if !prelude.starts_with(['@', '&']) {
                inner.is_html = selectors.into_iter().any(|selector| matches!(selector, "html" | ":root"));
            }
        }
        inner
    }
}

fn scope_of(selector: &str) -> Scope {
    let mut words = selector.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_about_scheme = words.all(|word| SCHEME_WORDS.split(' ').any(|known| known == word));
    match (selector.contains("light"), selector.contains("dark")) {
        _ if ROOTS.contains(&selector) => Scope::Always,
        (true, false) if is_about_scheme => Scope::Light,
        (false, true) if is_about_scheme => Scope::Dark,
        _ => Scope::Sometimes,
    }
}

fn statement(text: &str, Block { scope, is_html, theme, .. }: Block) -> Option<Statement> {
    let mut input = Parser::new(text);
    if let Ok(Token::AtKeyword(rule)) = input.next().cloned() {
        let from = input.try_parse(Parser::expect_url_or_string).map(|from| from.to_string());
        let options = text[input.position().byte_index()..].to_owned();
        return match rule.to_ascii_lowercase().as_str() {
            "import" | "use" | "forward" => Some(Statement::Import { from: from.ok()?, options }),
            "plugin" => Some(Statement::Plugin(from.ok()?)),
            "config" => Some(Statement::Config(from.ok()?)),
            "tailwind" if options.to_ascii_lowercase().contains("utilities") => Some(Statement::Utilities),
            "apply" if is_html && sets_font_size(text) => {
                Some(Statement::RootFontSize { value: String::new(), scope })
            }
            _ => None,
        };
    }
    let (name, value) = text.split_once(':')?;
    let (name, value) = (name.trim().to_owned(), value.split('!').next()?.trim().to_owned());
    match name.to_ascii_lowercase().as_str() {
        "font-size" | "font" if is_html => Some(Statement::RootFontSize { value, scope }),
        _ if name.starts_with("--") && theme.is_some() => {
            Some(Statement::Theme { name, value, origin: theme? })
        }
        _ if name.starts_with("--") || name.starts_with('$') => {
            Some(Statement::Variable { name, value, scope })
        }
        _ => None,
    }
}

fn sets_font_size(classes: &str) -> bool {
    let mut keys = classes.split_whitespace().filter_map(|class| Some(class.split_once("text-")?.1));
    keys.any(|key| key.starts_with('[') || key.ends_with("xl") || ["xs", "sm", "lg"].contains(&key))
}
