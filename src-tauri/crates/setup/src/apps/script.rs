//! Reads JavaScript and TypeScript.

use std::ops::Range;
use std::path::Path;

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::Parser;
use oxc_span::{SourceType, Span};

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

pub(super) fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
