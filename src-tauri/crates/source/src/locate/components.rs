//! Joins a component's uses to its definition.

use std::collections::HashMap;
use std::rc::Rc;

use super::sources::{Node, Sources};
use super::trace::{Leaf, Trace, Uses};
use crate::files::{Language, folder_of, stem};
use crate::markup::{Name, Origin, Script, Span};

const MAX_USES: usize = 200;

/// The code of the component that `node` uses. `None` for a library's.
pub(super) fn definition(sources: &Sources<'_>, node: &Node) -> Option<(Rc<Script>, Span)> {
    let uses = Uses::new();
    let mut trace = Trace::new(sources, &uses);
    trace.add_tag(node);
    trace.find_map(|leaf| match leaf {
        Leaf::Component(script, code) => Some((script, code)),
        _ => None,
    })
}

/// By the name that each component has where it is defined.
pub(super) fn uses_in(sources: &Sources<'_>, scripts: &[Rc<Script>]) -> Uses {
    let mut uses = Uses::new();
    for script in scripts {
        let mut defined_names: HashMap<Name, Name> = HashMap::new();
        for node in Node::all_in(script).filter(|node| !node.element().is_plain_tag()) {
            let local = Name::from(node.element().short_name());
            let name = defined_names.entry(local.clone()).or_insert_with(|| {
                // Only a default import is commonly renamed, and following an import asks the disk.
                let is_default = script.imports_tag_as_default(node.element());
                if is_default { defined_name(sources, &node).unwrap_or(local) } else { local }
            });
            let known = uses.entry(name.clone()).or_default();
            if known.len() < MAX_USES {
                known.push(node);
            }
        }
    }
    uses
}

fn defined_name(sources: &Sources<'_>, used: &Node) -> Option<Name> {
    let (script, code) = definition(sources, used)?;
    script.elements.iter().find(|element| element.is_within(&code)).map(|element| element.component.clone())
}

/// What the component that holds `node` is called. A template's is called after its file.
pub(super) fn name_around(node: &Node) -> &str {
    match stem(node.file()) {
        _ if Language::of(node.file()) != Some(Language::Template) => &node.element().component,
        "index" => stem(folder_of(node.file())),
        name => name,
    }
}

/// Whether `used` is a use of the component that holds `inner`.
pub(super) fn renders(sources: &Sources<'_>, used: &Node, inner: &Node) -> bool {
    if !used.element().is_component() || (used.file() == inner.file() && used.index == inner.index) {
        return false;
    }
    let name = name_around(inner);
    match definition(sources, used) {
        Some((script, code)) if script.name == inner.file() => {
            // A helper beside the component belongs to no component.
            inner.element().is_within(&code) || name.is_empty()
        }
        // `lazy(() => import(…))` is a component with no markup of its own.
        Some((script, code)) if script.elements.iter().any(|element| element.is_within(&code)) => false,
        _ => has_its_name(used, inner) && !is_from_package(sources, used),
    }
}

pub(super) fn has_its_name(used: &Node, inner: &Node) -> bool {
    let plain = |name: &str| name.replace('-', "").to_lowercase();
    plain(used.element().short_name()) == plain(name_around(inner))
}

/// A package's icon may have the name of one of the project's pages.
fn is_from_package(sources: &Sources<'_>, used: &Node) -> bool {
    used.script.tag_imports(used.element()).any(|import| match &import.origin {
        Origin::Module(from) => sources.resolve(used.file(), from).is_none(),
        _ => false,
    })
}
