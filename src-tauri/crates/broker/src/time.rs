use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Tells the time. Tests pass in one that they can advance.
pub type Clock = Arc<dyn Fn() -> Time + Send + Sync>;

/// An instant to the millisecond, written as RFC 3339 in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Time(i64);

impl Time {
    pub fn now() -> Self {
        Self(Timestamp::now().as_millisecond())
    }

    /// `None` outside the years 1970 to 9999.
    pub fn from_epoch_ms(epoch_ms: i64) -> Option<Self> {
        (0..=Timestamp::MAX.as_millisecond()).contains(&epoch_ms).then_some(Self(epoch_ms))
    }

    /// Reads RFC 3339, or epoch milliseconds.
    pub fn parse(text: &str) -> Option<Self> {
        let epoch_ms = match text.parse::<Timestamp>() {
            Ok(timestamp) => timestamp.as_millisecond().max(0),
            Err(_) => text.parse().ok()?,
        };
        Self::from_epoch_ms(epoch_ms)
    }

    pub fn epoch_ms(self) -> i64 {
        self.0
    }

    /// Zero if `earlier` is later.
    pub(crate) fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(u64::try_from(self.0 - earlier.0).unwrap_or(0))
    }

    /// No earlier than 1970.
    pub(crate) fn minus(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub_unsigned(duration.as_millis() as u64).max(0))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.3}", Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX))
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for Time {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not an RFC 3339 time")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_written_in_utc_with_milliseconds() {
        for text in ["2026-03-01T12:00:00Z", "2026-03-01T14:00:00.0004+02:00", "1772366400000"] {
            assert_eq!(Time::parse(text).unwrap().to_string(), "2026-03-01T12:00:00.000Z");
        }
        for text in ["yesterday", "2026-03-01", "-1", "99999999999999999"] {
            assert_eq!(Time::parse(text), None);
        }
    }
}
