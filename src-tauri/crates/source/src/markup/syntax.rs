//! Runs the JavaScript parser where no file can overflow the stack.

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

/// The parser and its visitors recurse, at worst once for each level. Only what is used takes memory.
const STACK_BYTES_PER_LEVEL: usize = 6 * 1024;
const LEAST_STACK_BYTES: usize = 2 * 1024 * 1024;
/// Code of about 200 KB reaches this.
const MAX_LEVELS: usize = 40_000;
const MAX_OPEN_PARENTHESES: u32 = 64;
const MAX_OPEN_ANGLES: u32 = 12;

/// `None` for a syntax error, and for code that is too long or too deep.
pub(crate) fn with_program<T: Send>(
    name: &str,
    text: &str,
    read: impl FnOnce(&Program<'_>) -> T + Send,
) -> Option<T> {
    let parse = || {
        let allocator = Allocator::default();
        let kind = SourceType::from_path(name.to_ascii_lowercase()).unwrap_or_default().with_module(true);
        let kind = if kind.is_javascript() { kind.with_jsx(true) } else { kind };
        let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        let parsed = Parser::new(&allocator, text, kind).with_options(options).parse();
        if !parsed.diagnostics.is_empty() {
            return None;
        }
        Some(read(&parsed.program))
    };
    let levels = most_levels(text);
    if levels > MAX_LEVELS || nests_guesses(text) {
        return None;
    }
    let stack_bytes = LEAST_STACK_BYTES + levels * STACK_BYTES_PER_LEVEL;
    let thread = std::thread::Builder::new().name("parser".to_owned()).stack_size(stack_bytes);
    std::thread::scope(|scope| thread.spawn_scoped(scope, parse).ok()?.join().ok()?)
}

/// Code cannot nest deeper than this. Each level takes a mark, or a word with no mark after it, as `new` is.
fn most_levels(text: &str) -> usize {
    let starts_level = |pair: &&[u8]| match pair[1] {
        b',' | b';' | b')' | b']' | b'}' => false,
        next if next.is_ascii_punctuation() => true,
        next => pair[0].is_ascii_alphabetic() && !next.is_ascii_alphanumeric(),
    };
    text.as_bytes().windows(2).filter(starts_level).count()
}

/// The parser guesses what a `(` or `<` opens, and reads it again if it was wrong, so nested ones multiply
/// its work. It cannot be stopped. This count is rough, as it also takes in strings and comments.
fn nests_guesses(text: &str) -> bool {
    let (mut parentheses, mut angles) = (0_u32, 0_u32);
    text.bytes().any(|mark| {
        match mark {
            b'(' => parentheses += 1,
            b')' => parentheses = parentheses.saturating_sub(1),
            b'<' => angles += 1,
            b'>' => angles = angles.saturating_sub(1),
            b';' => angles = 0,
            _ => {}
        }
        parentheses > MAX_OPEN_PARENTHESES || angles > MAX_OPEN_ANGLES
    })
}
