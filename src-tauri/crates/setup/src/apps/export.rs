//! Wraps what a config file exports in `withRedline(…)`, and unwraps it.
//!
//! The exported value stays opaque, so any shape of config works. Each addition is one line break and what
//! follows it, which is also what removal takes.

use std::ops::Range;
use std::path::Path;

use oxc_ast::ast::{CallExpression, Expression, Program, Statement};
use oxc_span::{GetSpan, Span};

use super::Framework;
use super::script::{outside_comments, range, with_program};
use crate::file::{Problem, newline, splice};

const WRAPPER: &str = "withRedline";
const WRAPPER_COMMENT: &str = "// Added by `redline init`. Only `next dev` loads the file.";

pub(super) fn is_wrapped(path: &Path, text: &str) -> Result<bool, Problem> {
    with_program(path, text, |program| Ok(first_call(program).is_some()))
}

pub(super) fn wrap(path: &Path, text: &str, framework: Framework, module: &str) -> Result<String, Problem> {
    with_program(path, text, |program| {
        if first_call(program).is_some() {
            return Ok(text.to_owned());
        }
        let export = exported(program).ok_or_else(|| {
            Problem::new("it has no `export default` or `module.exports =` for Redline to wrap. Add one")
        })?;
        let end_of_code = text.trim_end().len();
        let is_defined = outside_comments(program, module).next().is_some();
        let last_import =
            program.body.iter().rfind(|statement| matches!(statement, Statement::ImportDeclaration(_)));
        let model = last_import.map_or(export.statement, GetSpan::span).source_text(text);
        let quote = if model.contains('\'') && !model.contains('"') { "'" } else { "\"" };
        let semicolon = if model.ends_with(';') { ";" } else { "" };
        let in_style =
            |code: String| code.replace('"', quote).replace(';', semicolon).replace('\n', newline(text));

        let (callee, definition) = match framework {
            Framework::Next => (
                WRAPPER.to_owned(),
                Some((end_of_code, lazy_wrapper(module, program.source_type.is_typescript()))),
            ),
            Framework::Vite if export.is_commonjs => (format!("require(\"./{module}\").{WRAPPER}"), None),
            Framework::Vite => {
                let place =
                    last_import.map_or(end_of_code, |import| after_comment(text, import.span().end as usize));
                (WRAPPER.to_owned(), Some((place, format!("\nimport {{ {WRAPPER} }} from \"./{module}\";"))))
            }
        };
        let Range { start, end } = range(export.span);
        let mut edits = vec![(start..start, in_style(callee + "(")), (end..end, ")".to_owned())];
        edits.extend(definition.filter(|_| !is_defined).map(|(place, code)| (place..place, in_style(code))));
        Ok(splice(text, edits))
    })
}

pub(super) fn unwrap(path: &Path, text: &str, module: &str) -> Result<String, Problem> {
    with_program(path, text, |program| {
        let mut cuts: Vec<Range<usize>> = Vec::new();
        if let Some(call) = exported(program).and_then(|export| export.wrapper()) {
            let inner = range(call.arguments[0].span());
            cuts.extend([call.span.start as usize..inner.start, inner.end..call.span.end as usize]);
        } else if let Some(offset) = first_call(program) {
            let message =
                format!("`{WRAPPER}` has been moved. Take that call out by hand, then run this again");
            return Err(Problem::at(text, offset, message));
        }
        for statement in &program.body {
            let Range { start, end } = range(statement.span());
            let before = text[..start].trim_end();
            match statement {
                Statement::ImportDeclaration(import) if import.source.value.ends_with(module) => {
                    cuts.push(with_line_break(text, start..end));
                }
                Statement::FunctionDeclaration(_) if text[start..end].contains(module) => {
                    cuts.push(before.trim_end_matches(WRAPPER_COMMENT).trim_end().len()..end);
                }
                _ => {}
            }
        }
        Ok(splice(text, cuts.into_iter().map(|cut| (cut, String::new())).collect()))
    })
}

/// `next start` reads the config too, on servers that may have none of the project's other files.
fn lazy_wrapper(module: &str, is_typescript: bool) -> String {
    // `as string` keeps TypeScript from looking for the file's types.
    let [parameter, rest, specifier] = match is_typescript {
        true => ["<Config>(config: Config)", "context: unknown[]", " as string"],
        false => ["(config)", "context", ""],
    };
    format!(
        "\n\n{WRAPPER_COMMENT}\nfunction {WRAPPER}{parameter} {{\n  \
         if (process.env.NODE_ENV !== \"development\") return config;\n  \
         return async (...{rest}) =>\n    \
         (await import(\"./{module}\"{specifier})).default.addRedline(config, ...context);\n}}"
    )
}

struct Export<'a> {
    statement: Span,
    span: Span,
    /// `None` for a function declaration.
    expression: Option<&'a Expression<'a>>,
    is_commonjs: bool,
}

impl<'a> Export<'a> {
    /// The call to `withRedline`, even if the user has since put other wrappers around it.
    fn wrapper(&self) -> Option<&'a CallExpression<'a>> {
        let mut expression = self.expression?;
        loop {
            let Expression::CallExpression(call) = expression.get_inner_expression() else { return None };
            expression = call.arguments.first()?.as_expression()?;
            if call.callee_name() == Some(WRAPPER) {
                return Some(call);
            }
        }
    }
}

/// Wherever the user may have moved it. A comment is no call, nor is the wrapper's own definition.
fn first_call(program: &Program<'_>) -> Option<usize> {
    let mut calls = outside_comments(program, "withRedline(");
    calls.find(|offset| !program.source_text[..*offset].ends_with("function "))
}

fn exported<'a>(program: &'a Program<'a>) -> Option<Export<'a>> {
    program.body.iter().rev().find_map(|statement| {
        let (span, expression, is_commonjs) = match statement {
            Statement::ExportDefaultDeclaration(export) => {
                (export.declaration.span(), export.declaration.as_expression(), false)
            }
            Statement::ExpressionStatement(line) => match &line.expression {
                Expression::AssignmentExpression(set)
                    if set.left.span().source_text(program.source_text) == "module.exports" =>
                {
                    (set.right.span(), Some(&set.right), true)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Export { statement: statement.span(), span, expression, is_commonjs })
    })
}

/// `offset`, or the end of its line if only a comment follows.
fn after_comment(text: &str, offset: usize) -> usize {
    let rest = text[offset..].lines().next().unwrap_or_default();
    if rest.trim_start().starts_with("//") { offset + rest.len() } else { offset }
}

/// With the line break before it, or on the first line, with the one after it.
fn with_line_break(text: &str, Range { start, end }: Range<usize>) -> Range<usize> {
    let newline = newline(text);
    match (text[..start].ends_with(newline), text[end..].starts_with(newline)) {
        (true, _) => start - newline.len()..end,
        (false, true) => start..end + newline.len(),
        (false, false) => start..end,
    }
}
