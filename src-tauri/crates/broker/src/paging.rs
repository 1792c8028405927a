//! Pages and their cursors.

use crate::render::ANSWER_BYTES;
use crate::{Error, Result};

pub const DEFAULT_LIMIT: usize = 50;
pub const MAX_LIMIT: usize = 200;
/// Kept free on every page for its cursor and its fixed keys.
const ENVELOPE_BYTES: usize = 120;

#[derive(Debug, Clone)]
pub enum Paging {
    /// Everything at once, for a terminal or a script.
    Whole,
    /// What fits one tool answer. A larger `limit` than [`MAX_LIMIT`] counts as that.
    Page { cursor: Option<String>, limit: usize },
}

impl Paging {
    pub(crate) fn cursor(&self) -> Option<&str> {
        match self {
            Self::Whole => None,
            Self::Page { cursor, .. } => cursor.as_deref(),
        }
    }

    /// `used_bytes` is what the answer holds beside its items.
    pub(crate) fn room(&self, used_bytes: usize) -> Room {
        match self {
            Self::Whole => Room { items: usize::MAX, bytes: usize::MAX, is_empty: true },
            Self::Page { limit, .. } => Room::on_page(*limit, used_bytes),
        }
    }
}

/// What a page can still take.
pub(crate) struct Room {
    items: usize,
    pub bytes: usize,
    is_empty: bool,
}

impl Room {
    fn on_page(limit: usize, used_bytes: usize) -> Self {
        let bytes = ANSWER_BYTES.saturating_sub(used_bytes + ENVELOPE_BYTES);
        Self { items: limit.clamp(1, MAX_LIMIT), bytes, is_empty: true }
    }

    /// A page always takes its first item, so that paging cannot stall.
    pub fn take(&mut self, bytes: usize) -> bool {
        let fits = self.items > 0 && (self.is_empty || bytes <= self.bytes);
        if fits {
            *self = Self { items: self.items - 1, bytes: self.bytes.saturating_sub(bytes), is_empty: false };
        }
        fits
    }
}

/// A letter for the kind, then numbers joined by `x`. The letter keeps one tool's cursor out of another.
#[derive(Clone, Copy)]
pub(crate) enum Cursor {
    List,
    Export,
    Watch,
}

impl Cursor {
    pub fn write<const N: usize>(self, numbers: [i64; N]) -> String {
        format!("{}{}", self.letter(), numbers.map(|number| number.to_string()).join("x"))
    }

    pub fn read<const N: usize>(self, cursor: &str) -> Result<[i64; N]> {
        let numbers = cursor.strip_prefix(self.letter()).and_then(|numbers| {
            let numbers: Option<Vec<i64>> = numbers.split('x').map(|number| number.parse().ok()).collect();
            numbers.filter(|numbers| numbers.iter().all(|number| *number >= 0))?.try_into().ok()
        });
        numbers.ok_or_else(Self::unknown)
    }

    pub fn unknown() -> Error {
        Error::invalid("cursor", "is not one that this tool returned. Call it again without `cursor`")
    }

    fn letter(self) -> char {
        match self {
            Self::List => 'l',
            Self::Export => 'e',
            Self::Watch => 'w',
        }
    }
}
