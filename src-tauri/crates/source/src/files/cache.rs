//! Keeps what has been worked out, by name.

use std::cell::RefCell;
use std::collections::HashMap;

pub(crate) struct Cache<T>(RefCell<HashMap<String, T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Cache<T> {
    pub fn get(&self, key: &str, make: impl FnOnce() -> T) -> T {
        if let Some(known) = self.0.borrow().get(key) {
            return known.clone();
        }
        let made = make();
        self.0.borrow_mut().insert(key.to_owned(), made.clone());
        made
    }
}
