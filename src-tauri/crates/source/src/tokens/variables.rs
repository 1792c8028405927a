//! The variables that hold for the whole page, and its root font size.

use indexmap::IndexMap;

use super::sheet::{Scope, Statement};
use super::value::{self, Part, Value};

const DEFAULT_REM_PX: f32 = 16.0;

pub(super) struct Variables {
    /// `None` for one that has another value in some places.
    pub values: IndexMap<String, Option<String>>,
    /// `None` if it is not known, or not always the same.
    pub rem_px: Option<f32>,
}

impl Variables {
    /// The page has the `sure` statements, and perhaps the `unsure`.
    pub fn new(sure: &[Statement], unsure: &[Statement], is_dark: bool) -> Self {
        let mut variables = Self { values: IndexMap::new(), rem_px: Some(DEFAULT_REM_PX) };
        let scheme = if is_dark { Scope::Dark } else { Scope::Light };
        for wanted in [Scope::Always, scheme, Scope::Sometimes] {
            for statement in unsure.iter().chain(sure) {
                if let Statement::Variable { name, value, scope } = statement
                    && *scope == wanted
                {
                    variables.define(name, value, wanted == Scope::Sometimes);
                }
            }
        }
        for (statements, is_sure) in [(sure, true), (unsure, false)] {
            for statement in statements {
                if let Statement::RootFontSize { value, scope } = statement {
                    let size = variables.font_size(value);
                    let holds = is_sure && *scope == Scope::Always && variables.rem_px.is_some();
                    variables.rem_px = if holds || size == variables.rem_px { size } else { None };
                }
            }
        }
        variables
    }

    fn define(&mut self, name: &str, value: &str, is_partial: bool) {
        // Sass's `$a: $b` is read like a custom property's `var(--b)`.
        let value = if value.starts_with('$') { format!("var({value})") } else { value.to_owned() };
        let known = self.values.entry(name.to_owned()).or_default();
        *known = if is_partial && known.as_ref() != Some(&value) { None } else { Some(value) };
    }

    /// `text` may be the `font` shorthand.
    fn font_size(&self, text: &str) -> Option<f32> {
        let size = value::read(text, |name| self.get(name), Some(DEFAULT_REM_PX))?;
        size.iter().find_map(|part| match part {
            Part::Size(size, unit) if unit == "px" => Some(*size),
            Part::Size(size, unit) if unit == "%" => Some(size / 100.0 * DEFAULT_REM_PX),
            _ => None,
        })
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name)?.as_deref()
    }

    pub fn read(&self, text: &str) -> Option<Value> {
        value::read(text, |name| self.get(name), self.rem_px)
    }
}
