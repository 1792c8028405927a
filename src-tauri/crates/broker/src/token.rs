//! Access tokens: signed, so that they need no table and survive restarts.

use crate::{BootstrapId, Error, Origin, Result, SessionId, Time, ids};

const LIFETIME_MS: i64 = 24 * 60 * 60 * 1000;

/// What a token says: `session.bootstrap.origin.expiry.signature`.
pub(crate) struct Token {
    pub session: SessionId,
    pub bootstrap: BootstrapId,
    origin_hash: String,
    expires_at_ms: i64,
}

impl Token {
    pub fn issue(session: SessionId, bootstrap: BootstrapId, origin: &str, now: Time) -> Self {
        Self {
            session,
            bootstrap,
            origin_hash: ids::derived(&origin),
            expires_at_ms: now.epoch_ms() + LIFETIME_MS,
        }
    }

    pub fn sign(&self, key: &[u8; 32]) -> String {
        let claims =
            format!("{}.{}.{}.{}", self.session, self.bootstrap, self.origin_hash, self.expires_at_ms);
        format!("{claims}.{}", blake3::keyed_hash(key, claims.as_bytes()))
    }

    /// Checks the signature and the origin, but not the expiry: an expired token can still be refreshed.
    pub fn verify(signed: Option<&str>, origin: Option<&Origin>, key: &[u8; 32]) -> Result<Self> {
        let signed = signed.ok_or(Error::BadToken("is missing"))?;
        let token = Self::read(signed, key).ok_or(Error::BadToken("is not one that this Redline issued"))?;
        match origin {
            Some(origin) if ids::derived::<String>(&origin.as_str()) != token.origin_hash => {
                Err(Error::BadToken("was issued to another origin"))
            }
            _ => Ok(token),
        }
    }

    pub fn unexpired(self, now: Time) -> Result<Self> {
        if now.epoch_ms() < self.expires_at_ms { Ok(self) } else { Err(Error::BadToken("has expired")) }
    }

    fn read(signed: &str, key: &[u8; 32]) -> Option<Self> {
        let (claims, signature) = signed.rsplit_once('.')?;
        // Comparing two `Hash` values takes constant time.
        if blake3::Hash::from_hex(signature).ok()? != blake3::keyed_hash(key, claims.as_bytes()) {
            return None;
        }
        let mut parts = claims.split('.').map(str::to_owned);
        Some(Self {
            session: parts.next()?.into(),
            bootstrap: parts.next()?.into(),
            origin_hash: parts.next()?,
            expires_at_ms: parts.next()?.parse().ok()?,
        })
    }
}
