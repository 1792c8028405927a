//! What to tell an agent about a value.

use super::classes::Classes;
use super::stylesheets::{Bundle, bundles};
use super::tailwind::{Tailwind, has_utilities, is_not_installed};
use super::theme::rows;
use super::value::{Part, Value};
use super::variables::Variables;
use crate::files::Files;
use crate::markup::Scripts;
use crate::target::Style;

/// A part of a property's name, and the words that a variable for it has in its own.
const HINTS: &str = include_str!("../../data/hints.txt");
/// A larger theme is not read at all, as a part of one could give wrong values.
const MAX_STATEMENTS: usize = 10_000;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Advice {
    /// The project's own name for the value, such as `bg-brand`, `var(--brand)` or `$sky`.
    pub token: Option<String>,
    /// The Tailwind class that has exactly the value in this app.
    pub class: Option<String>,
}

/// For one app, in one colour scheme.
pub(crate) struct Adviser {
    variables: Variables,
    /// The variables whose values are known.
    tokens: Vec<(String, Value)>,
    classes: Option<Classes>,
}

impl Adviser {
    pub fn load(files: &Files, scripts: &Scripts, app: &str, is_dark: bool) -> Self {
        let mut all = bundles(files, scripts, app);
        if all.iter().flatten().map(Vec::len).sum::<usize>() > MAX_STATEMENTS {
            all = Default::default();
        }
        let [mut imported, others] = all;
        let (with_utilities, others): (Vec<Bundle>, Vec<Bundle>) =
            others.into_iter().partition(|bundle| has_utilities(bundle));
        // A sheet that no entry imports is a leftover if another has Tailwind, or if no package has.
        if !imported.iter().any(|bundle| has_utilities(bundle)) && !is_not_installed(files, app) {
            imported.extend(with_utilities);
        }
        let roots: Vec<&Bundle> = imported.iter().filter(|bundle| has_utilities(bundle)).collect();
        // With several, which of them the page has is not known.
        let root = roots.first().filter(|first| roots.iter().all(|root| root == *first));
        let tailwind = root.and_then(|root| Tailwind::load(files, app, root));
        let variables = Variables::new(&imported.concat(), &others.concat(), is_dark);
        let names = variables.values.keys().filter(|name| *name != "--spacing");
        let tokens =
            names.filter_map(|name| Some((name.clone(), variables.read(variables.get(name)?)?))).collect();
        Self { tokens, classes: tailwind.map(|tailwind| Classes::new(tailwind, &variables)), variables }
    }

    pub fn advise(&self, style: &Style) -> Advice {
        let property = match style.property.trim().to_ascii_lowercase() {
            property if property == "background" => "background-color".to_owned(),
            property => property,
        };
        let Some(wanted) = self.variables.read(&style.value).filter(|wanted| !wanted.is_empty()) else {
            return Advice::default();
        };
        let hints = rows(HINTS).find(|(part, _)| property.contains(part)).map(|(_, hints)| hints);
        let is_hinted =
            |name: &str| hints.is_some_and(|hints| hints.split(' ').any(|hint| name.contains(hint)));

        // Many lengths are equal by chance, so a length's variable must have a hint. A colour's is only preferred.
        let is_colour = matches!(wanted.as_slice(), [Part::Colour(_)]);
        let equal =
            self.tokens.iter().filter(|(name, value)| *value == wanted && (is_colour || is_hinted(name)));
        let token = equal
            .min_by_key(|(name, _)| !is_hinted(name))
            .map(|(name, _)| if name.starts_with('$') { name.clone() } else { format!("var({name})") });
        let Some(classes) = &self.classes else { return Advice { token, class: None } };
        match classes.named(&property, &wanted, is_hinted) {
            Some((class, true)) => Advice { token: Some(class.clone()), class: Some(class) },
            Some((class, false)) => Advice { token, class: Some(class) },
            None => Advice { token, class: classes.arbitrary(&property, &style.value, &wanted) },
        }
    }
}
