//! CSS values, reduced so that two spellings of one value are equal.

use cssparser::{ParseError, Parser, Token};

/// These bound what variables that name each other can grow to.
const MAX_SUBSTITUTIONS: usize = 16;
const MAX_BYTES: usize = 1_000;
const MAX_DEPTH: usize = 8;

pub(super) type Value = Vec<Part>;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Part {
    /// With its unit, which is empty for a number and for zero.
    Size(f32, String),
    Colour([u8; 4]),
    Word(String),
}

/// `None` if some of it is not known. `rem_px` is the root's font size.
pub(super) fn read<'a>(
    text: &str,
    variable: impl Fn(&str) -> Option<&'a str>,
    rem_px: Option<f32>,
) -> Option<Value> {
    let mut text = text.replace("<alpha-value>", "1");
    for _ in 0..MAX_SUBSTITUTIONS {
        if text.len() > MAX_BYTES {
            return None;
        }
        let Some((before, rest)) = text.split_once("var(") else {
            return Some(parts(&mut Parser::new(&text), rem_px, 0)?.into_iter().map(rounded).collect());
        };
        let (name, after) = rest.split_once(')')?;
        let name = name.split(',').next()?.trim();
        text = [before, variable(name).filter(|value| value.len() <= MAX_BYTES)?, after].concat();
    }
    None
}

fn parts(input: &mut Parser<'_>, rem_px: Option<f32>, depth: usize) -> Option<Value> {
    let mut found = Vec::new();
    loop {
        input.skip_whitespace();
        let start = input.position();
        let Ok(token) = input.next().cloned() else { return Some(found) };
        found.push(match token {
            Token::Number { value, .. } => Part::Size(value, String::new()),
            Token::Percentage { unit_value, .. } => Part::Size(unit_value * 100.0, "%".to_owned()),
            Token::Dimension { value, unit, .. } => match rem_px {
                Some(rem_px) if unit.eq_ignore_ascii_case("rem") => {
                    Part::Size(value * rem_px, "px".to_owned())
                }
                _ => Part::Size(value, unit.to_ascii_lowercase()),
            },
            // The colour parser also takes bare hex digits, which CSS does not.
            Token::Ident(word) if word.bytes().all(|letter| letter.is_ascii_hexdigit()) => {
                Part::Word(word.to_string())
            }
            Token::Ident(word) => colour(&word).unwrap_or(Part::Word(word.to_lowercase())),
            Token::QuotedString(text) => Part::Word(text.to_lowercase()),
            Token::Hash(_) | Token::IDHash(_) => colour(input.slice_from(start))?,
            Token::Comma | Token::Delim(_) => Part::Word(input.slice_from(start).to_owned()),
            Token::Function(_) | Token::ParenthesisBlock if depth < MAX_DEPTH => {
                let read_inside =
                    |inner: &mut Parser<'_>| Ok::<_, ParseError<()>>(parts(inner, rem_px, depth + 1));
                let inside = input.parse_nested_block(read_inside).ok()??;
                match token {
                    Token::Function(name) if !name.eq_ignore_ascii_case("calc") => {
                        colour(input.slice_from(start))?
                    }
                    _ => calculate(&inside)?,
                }
            }
            _ => return None,
        });
    }
}

fn colour(text: &str) -> Option<Part> {
    Some(Part::Colour(csscolorparser::parse(text).ok()?.clamp().to_rgba8()))
}

/// Splits at the operator that is applied last.
fn calculate(parts: &[Part]) -> Option<Part> {
    if let [only @ Part::Size(..)] = parts {
        return Some(only.clone());
    }
    let last = |signs: [&str; 2]| {
        parts.iter().rposition(|part| matches!(part, Part::Word(sign) if signs.contains(&sign.as_str())))
    };
    let at = last(["+", "-"]).or_else(|| last(["*", "/"]))?;
    let (Part::Size(left, unit), Part::Word(sign), Part::Size(right, right_unit)) =
        (calculate(&parts[..at])?, &parts[at], calculate(&parts[at + 1..])?)
    else {
        return None;
    };
    match sign.as_str() {
        "+" if unit == right_unit => Some(Part::Size(left + right, unit)),
        "-" if unit == right_unit => Some(Part::Size(left - right, unit)),
        "*" if unit.is_empty() || right_unit.is_empty() => Some(Part::Size(left * right, unit + &right_unit)),
        "/" if right_unit.is_empty() => Some(Part::Size(left / right, unit)),
        _ => None,
    }
}

fn rounded(part: Part) -> Part {
    match part {
        Part::Size(0.0, _) => Part::Size(0.0, String::new()),
        Part::Size(size, unit) => Part::Size((size * 1_000.0).round() / 1_000.0, unit),
        other => other,
    }
}
