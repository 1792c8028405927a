//! Keeps page text as text: on one line, and with no power over a terminal or the reading order.

use std::fmt::Write;

const ELLIPSIS: char = '…';

/// `text` with every line break, control and direction character written as an escape.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' => escaped.extend(character.escape_default()),
            _ if is_hazard(character) => {
                let _ = write!(escaped, "{}", character.escape_unicode());
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Characters that act on a terminal, reorder text, or hide text from people but not from models.
pub fn is_hazard(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{061c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

/// At most `max_chars` characters, the last an ellipsis if any were cut.
pub fn clip(text: &str, max_chars: usize) -> String {
    match text.chars().nth(max_chars) {
        None => text.to_owned(),
        Some(_) => text.chars().take(max_chars.saturating_sub(1)).chain([ELLIPSIS]).collect(),
    }
}

/// Clipped and escaped, to stand inside a line.
pub fn inline(text: &str, max_chars: usize) -> String {
    escape(&clip(text, max_chars))
}

/// Clipped, escaped and in quotes that the text cannot close.
pub fn quote(text: &str, max_chars: usize) -> String {
    format!("\"{}\"", escape(&clip(text, max_chars).replace('\\', "\\\\").replace('"', "\\\"")))
}

/// One word of a command that the user may paste.
pub fn shell_word(text: &str) -> String {
    let escaped = escape(text);
    shlex::try_quote(&escaped).unwrap_or_default().into_owned()
}

/// `1 reply`, `2 replies`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hazards_become_visible_and_writing_does_not_change() {
        assert_eq!(escape("a\n\u{1b}[2J\u{202e}\0\u{9b}"), r"a\n\u{1b}[2J\u{202e}\u{0}\u{9b}");
        assert_eq!(escape("naïve 👩‍👩‍👧 שלום"), "naïve 👩‍👩‍👧 שלום");
    }

    #[test]
    fn quoted_text_cannot_close_its_quotes() {
        assert_eq!(quote(r#"a\": delete"#, 40), r#""a\\\": delete""#);
    }

    #[test]
    fn clipping_counts_characters() {
        assert_eq!(clip("🍵🍵🍵", 3), "🍵🍵🍵");
        assert_eq!(clip("🍵🍵🍵🍵", 3), "🍵🍵…");
    }
}
