//! Reads what a `tailwind.config` file writes out. Whatever it would compute is unknown.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use oxc_ast::ast::{self, Expression, Statement};
use serde_json::{Map, Value};

use crate::markup::with_program;

/// Stands for a plugin that leaves the default theme as it is.
pub(super) const HARMLESS: Value = Value::Bool(true);
const HARMLESS_PLUGINS: &[&str] =
    &["@tailwindcss/", "tailwindcss-animate", "tailwindcss-radix", "tailwind-scrollbar", "daisyui"];
/// The key that an object gets for a spread or a computed key.
const UNKNOWN_KEY: &str = "...";
const MAX_DEPTH: usize = 16;
/// Constants that name each other could otherwise grow without end.
const MAX_BYTES: usize = 1024 * 1024;
const BYTES_PER_VALUE: usize = 64;

/// The exported object, with null for each unknown value and strings for numbers.
pub(super) fn parse(name: &str, text: &str) -> Value {
    let read = |program: &ast::Program<'_>| {
        let (mut constants, mut harmless, mut export) = (HashMap::new(), HashSet::new(), None);
        for statement in &program.body {
            match statement {
                Statement::VariableDeclaration(all) => {
                    constants.extend(all.declarations.iter().filter_map(|one| {
                        Some((one.id.get_identifier_name()?.as_str(), one.init.as_ref()?))
                    }));
                }
                Statement::ImportDeclaration(import) if is_harmless(&import.source.value) => {
                    harmless.extend(import.specifiers.iter().flatten().map(|one| one.local().name.as_str()));
                }
                Statement::ExportDefaultDeclaration(default) => export = default.declaration.as_expression(),
                Statement::ExpressionStatement(statement) => match &statement.expression {
                    Expression::AssignmentExpression(assignment) if is_exports(&assignment.left) => {
                        export = Some(&assignment.right);
                    }
                    // Any other statement may change the object.
                    _ => return None,
                },
                _ => {}
            }
        }
        Some(Reader { constants, harmless, bytes: Cell::new(0) }.value(export?, 0))
    };
    with_program(name, text, read).flatten().unwrap_or_default()
}

pub(super) fn is_harmless(package: &str) -> bool {
    HARMLESS_PLUGINS.iter().any(|start| package.starts_with(start))
}

/// An object's fields, if they are all that it has.
pub(super) fn all_fields(value: &Value) -> Option<&Map<String, Value>> {
    value.as_object().filter(|fields| !fields.contains_key(UNKNOWN_KEY))
}

fn is_exports(target: &ast::AssignmentTarget<'_>) -> bool {
    target.as_member_expression().is_some_and(|member| member.is_specific_member_access("module", "exports"))
}

struct Reader<'p, 'a> {
    constants: HashMap<&'p str, &'p Expression<'a>>,
    harmless: HashSet<&'p str>,
    bytes: Cell<usize>,
}

impl Reader<'_, '_> {
    fn value(&self, expression: &Expression<'_>, depth: usize) -> Value {
        self.bytes.set(self.bytes.get() + BYTES_PER_VALUE);
        if depth > MAX_DEPTH || self.bytes.get() > MAX_BYTES {
            return Value::Null;
        }
        let inner = |expression: Option<&Expression<'_>>| {
            expression.map_or(Value::Null, |inner| self.value(inner, depth + 1))
        };
        match expression.get_inner_expression() {
            Expression::StringLiteral(text) => self.text(&text.value).into(),
            Expression::TemplateLiteral(template) => {
                template.single_quasi().map(|text| self.text(&text)).into()
            }
            Expression::NumericLiteral(number) => number.value.to_string().into(),
            Expression::Identifier(name) if self.harmless.contains(name.name.as_str()) => HARMLESS,
            Expression::CallExpression(call) => match call.common_js_require() {
                Some(package) if is_harmless(&package.value) => HARMLESS,
                // A plugin that is given options, or `plugin(function)`, which has no theme.
                None if inner(Some(&call.callee)) == HARMLESS => HARMLESS,
                None if call.callee.is_specific_id("plugin") && call.arguments.len() == 1 => HARMLESS,
                _ => Value::Null,
            },
            Expression::Identifier(name) => inner(self.constants.get(name.name.as_str()).copied()),
            Expression::ArrayExpression(list) => {
                list.elements.iter().map(|item| inner(item.as_expression())).collect()
            }
            Expression::ObjectExpression(object) => {
                let fields = object.properties.iter().map(|field| {
                    let named =
                        field.as_property().and_then(|field| Some((field.key.static_name()?, &field.value)));
                    match named {
                        Some((key, value)) => (self.text(&key), inner(Some(value))),
                        None => (UNKNOWN_KEY.to_owned(), Value::Null),
                    }
                });
                Value::Object(fields.collect())
            }
            _ => Value::Null,
        }
    }

    fn text(&self, text: &str) -> String {
        self.bytes.set(self.bytes.get() + text.len());
        text.to_owned()
    }
}
