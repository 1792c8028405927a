//! Notes what a script imports and exports.

use oxc_ast::ast::{self, ImportDeclarationSpecifier, ModuleDeclaration};
use oxc_semantic::Scoping;

use super::script::{Binding, Name, Origin, Script};

/// The script's own declarations must have been read.
pub(super) fn link(script: &mut Script, program: &ast::Program<'_>, scoping: &Scoping) {
    let declarations = || program.body.iter().filter_map(ast::Statement::as_module_declaration);
    for declaration in declarations() {
        if let ModuleDeclaration::ImportDeclaration(import) = declaration {
            add_import(script, import);
        }
    }
    // No import asks for a name that is not exported, so every top-level name may count.
    for (name, symbol) in scoping.get_bindings(scoping.root_scope_id()) {
        script
            .exports
            .extend(script.bindings.get(&symbol.index()).map(|known| (name.to_string(), known.clone())));
    }
    for declaration in declarations() {
        add_exports(script, declaration);
    }
}

fn add_import(script: &mut Script, import: &ast::ImportDeclaration<'_>) {
    let from = Name::from(import.source.value.as_str());
    for specifier in import.specifiers.iter().flatten() {
        let export = match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(item) => Some(item.imported.name().as_str()),
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
        };
        script.bindings.insert(specifier.local().symbol_id().index(), from_module(&from, export));
    }
    script.imports.push(import.source.value.to_string());
}

fn add_exports(script: &mut Script, declaration: &ModuleDeclaration<'_>) {
    match declaration {
        ModuleDeclaration::ExportAllDeclaration(all) if all.exported.is_none() => {
            script.forwards.push(all.source.value.to_string())
        }
        ModuleDeclaration::ExportFromDeclaration(export) => {
            let from = Name::from(export.source.value.as_str());
            for item in &export.specifiers {
                let bindings = from_module(&from, Some(&item.local.name()));
                script.exports.insert(item.exported.name().to_string(), bindings);
            }
        }
        ModuleDeclaration::ExportNamedDeclaration(export) => {
            for item in &export.specifiers {
                let bindings = script.exports.get(item.local.name().as_str()).cloned();
                script.exports.insert(item.exported.name().to_string(), bindings.unwrap_or_default());
            }
        }
        _ => {}
    }
}

fn from_module(from: &Name, export: Option<&str>) -> Vec<Binding> {
    let keys = export.into_iter().map(Name::from).collect();
    vec![Binding { origin: Origin::Module(Name::clone(from)), keys }]
}
