//! Parses each file once, by its language.

use std::rc::Rc;

use super::script::Script;
use super::{html, javascript, template};
use crate::files::{Cache, Files, Language};

#[derive(Default)]
pub(crate) struct Scripts(Cache<Option<Rc<Script>>>);

impl Scripts {
    pub fn get(&self, files: &Files, name: &str) -> Option<Rc<Script>> {
        self.0.get(name, || parse(name, &files.read(name)?))
    }
}

/// `None` for a syntax error, and for a language that is not parsed.
pub(crate) fn parse(name: &str, text: &str) -> Option<Rc<Script>> {
    let script = match Language::of(name)? {
        Language::Html => html::parse(name, text),
        Language::Template => template::parse(name, text),
        Language::Json => javascript::parse(name, &format!("export default {text}"))?,
        Language::Script => javascript::parse(name, text)?,
        _ => return None,
    };
    Some(Rc::new(script))
}
