//! Reads the selector that the page made for an element.

use cssparser::{ParseError, Parser, Token};

/// The element itself, or one around it.
#[derive(Debug, Default)]
pub(super) struct Step {
    pub tag: String,
    pub id: Option<String>,
    pub classes: Vec<String>,
    /// Its `:nth-of-type`.
    pub nth: Option<usize>,
}

/// From the element outwards.
pub(super) fn steps(selector: &str) -> Vec<Step> {
    let mut input = Parser::new(selector);
    let (mut steps, mut step) = (Vec::new(), Step::default());
    while let Ok(token) = input.next().cloned() {
        match token {
            Token::Delim('>') => steps.push(std::mem::take(&mut step)),
            Token::Delim('.') => step.classes.extend(input.expect_ident().ok().map(ToString::to_string)),
            Token::Ident(tag) => step.tag = tag.to_ascii_lowercase(),
            Token::IDHash(id) => step.id = Some(id.to_string()),
            Token::Function(name) if name.eq_ignore_ascii_case("nth-of-type") => {
                let nth = input.parse_nested_block(|inner| Ok::<_, ParseError<()>>(inner.expect_integer()?));
                step.nth = nth.ok().and_then(|nth| nth.try_into().ok());
            }
            _ => {}
        }
    }
    steps.push(step);
    steps.reverse();
    steps
}
