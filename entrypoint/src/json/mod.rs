//! Finds values in a line of JSON by their place, so that a change can be spliced in.
//!
//! Nothing is built, so `1e999`, a lone surrogate and any depth are read like everything else.
//! With `serde_json` doing the reading, `wrap` takes about twice as long over a line.

mod grammar;
mod strings;

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

/// A valid value, where it stands in its line.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    line: &'a str,
    start: usize,
    end: usize,
}

impl<'a> Json<'a> {
    /// `None` unless `text` is exactly one value, with or without space around it.
    pub fn parse(text: &'a str) -> Option<Self> {
        Scanner::whole(text, Scanner::value)
    }

    pub fn text(self) -> &'a str {
        &self.line[self.place()]
    }

    fn place(self) -> Range<usize> {
        self.start..self.end
    }

    /// Its line, with `text` in its place.
    pub fn replaced_by(self, text: &str) -> Vec<u8> {
        [&self.line[..self.start], text, &self.line[self.end..]].concat().into()
    }

    pub fn is_object(self) -> bool {
        self.text().starts_with('{')
    }

    pub fn is_string(self) -> bool {
        self.text().starts_with('"')
    }

    /// What a string says, with U+FFFD for a lone surrogate.
    pub fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.inside_quotes()?;
        match inside.bytes().any(|byte| byte == b'\\') {
            true => self.unescape(|_| char::REPLACEMENT_CHARACTER.into()).map(Cow::Owned),
            false => Some(inside.into()),
        }
    }

    /// What a string says, with each lone surrogate as `spell` writes it.
    pub fn unescape(self, spell: fn(u16) -> String) -> Option<String> {
        strings::unescape(self.inside_quotes()?, spell)
    }

    /// Of keys that repeat the last counts, as in JavaScript.
    pub fn get(self, name: &str) -> Option<Self> {
        let mut found = None;
        self.scanner().members(|key, scanner| {
            let value = scanner.value()?;
            found = (key.string()? == name).then_some(value).or(found);
            Some(value)
        });
        found
    }

    pub fn for_each_item(self, mut each: impl FnMut(Self)) {
        self.scanner().items(|scanner| scanner.value().inspect(|item| each(*item)));
    }

    pub fn for_each_member(self, mut each: impl FnMut(&str, Self)) {
        self.scanner().members(|key, scanner| {
            let value = scanner.value()?;
            each(&key.string()?, value);
            Some(value)
        });
    }

    /// The places to cut so that this object has none of `names`, and no comma too many.
    fn places_of_members(self, names: &[&str]) -> Vec<Range<usize>> {
        let mut places: Vec<Range<usize>> = Vec::new();
        let (mut last_end, mut has_kept) = (self.start + 1, false);
        self.scanner().members(|key, scanner| {
            let value = scanner.value()?;
            if names.contains(&&*key.string()?) {
                places.push(last_end..value.end);
            } else if !std::mem::replace(&mut has_kept, true)
                && let Some(cut) = places.last_mut()
            {
                cut.end = key.start;
            }
            last_end = value.end;
            Some(value)
        });
        places
    }

    fn inside_quotes(self) -> Option<&'a str> {
        self.text().strip_prefix('"')?.strip_suffix('"')
    }

    fn scanner(self) -> Scanner<'a> {
        Scanner { line: self.line, at: self.start }
    }
}

/// One pass over a line. Each method reads one value, and gives `None` if it is not JSON.
pub struct Scanner<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn whole(line: &'a str, read: impl FnOnce(&mut Self) -> Option<Json<'a>>) -> Option<Json<'a>> {
        let mut scanner = Self { line, at: 0 };
        read(&mut scanner).filter(|_| scanner.peek().is_none())
    }

    pub fn value(&mut self) -> Option<Json<'a>> {
        self.peek()?;
        let start = self.at;
        self.at = self.line.len() - grammar::skip_value(self.rest())?.len();
        Some(Json { line: self.line, start, end: self.at })
    }

    /// `each` gets a key and must read its value. What is no object is passed over.
    pub fn members(
        &mut self,
        mut each: impl FnMut(Json<'a>, &mut Self) -> Option<Json<'a>>,
    ) -> Option<Json<'a>> {
        self.between(b'{', b'}', |scanner| {
            let key = scanner.value().filter(|key| key.is_string() && scanner.take(b':'))?;
            each(key, scanner)
        })
    }

    /// `each` must read one item. What is no array is passed over.
    pub fn items(&mut self, each: impl FnMut(&mut Self) -> Option<Json<'a>>) -> Option<Json<'a>> {
        self.between(b'[', b']', each)
    }

    fn between(
        &mut self,
        open: u8,
        close: u8,
        mut each: impl FnMut(&mut Self) -> Option<Json<'a>>,
    ) -> Option<Json<'a>> {
        if !self.take(open) {
            return self.value();
        }
        let start = self.at - 1;
        let mut is_first = true;
        while !self.take(close) {
            if !std::mem::take(&mut is_first) && !self.take(b',') {
                return None;
            }
            each(self)?;
        }
        Some(Json { line: self.line, start, end: self.at })
    }

    fn take(&mut self, wanted: u8) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.at += usize::from(is_next);
        is_next
    }

    fn peek(&mut self) -> Option<u8> {
        self.at = self.line.len() - grammar::skip_space(self.rest()).len();
        self.rest().first().copied()
    }

    fn rest(&self) -> &'a [u8] {
        &self.line.as_bytes()[self.at..]
    }
}

/// Changes to one line, whose places do not overlap.
#[derive(Default)]
pub struct Splices<'a>(Vec<(Range<usize>, Cow<'a, str>)>);

impl<'a> Splices<'a> {
    pub fn replace(&mut self, value: Json<'_>, text: impl Into<Cow<'a, str>>) {
        self.0.push((value.place(), text.into()));
    }

    pub fn remove_members(&mut self, object: Json<'_>, names: &[&str]) {
        self.0.extend(object.places_of_members(names).into_iter().map(|place| (place, Cow::default())));
    }

    /// Puts `text` before the closing brace, and after what was put there earlier.
    pub fn append(&mut self, object: Json<'_>, text: impl Into<Cow<'a, str>>) {
        self.0.push((object.end - 1..object.end - 1, text.into()));
    }

    pub fn write(mut self, line: &[u8], to: &mut impl Write) -> io::Result<()> {
        self.0.sort_by_key(|(place, _)| place.start);
        let mut written = 0;
        for (place, text) in self.0 {
            to.write_all(&line[written..place.start])?;
            to.write_all(text.as_bytes())?;
            written = place.end;
        }
        to.write_all(&line[written..])
    }

    pub fn apply(self, line: &[u8]) -> Vec<u8> {
        let mut changed = Vec::with_capacity(line.len());
        // Writing to memory cannot fail.
        let _ = self.write(line, &mut changed);
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_is_removed_wherever_it_stands() {
        for (before, after) in [
            (r#"{"x":1}"#, "{}"),
            (r#"{"x":1, "a":2}"#, r#"{"a":2}"#),
            (r#"{"a":2 , "x":[1], "b":3}"#, r#"{"a":2, "b":3}"#),
            (r#"{"x":1,"\u0078":2,"a":{"x":3},"x":4}"#, r#"{"a":{"x":3}}"#),
            (r#"{"y":1,"x":2,"a":3,"x":4,"y":5}"#, r#"{"a":3}"#),
            (r#"["x"]"#, r#"["x"]"#),
        ] {
            let mut splices = Splices::default();
            splices.remove_members(Json::parse(before).unwrap(), &["x", "y"]);
            assert_eq!(String::from_utf8(splices.apply(before.as_bytes())).unwrap(), after);
        }
    }
}
