//! The tools' arguments. Their doc comments are the descriptions that agents read, and pay for.

use std::time::Duration;

use redline_broker::model::{Kind, Status};
use redline_broker::{DEFAULT_LIMIT, Error, MAX_IDS, MAX_LIMIT, Paging, Time, WatchFrom, WatchRequest, text};
use rmcp::model::JsonObject;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const DEFAULT_TIMEOUT_SECONDS: f64 = 25.0;
const DEFAULT_SETTLE_MS: f64 = 40.0;

/// Reads the arguments that `T` names. Models write `null` or `""` for one they mean to leave out.
pub(super) fn read<T: DeserializeOwned>(arguments: Option<&JsonObject>) -> Result<T, Error> {
    let given = arguments.into_iter().flatten().filter(|(_, value)| !value.is_null() && *value != "");
    let mut given: Value = given.map(|(name, value)| (name.clone(), value.clone())).collect();
    loop {
        let error = match serde_path_to_error::deserialize(&given) {
            Ok(arguments) => return Ok(arguments),
            Err(error) => error,
        };
        let field = error.path().iter().next().map_or("arguments".to_owned(), ToString::to_string);
        let Some(value) = given[&field].as_str().and_then(unquoted) else {
            let cause = text::inline(&error.inner().to_string(), 200);
            return Err(Error::invalid(field, format!("is wrong ({cause}). Correct it and call again")));
        };
        given[field] = value;
    }
}

/// The number, boolean or list of strings that a client has sent as a string. The model cannot correct that.
fn unquoted(text: &str) -> Option<Value> {
    if text.trim_start().starts_with('[') {
        return serde_json::from_str::<Vec<String>>(text).ok().map(Value::from);
    }
    let word = text.to_lowercase();
    word.trim().parse().map(Value::Bool).or_else(|_| word.trim().parse().map(Value::Number)).ok()
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct InProject {
    /// Omit for your own project.
    pub project_id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Pages {
    /// Only this browser session.
    pub session_id: Option<String>,
    /// The last page's nextCursor.
    pub cursor: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Limit {
    /// Default 50.
    #[schemars(range(min = 1, max = MAX_LIMIT))]
    limit: Option<i64>,
}

impl Limit {
    pub fn paging(&self, cursor: Option<String>) -> Result<Paging, Error> {
        let limit =
            self.limit.map_or(Some(DEFAULT_LIMIT), |limit| limit.try_into().ok()).filter(|limit| *limit > 0);
        let limit = limit.ok_or_else(|| Error::invalid("limit", format!("must be from 1 to {MAX_LIMIT}")))?;
        Ok(Paging::Page { cursor, limit })
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Kinds {
    pub status: Option<Status>,
    #[serde(rename = "type")]
    pub kind: Option<Kind>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct OneId {
    pub id: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Ids {
    id: Option<String>,
    /// Several, in place of id.
    #[schemars(length(max = MAX_IDS))]
    ids: Option<Vec<String>>,
}

impl Ids {
    pub fn all(self) -> Vec<String> {
        let mut ids = self.ids.unwrap_or_default();
        if let Some(id) = self.id.filter(|id| !ids.contains(id)) {
            ids.insert(0, id);
        }
        ids
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Message {
    /// What you changed, in a sentence for the user.
    pub message: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Reply {
    pub id: String,
    /// A short question or remark for the user.
    pub message: String,
    /// False for a progress note that needs no answer. Default true.
    pub question: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Root {
    /// Absolute path of the related worktree that you edit, if you do not run in it.
    pub root: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Reason {
    /// Why, in a sentence for the user.
    pub reason: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Watching {
    /// Only this browser session.
    session_id: Option<String>,
    /// Only what came after this RFC 3339 time.
    #[schemars(with = "Option<String>")]
    since: Option<Value>,
    /// The last watch's cursor. Outranks since.
    cursor: Option<String>,
    /// Default 25; 0 does not wait.
    #[schemars(range(min = 0, max = 600))]
    timeout_seconds: Option<f64>,
    /// Quiet that ends a burst. Default 40.
    #[schemars(range(min = 0))]
    settle_ms: Option<f64>,
    /// Also take them, and add their changes and source lines. Then only resolve_edit is left.
    claim: Option<bool>,
}

impl Watching {
    pub fn into_request(self, waited: Duration) -> Result<WatchRequest, Error> {
        let from = match (self.cursor, self.since) {
            (Some(cursor), _) => WatchFrom::Cursor(cursor),
            (None, None) => WatchFrom::Unseen,
            (None, Some(since)) => WatchFrom::Since(time(&since).ok_or_else(|| {
                Error::invalid(
                    "since",
                    "must be an RFC 3339 time such as 2026-03-01T12:00:00Z, or epoch milliseconds",
                )
            })?),
        };
        Ok(WatchRequest {
            session: self.session_id,
            from,
            waited,
            claim: self.claim.unwrap_or_default(),
            timeout: duration("timeoutSeconds", self.timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS))?,
            settle: duration("settleMs", self.settle_ms.unwrap_or(DEFAULT_SETTLE_MS) / 1000.0)?,
        })
    }
}

fn time(value: &Value) -> Option<Time> {
    match value {
        Value::String(text) => Time::parse(text).or_else(|| Time::from_epoch_ms(text.parse().ok()?)),
        number => Time::from_epoch_ms(number.as_f64()? as i64),
    }
}

fn duration(field: &str, seconds: f64) -> Result<Duration, Error> {
    match seconds < 0.0 {
        true => Err(Error::invalid(field, "must be 0 or more")),
        false => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
    }
}
