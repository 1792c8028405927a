//! Short opaque ids: agents pay for every character.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const ID_LENGTH: usize = 8;
/// Without the look-alikes `i`, `l`, `o` and `u`.
const ALPHABET: &[u8; 32] = b"abcdefghjkmnpqrstvwxyz0123456789";
const LETTERS: u64 = 22;

macro_rules! id {
    ($name:ident) => {
        #[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.0)
            }
        }
    };
}

id!(AnnotationId);
id!(ProjectId);
id!(SessionId);
id!(AgentId);
id!(BootstrapId);

pub(crate) fn random<Id: From<String>>() -> Id {
    spell(fastrand::u64(..)).into()
}

pub(crate) fn derived<Id: From<String>>(parts: &impl Serialize) -> Id {
    let bits = digest(parts).iter().take(8).fold(0, |bits, byte| bits << 8 | u64::from(*byte));
    spell(bits).into()
}

/// Hashes the JSON of `parts`, so that the boundaries between them count.
pub(crate) fn digest(parts: &impl Serialize) -> [u8; 32] {
    blake3::hash(crate::json::to_text(parts).as_bytes()).into()
}

/// Starts with a letter, so that no client takes an id for a number.
fn spell(mut bits: u64) -> String {
    (0..ID_LENGTH)
        .map(|place| {
            let base = if place == 0 { LETTERS } else { ALPHABET.len() as u64 };
            let symbol = ALPHABET[(bits % base) as usize];
            bits /= base;
            char::from(symbol)
        })
        .collect()
}
