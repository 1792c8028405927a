//! Wraps what a config file exports in `withRedline(…)`, and unwraps it.
//!
//! The exported value stays opaque, so any shape of config works.

use std::ops::Range;
use std::path::Path;

use oxc_ast::ast::{CallExpression, Expression, Program, Statement};
use oxc_span::{GetSpan, Span};

use super::Framework;
use super::script::{outside_comments, range, with_program};
use crate::file::{Problem, newline, splice, split_bom};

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
        let is_defined = program.body.iter().any(|statement| defines_wrapper(statement, module));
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
                Some((text.trim_end().len(), lazy_wrapper(module, program.source_type.is_typescript()))),
            ),
            Framework::Vite if export.is_commonjs => (format!("require(\"./{module}\").{WRAPPER}"), None),
            Framework::Vite => {
                let import = format!("import {{ {WRAPPER} }} from \"./{module}\";");
                let place = last_import.map(|last| after_comment(text, last.span().end as usize));
                let definition = match place.or_else(|| after_opening_lines(text)) {
                    Some(place) => (place, format!("\n{import}")),
                    None => (split_bom(text).0.len(), format!("{import}\n")),
                };
                (WRAPPER.to_owned(), Some(definition))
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
        for statement in program.body.iter().filter(|statement| defines_wrapper(statement, module)) {
            let Range { start, end } = range(statement.span());
            cuts.push(match statement {
                Statement::ImportDeclaration(_) => with_line_break(text, start..end),
                _ => text[..start].trim_end().trim_end_matches(WRAPPER_COMMENT).trim_end().len()..end,
            });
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

fn defines_wrapper(statement: &Statement<'_>, module: &str) -> bool {
    match statement {
        Statement::ImportDeclaration(import) => import.source.value.ends_with(module),
        Statement::FunctionDeclaration(function) => function.name().is_some_and(|name| name == WRAPPER),
        _ => false,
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

/// The end of the lines that must stay first, such as `// @ts-check`.
fn after_opening_lines(text: &str) -> Option<usize> {
    let (bom, code) = split_bom(text);
    let opening =
        code.split_inclusive('\n').take_while(|line| line.starts_with("//") || line.starts_with("#!"));
    let length: usize = opening.map(str::len).sum();
    (length > 0).then(|| text[..bom.len() + length].trim_end_matches(['\r', '\n']).len())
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
