//! Wraps what a config file exports in `withRedline(…)`, and unwraps it.
//!
//! The exported value stays opaque, so any shape of config works.

use std::ops::Range;
use std::path::Path;

use oxc_ast::ast::{CallExpression, ExportDefaultDeclarationKind, Expression, Program, Statement};
use oxc_span::{GetSpan, Span};

use super::script::{outside_comments, range, with_program};
use super::{Framework, wrapper};
use crate::file::{Problem, newline, splice, split_bom};

const WRAPPER: &str = "withRedline";
const EXPORTS: &str = "module.exports";

pub(super) fn is_wrapped(path: &Path, text: &str) -> Result<bool, Problem> {
    with_program(path, text, |program| Ok(first_call(program).is_some()))
}

/// `specifier` is the generated module's path from the config.
pub(super) fn wrap(
    path: &Path,
    text: &str,
    framework: Framework,
    specifier: &str,
) -> Result<String, Problem> {
    with_program(path, text, |program| {
        let last_import =
            program.body.iter().rfind(|statement| matches!(statement, Statement::ImportDeclaration(_)));
        let model = last_import.or(program.body.iter().rfind(|statement| is_export(statement, text)));
        let model = model.or(program.body.first()).map_or("", |statement| statement.span().source_text(text));
        let quote = if model.contains('\'') && !model.contains('"') { "'" } else { "\"" };
        let semicolon = if model.ends_with(';') { ";" } else { "" };
        let in_style =
            |code: String| code.replace('"', quote).replace(';', semicolon).replace('\n', newline(text));
        let function = wrapper::definition(specifier, program.source_type.is_typescript());
        let defined = program.body.iter().find(|statement| defines_wrapper(statement, framework));

        let mut edits = Vec::new();
        if let Some(Statement::FunctionDeclaration(old)) = defined
            && wrapper::is_outdated(old.span.source_text(text))
        {
            edits.push((range(old.span), in_style(function.clone())));
        }
        if first_call(program).is_some() {
            return Ok(splice(text, edits));
        }
        let end = text.trim_end().len();
        let export = default_export(program)?;
        if let Some(Range { start, end }) = export.map(range) {
            edits.extend([(start..start, format!("{WRAPPER}(")), (end..end, ")".to_owned())]);
        } else {
            // Last, so that it sees whatever any branch has exported or set.
            let owner = if framework == Framework::Next {
                String::new()
            } else {
                format!("require(\"{specifier}\").")
            };
            edits.push((end..end, in_style(format!("\n\n{EXPORTS} = {owner}{WRAPPER}({EXPORTS});"))));
        }
        if defined.is_none() && framework == Framework::Next {
            edits.push((end..end, in_style(format!("\n\n{}\n{function}", wrapper::COMMENT))));
        } else if defined.is_none() && export.is_some() {
            let import = format!("import {{ {WRAPPER} }} from \"{specifier}\";");
            let place = last_import.map(|last| after_comment(text, last.span().end as usize));
            let (place, line) = match place.or_else(|| after_opening_lines(text)) {
                Some(place) => (place, format!("\n{import}")),
                None => (split_bom(text).0.len(), format!("{import}\n")),
            };
            edits.push((place..place, in_style(line)));
        }
        Ok(splice(text, edits))
    })
}

pub(super) fn unwrap(path: &Path, text: &str, framework: Framework) -> Result<String, Problem> {
    with_program(path, text, |program| {
        let mut cuts: Vec<Range<usize>> = Vec::new();
        let mut calls =
            program.body.iter().filter_map(|line| Some((line, wrapper_call(exported(line, text)?)?)));
        if let Some((statement, call)) = calls.next() {
            let inner = call.arguments[0].span();
            if inner.source_text(text) == EXPORTS {
                let Range { start, end } = range(statement.span());
                cuts.push(text[..start].trim_end().len()..end);
            } else {
                let inner = range(inner);
                cuts.extend([call.span.start as usize..inner.start, inner.end..call.span.end as usize]);
            }
        } else if let Some(offset) = first_call(program) {
            let message =
                format!("`{WRAPPER}` has been moved. Take that call out by hand, then run this again");
            return Err(Problem::at(text, offset, message));
        }
        for statement in program.body.iter().filter(|statement| defines_wrapper(statement, framework)) {
            let Range { start, end } = range(statement.span());
            cuts.push(match statement {
                Statement::ImportDeclaration(_) => with_line_break(text, start..end),
                _ => text[..start].trim_end().trim_end_matches(wrapper::COMMENT).trim_end().len()..end,
            });
        }
        Ok(splice(text, cuts.into_iter().map(|cut| (cut, String::new())).collect()))
    })
}

/// What follows `export default`. `None` for a CommonJS file.
fn default_export(program: &Program<'_>) -> Result<Option<Span>, Problem> {
    let mentions = |sign: &str| outside_comments(program, sign).count();
    let export = program.body.iter().find_map(|statement| match statement {
        Statement::ExportDefaultDeclaration(export) => Some(&export.declaration),
        _ => None,
    });
    if let Some(ExportDefaultDeclarationKind::FunctionDeclaration(function)) = export
        && let Some(name) = function.name()
        && is_used_outside(program, &name, function.span)
    {
        let fix = format!("Export `{name}` on a line of its own, as `export default {name}`");
        return Err(Problem::new(format!("wrapping its default export would take away that name. {fix}")));
    }
    let is_commonjs = mentions(EXPORTS) + mentions("exports.") > 0 && mentions("exports.default") == 0;
    match export {
        Some(export) => Ok(Some(export.span())),
        None if is_commonjs => Ok(None),
        None if mentions("default") > 0 => Err(Problem::new(
            "Redline cannot wrap a default export in this form. Write it as `export default config`",
        )),
        None => {
            Err(Problem::new("it has no `export default` or `module.exports =` for Redline to wrap. Add one"))
        }
    }
}

fn is_used_outside(program: &Program<'_>, name: &str, own: Span) -> bool {
    let is_word = |letter: char| letter.is_alphanumeric() || "_$./'\"".contains(letter);
    let text = program.source_text;
    outside_comments(program, name).any(|at| {
        let continues = text[at + name.len()..].starts_with(|letter: char| is_word(letter) && letter != '.');
        !range(own).contains(&at) && !text[..at].ends_with(is_word) && !continues
    })
}

fn is_export(statement: &Statement<'_>, text: &str) -> bool {
    matches!(statement, Statement::ExportDefaultDeclaration(_)) || exported(statement, text).is_some()
}

fn exported<'a>(statement: &'a Statement<'a>, text: &str) -> Option<&'a Expression<'a>> {
    match statement {
        Statement::ExportDefaultDeclaration(export) => export.declaration.as_expression(),
        Statement::ExpressionStatement(line) => match &line.expression {
            Expression::AssignmentExpression(set) if set.left.span().source_text(text) == EXPORTS => {
                Some(&set.right)
            }
            _ => None,
        },
        _ => None,
    }
}

/// The call to `withRedline`, even if the user has since put other wrappers around it.
fn wrapper_call<'a>(mut expression: &'a Expression<'a>) -> Option<&'a CallExpression<'a>> {
    loop {
        let Expression::CallExpression(call) = expression.get_inner_expression() else { return None };
        expression = call.arguments.first()?.as_expression()?;
        if call.callee_name() == Some(WRAPPER) {
            return Some(call);
        }
    }
}

fn defines_wrapper(statement: &Statement<'_>, framework: Framework) -> bool {
    match statement {
        Statement::ImportDeclaration(import) => import.source.value.ends_with(framework.module()),
        Statement::FunctionDeclaration(function) => function.name().is_some_and(|name| name == WRAPPER),
        _ => false,
    }
}

/// Wherever the user may have moved it. A comment is no call, nor is the wrapper's own definition.
fn first_call(program: &Program<'_>) -> Option<usize> {
    let definition = program.body.iter().find_map(|statement| match statement {
        Statement::FunctionDeclaration(function) if function.name()? == WRAPPER => Some(range(function.span)),
        _ => None,
    });
    outside_comments(program, "withRedline(")
        .find(|at| !definition.as_ref().is_some_and(|own| own.contains(at)))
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
