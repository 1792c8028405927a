//! Takes typed values out of a JSON object, naming the field on a mistake and keeping what is left.

use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};

use crate::{Error, Result};

/// Every getter reads `null` as absent.
pub(super) struct Fields {
    path: String,
    rest: Map<String, Value>,
}

impl Fields {
    pub fn of_body(body: &[u8]) -> Result<Self> {
        Ok(Self { path: String::new(), rest: crate::json::parse_object(body)? })
    }

    /// What no getter took, in the shape it was sent.
    pub fn into_rest(self) -> Map<String, Value> {
        self.rest
    }

    pub fn peek(&self, key: &str) -> Option<&Value> {
        self.rest.get(key)
    }

    pub fn take(&mut self, key: &str) -> Option<Value> {
        self.rest.shift_remove(key).filter(|value| !value.is_null())
    }

    pub fn invalid(&self, key: &str, problem: impl Into<String>) -> Error {
        Error::invalid(format!("{}{key}", self.path), problem)
    }

    pub fn required<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&mut Self, &str) -> Result<Option<T>>,
    ) -> Result<T> {
        read(self, key)?.ok_or_else(|| self.invalid(key, "is required"))
    }

    pub fn text(&mut self, key: &str) -> Result<Option<String>> {
        self.typed(key, "a string")
    }

    pub fn text_or_empty(&mut self, key: &str) -> Result<String> {
        Ok(self.text(key)?.unwrap_or_default())
    }

    /// Reads a string of only white space as absent.
    pub fn filled_text(&mut self, key: &str) -> Result<Option<String>> {
        Ok(self.text(key)?.filter(|text| !text.trim().is_empty()))
    }

    pub fn texts(&mut self, key: &str) -> Result<Vec<String>> {
        Ok(self.typed(key, "a list of strings")?.unwrap_or_default())
    }

    pub fn number(&mut self, key: &str) -> Result<Option<Number>> {
        self.typed(key, "a number")
    }

    pub fn typed<T: DeserializeOwned>(&mut self, key: &str, expected: &str) -> Result<Option<T>> {
        let value = self.take(key).map(serde_json::from_value).transpose();
        value.map_err(|_| self.invalid(key, format!("must be {expected}")))
    }

    pub fn object<T>(&mut self, key: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let Some(value) = self.take(key) else { return Ok(None) };
        let (item, rest) = self.inside(key, value, read)?;
        if !rest.is_empty() {
            self.rest.insert(key.to_owned(), rest.into());
        }
        Ok(Some(item))
    }

    /// For a value that some dialects shorten to a string.
    pub fn object_or_text<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&mut Self) -> Result<T>,
        from_text: impl FnOnce(String) -> T,
    ) -> Result<Option<T>> {
        match self.peek(key) {
            Some(Value::String(_)) => Ok(self.filled_text(key)?.map(from_text)),
            _ => self.object(key, read),
        }
    }

    pub fn objects<T>(&mut self, key: &str, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let values = match self.take(key) {
            None => Vec::new(),
            Some(Value::Array(values)) => values,
            Some(_) => return Err(self.invalid(key, "must be a list")),
        };
        let (items, rests): (Vec<T>, Vec<Map<String, Value>>) = (values.into_iter().enumerate())
            .map(|(index, value)| self.inside(&format!("{key}[{index}]"), value, &mut read))
            .collect::<Result<_>>()?;
        if rests.iter().any(|rest| !rest.is_empty()) {
            self.rest.insert(key.to_owned(), rests.into());
        }
        Ok(items)
    }

    fn inside<T>(
        &self,
        key: &str,
        value: Value,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Map<String, Value>)> {
        let Value::Object(rest) = value else { return Err(self.invalid(key, "must be an object")) };
        let mut fields = Self { path: format!("{}{key}.", self.path), rest };
        Ok((read(&mut fields)?, fields.rest))
    }
}
