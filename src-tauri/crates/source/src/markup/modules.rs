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
    for declaration in declarations() {
        add_forwards(script, declaration);
        for (exported, local) in exported_names(declaration) {
            let symbol = scoping.get_root_binding(local.as_str().into());
            if let Some(bindings) = symbol.and_then(|symbol| script.bindings.get(&symbol.index())) {
                script.exports.insert(exported, bindings.clone());
            }
        }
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

fn add_forwards(script: &mut Script, declaration: &ModuleDeclaration<'_>) {
    match declaration {
        ModuleDeclaration::ExportAllDeclaration(all) => match &all.exported {
            Some(name) => {
                script
                    .exports
                    .insert(name.name().to_string(), from_module(&all.source.value.as_str().into(), None));
            }
            None => script.forwards.push(all.source.value.to_string()),
        },
        ModuleDeclaration::ExportFromDeclaration(export) => {
            let from = Name::from(export.source.value.as_str());
            for item in &export.specifiers {
                let bindings = from_module(&from, Some(&item.local.name()));
                script.exports.insert(item.exported.name().to_string(), bindings);
            }
        }
        _ => {}
    }
}

/// Each name that it exports, with the script's own name for that.
fn exported_names(declaration: &ModuleDeclaration<'_>) -> Vec<(String, String)> {
    match declaration {
        ModuleDeclaration::ExportNamedDeclaration(export) => {
            let items = export.specifiers.iter();
            items.map(|item| (item.exported.name().to_string(), item.local.name().to_string())).collect()
        }
        ModuleDeclaration::ExportDeclaration(export) => {
            let ids: Vec<&ast::BindingIdentifier<'_>> = match &export.declaration {
                ast::Declaration::VariableDeclaration(all) => {
                    all.declarations.iter().flat_map(|one| one.id.get_binding_identifiers()).collect()
                }
                other => other.id().into_iter().collect(),
            };
            ids.iter().map(|id| (id.name.to_string(), id.name.to_string())).collect()
        }
        _ => Vec::new(),
    }
}

fn from_module(from: &Name, export: Option<&str>) -> Vec<Binding> {
    let keys = export.into_iter().map(Name::from).collect();
    vec![Binding { origin: Origin::Module(Name::clone(from)), keys }]
}
