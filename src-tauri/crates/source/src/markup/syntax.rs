//! Runs the JavaScript parser where no file can overflow the stack.

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

/// The parser and its visitors recurse, at worst once for each token. Only what is used takes memory.
const STACK_BYTES_PER_TOKEN: usize = 6 * 1024;
const LEAST_STACK_BYTES: usize = 2 * 1024 * 1024;

/// `None` for a syntax error.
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
    let stack_bytes = LEAST_STACK_BYTES + most_tokens(text) * STACK_BYTES_PER_TOKEN;
    let thread = std::thread::Builder::new().name("parser".to_owned()).stack_size(stack_bytes);
    std::thread::scope(|scope| thread.spawn_scoped(scope, parse).ok()?.join().ok()?)
}

/// Each mark counts, and each word.
fn most_tokens(text: &str) -> usize {
    let marks = text.bytes().filter(u8::is_ascii_punctuation).count();
    marks + text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).count()
}
