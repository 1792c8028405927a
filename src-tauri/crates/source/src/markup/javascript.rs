//! Reads JavaScript, TypeScript and their JSX into a [`Script`].

use html_escape::decode_html_entities;
use oxc_ast::ast::{self, Expression};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::{ScopeFlags, Scoping, SemanticBuilder};

use super::modules::link;
use super::script::{ANY_KEY, Binding, Element, Kind, Lines, Name, Origin, Script, Span};
use super::syntax::with_program;
use crate::files::stem;

/// These add nothing of their own to their arguments.
const CLASS_HELPERS: &[&str] =
    &["cn", "cx", "clsx", "classnames", "classNames", "twMerge", "twJoin", "cva", "tv"];
/// Of a name that is assigned again and again, only the first values are kept.
const MAX_BINDINGS: usize = 16;

pub(super) fn parse(name: &str, text: &str) -> Option<Script> {
    with_program(name, text, |program| {
        let semantic = SemanticBuilder::new().build(program).semantic;
        let mut reader = Reader {
            script: Script { name: name.to_owned(), ..Script::default() },
            lines: Lines::of(text),
            scoping: semantic.scoping(),
            component: "".into(),
            element: None,
            next_parameter: None,
        };
        reader.visit_program(program);
        link(&mut reader.script, program, semantic.scoping());
        reader.script
    })
}

struct Reader<'s> {
    script: Script,
    lines: Lines<'s>,
    scoping: &'s Scoping,
    component: Name,
    element: Option<usize>,
    /// What the first parameter of the next function stands for.
    next_parameter: Option<Binding>,
}

impl<'a> Visit<'a> for Reader<'_> {
    fn visit_string_literal(&mut self, text: &ast::StringLiteral<'a>) {
        self.add_text(&text.value, text.span.start);
    }

    fn visit_template_element(&mut self, part: &ast::TemplateElement<'a>) {
        self.add_text(&part.value.cooked.unwrap_or(part.value.raw), part.span.start);
    }

    fn visit_numeric_literal(&mut self, number: &ast::NumericLiteral<'a>) {
        self.script.add(Kind::Text(number.value.to_string().into()));
    }

    fn visit_jsx_text(&mut self, text: &ast::JSXText<'a>) {
        if !text.value.trim().is_empty() {
            let indent = text.value.len() - text.value.trim_start().len();
            self.add_text(&decode_html_entities(text.value.as_str()), text.span.start + indent as u32);
        }
    }

    fn visit_identifier_reference(&mut self, name: &ast::IdentifierReference<'a>) {
        self.add_name(name, Vec::new());
    }

    fn visit_member_expression(&mut self, member: &ast::MemberExpression<'a>) {
        let mut keys = Vec::new();
        let mut object = member.object().get_inner_expression();
        keys.push(member.static_property_name().unwrap_or(ANY_KEY).into());
        while let Some(inner) = object.as_member_expression() {
            keys.push(inner.static_property_name().unwrap_or(ANY_KEY).into());
            object = inner.object().get_inner_expression();
        }
        keys.reverse();
        match object {
            Expression::Identifier(name) => self.add_name(name, keys),
            Expression::ThisExpression(_) => {
                self.script.add(Kind::Name { symbol: None, path: keys });
            }
            other => self.visit_expression(other),
        }
    }

    fn visit_object_property(&mut self, field: &ast::ObjectProperty<'a>) {
        let key = field.key.static_name().map_or(ANY_KEY.into(), Name::from);
        self.inside(Kind::Field(key), |reader| reader.visit_expression(&field.value));
    }

    fn visit_array_expression_element(&mut self, item: &ast::ArrayExpressionElement<'a>) {
        match item.as_expression() {
            Some(value) => {
                self.inside(Kind::Field(ANY_KEY.into()), |reader| reader.visit_expression(value));
            }
            None => walk::walk_array_expression_element(self, item),
        }
    }

    fn visit_conditional_expression(&mut self, choice: &ast::ConditionalExpression<'a>) {
        self.aside(&choice.test);
        self.visit_expression(&choice.consequent);
        self.visit_expression(&choice.alternate);
    }

    fn visit_logical_expression(&mut self, logical: &ast::LogicalExpression<'a>) {
        if logical.operator.is_and() {
            self.aside(&logical.left);
        } else {
            self.visit_expression(&logical.left);
        }
        self.visit_expression(&logical.right);
    }

    fn visit_call_expression(&mut self, call: &ast::CallExpression<'a>) {
        let method = call.callee.get_member_expr();
        match (method, call.callee_name()) {
            (Some(method), Some("map" | "flatMap")) => {
                let list = self.aside(method.object());
                self.next_parameter =
                    Some(Binding { origin: Origin::Code(list), keys: vec![ANY_KEY.into()] });
            }
            (Some(method), _) => self.visit_expression(method.object()),
            (None, Some(name)) if CLASS_HELPERS.contains(&name) => {}
            (None, _) => self.visit_expression(&call.callee),
        }
        self.visit_arguments(&call.arguments);
        self.next_parameter = None;
    }

    fn visit_expression_statement(&mut self, statement: &ast::ExpressionStatement<'a>) {
        self.aside(&statement.expression);
    }

    fn visit_assignment_expression(&mut self, assignment: &ast::AssignmentExpression<'a>) {
        let value = self.aside(&assignment.right);
        if let ast::AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left {
            self.declare(self.symbol(name), Binding::to(value));
        }
    }

    fn visit_variable_declarator(&mut self, declarator: &ast::VariableDeclarator<'a>) {
        let Some(value) = &declarator.init else { return };
        let name = declarator.id.get_identifier_name().filter(|_| is_function(value));
        let code =
            self.declaration(name.map_or("", |name| name.as_str()), |reader| reader.visit_expression(value));
        self.bind(&declarator.id, Binding::to(code));
    }

    fn visit_function(&mut self, function: &ast::Function<'a>, flags: ScopeFlags) {
        match &function.id {
            Some(id) if function.is_declaration() => {
                let code = self.declaration(&id.name, |reader| walk::walk_function(reader, function, flags));
                self.declare(Some(id.symbol_id().index()), Binding::to(code));
            }
            _ => walk::walk_function(self, function, flags),
        }
    }

    fn visit_class(&mut self, class: &ast::Class<'a>) {
        let Some(id) = &class.id else { return walk::walk_class(self, class) };
        let code = self.declaration(&id.name, |reader| {
            reader.next_parameter = None;
            walk::walk_class(reader, class);
        });
        self.declare(Some(id.symbol_id().index()), Binding::to(code));
    }

    fn visit_formal_parameters(&mut self, parameters: &ast::FormalParameters<'a>) {
        if let (Some(binding), Some(first)) = (self.next_parameter.take(), parameters.items.first()) {
            self.bind(&first.pattern, binding);
        }
    }

    fn visit_export_default_declaration(&mut self, export: &ast::ExportDefaultDeclaration<'a>) {
        // One without a name of its own goes by its file's.
        let is_component = export.declaration.as_expression().is_none_or(is_function);
        let name = if is_component { capitalised(stem(&self.script.name)) } else { String::new() };
        let code = self.declaration(&name, |reader| walk::walk_export_default_declaration(reader, export));
        self.script.exports.insert("default".to_owned(), vec![Binding::to(code)]);
    }

    fn visit_ts_type(&mut self, _: &ast::TSType<'a>) {}

    fn visit_jsx_expression_container(&mut self, container: &ast::JSXExpressionContainer<'a>) {
        match &container.expression {
            ast::JSXExpression::StringLiteral(text) => self.visit_string_literal(text),
            ast::JSXExpression::EmptyExpression(_) => {}
            code => {
                self.inside(Kind::Code, |reader| reader.visit_jsx_expression(code));
            }
        }
    }

    fn visit_jsx_attribute(&mut self, attribute: &ast::JSXAttribute<'a>) {
        self.inside(Kind::Field(attribute.name.get_identifier().name.as_str().into()), |reader| {
            match &attribute.value {
                Some(ast::JSXAttributeValue::StringLiteral(text)) => {
                    reader.add_text(&decode_html_entities(text.value.as_str()), text.span.start);
                }
                Some(value) => reader.visit_jsx_attribute_value(value),
                None => {}
            }
        });
    }

    fn visit_jsx_member_expression(&mut self, member: &ast::JSXMemberExpression<'a>) {
        if let Some(name) = member.get_identifier() {
            self.add_name(name, member.to_string().split('.').skip(1).map(Name::from).collect());
        }
    }

    fn visit_jsx_element(&mut self, jsx: &ast::JSXElement<'a>) {
        let index = self.script.elements.len();
        let opening = &jsx.opening_element;
        let mut element = Element {
            name: opening.name.to_string(),
            first_line: self.lines.at(jsx.span.start as usize),
            column: self.lines.column(jsx.span.start as usize),
            opening_ends: self.lines.at(opening.span.end as usize - 1),
            last_line: self.lines.at(jsx.span.end as usize - 1),
            parent: self.element.replace(index),
            passes_on: jsx.children.is_empty()
                && opening.attributes.iter().any(|item| item.as_attribute().is_none()),
            component: self.component.clone(),
            ..Element::default()
        };
        self.script.elements.push(Element::default());
        let piece = self.script.add(Kind::Element(index));
        element.tag = self.inside(Kind::Aside, |reader| reader.visit_jsx_element_name(&opening.name));
        self.visit_jsx_attribute_items(&opening.attributes);
        if !jsx.children.is_empty() {
            let key = Kind::Field("children".into());
            element.children = self.inside(key, |reader| reader.visit_jsx_children(&jsx.children));
        }
        element.props = element.tag.end..self.script.close(piece).end;
        self.element = element.parent;
        self.script.finish_element(index, element);
    }
}

impl Reader<'_> {
    fn inside(&mut self, kind: Kind, read: impl FnOnce(&mut Self)) -> Span {
        let piece = self.script.add(kind);
        read(self);
        self.script.close(piece)
    }

    fn aside(&mut self, code: &Expression<'_>) -> Span {
        self.inside(Kind::Aside, |reader| reader.visit_expression(code))
    }

    /// `function` is the name of the function that is declared, if one is.
    fn declaration(&mut self, function: &str, read: impl FnOnce(&mut Self)) -> Span {
        if !function.starts_with(char::is_uppercase) {
            return self.inside(Kind::Aside, read);
        }
        let outer = std::mem::replace(&mut self.component, function.into());
        self.next_parameter =
            Some(Binding { origin: Origin::Props(self.component.clone()), keys: Vec::new() });
        let code = self.inside(Kind::Aside, |reader| {
            reader.inside(Kind::Component, read);
        });
        self.next_parameter = None;
        self.component = outer;
        code
    }

    fn add_text(&mut self, text: &str, offset: u32) {
        let piece = self.script.add(Kind::Text(text.into()));
        self.script.text_lines.insert(piece, self.lines.at(offset as usize));
    }

    fn add_name(&mut self, name: &ast::IdentifierReference<'_>, mut path: Vec<Name>) {
        path.insert(0, name.name.as_str().into());
        self.script.add(Kind::Name { symbol: self.symbol(name), path });
    }

    fn bind(&mut self, pattern: &ast::BindingPattern<'_>, binding: Binding) {
        match pattern {
            ast::BindingPattern::BindingIdentifier(id) => self.declare(Some(id.symbol_id().index()), binding),
            ast::BindingPattern::AssignmentPattern(pattern) => {
                let default = self.aside(&pattern.right);
                if let Some(id) = pattern.left.get_binding_identifier() {
                    self.declare(Some(id.symbol_id().index()), Binding::to(default));
                }
                self.bind(&pattern.left, binding);
            }
            ast::BindingPattern::ObjectPattern(pattern) => {
                for field in &pattern.properties {
                    let key = field.key.static_name().unwrap_or(ANY_KEY.into());
                    self.bind(&field.value, binding.under(&key));
                }
                if let Some(rest) = &pattern.rest {
                    self.bind(&rest.argument, binding);
                }
            }
            ast::BindingPattern::ArrayPattern(pattern) => {
                for item in pattern.elements.iter().flatten() {
                    self.bind(item, binding.under(ANY_KEY));
                }
            }
        }
    }

    fn declare(&mut self, symbol: Option<usize>, binding: Binding) {
        let Some(symbol) = symbol else { return };
        let bindings = self.script.bindings.entry(symbol).or_default();
        if bindings.len() < MAX_BINDINGS {
            bindings.push(binding);
        }
    }

    fn symbol(&self, name: &ast::IdentifierReference<'_>) -> Option<usize> {
        Some(self.scoping.get_reference(name.reference_id.get()?).symbol_id()?.index())
    }
}

/// Also inside a wrapper, as in `memo(() => …)`.
fn is_function(mut value: &Expression<'_>) -> bool {
    while let Expression::CallExpression(call) = value.get_inner_expression() {
        let Some(first) = call.arguments.first().and_then(ast::Argument::as_expression) else { return false };
        if call.callee_name().is_some_and(|name| matches!(name, "map" | "flatMap")) || is_styled(call) {
            return false;
        }
        value = first;
    }
    value.get_inner_expression().is_function()
}

/// `styled("div")(() => …)` and `styled.div(() => …)` take a function of styles.
fn is_styled(call: &ast::CallExpression<'_>) -> bool {
    let owner = call.callee.get_member_expr().map(ast::MemberExpression::object);
    call.callee.is_call_expression() || owner.is_some_and(|owner| owner.is_specific_id("styled"))
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
