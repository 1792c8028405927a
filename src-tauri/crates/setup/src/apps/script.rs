//! Reads JavaScript and TypeScript.

use std::ops::Range;
use std::path::Path;

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{ContentEq, SourceType, Span};

use crate::file::Problem;

pub(super) fn with_program<T>(
    path: &Path,
    text: &str,
    read: impl for<'a> FnOnce(&'a Program<'a>) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let allocator = Allocator::default();
    let kind = SourceType::from_path(path).unwrap_or_default().with_unambiguous(true);
    let kind = if kind.is_javascript() { kind.with_jsx(true) } else { kind };
    let parsed = Parser::new(&allocator, text, kind).parse();
    if let Some(error) = parsed.diagnostics.first() {
        let offset = error.labels.iter().next().map_or(0, |label| label.offset() as usize);
        return Err(Problem::unparsable(text, offset, &error.message));
    }
    read(allocator.alloc(parsed.program))
}

/// Each offset of `sign` in the code.
pub(super) fn outside_comments(program: &Program<'_>, sign: &str) -> impl Iterator<Item = usize> {
    let offsets = program.source_text.match_indices(sign).map(|(offset, _)| offset);
    offsets.filter(|offset| !program.comments.iter().any(|comment| range(comment.span).contains(offset)))
}

/// In a file that is no script, or does not parse, a comment counts too.
pub(super) fn is_in_code(path: &Path, text: &str, sign: &str) -> bool {
    text.contains(sign)
        && with_program(path, text, |program| Ok(outside_comments(program, sign).next().is_some()))
            .unwrap_or(true)
}

/// Whether they differ only as a formatter makes them differ.
pub(super) fn is_same_code(path: &Path, one: &str, other: &str) -> bool {
    let allocator = Allocator::default();
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let kind = SourceType::from_path(path).unwrap_or_default();
    let [one, other] =
        [one, other].map(|text| Parser::new(&allocator, text, kind).with_options(options).parse());
    one.diagnostics.is_empty() && one.program.body.content_eq(&other.program.body)
}

pub(super) fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
