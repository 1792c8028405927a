//! The server is initialised once, with the first client's words. Later clients get the same answer.

use super::clients::ClientKey;
use crate::json::{Json, Splices};
use crate::message::{INITIALIZE, Message, OWN_ID};

const FIRST_REVISION: &str = "2024-11-05";
const LAST_REVISION_WITH_HANDSHAKE: &str = "2025-11-25";

#[derive(Default)]
pub enum Handshake {
    #[default]
    NotTried,
    /// The next client's `initialize` is tried.
    Refused,
    /// Every client's lines wait for its answer, in their order.
    Open {
        server_id: i64,
        held: Vec<(ClientKey, Vec<u8>)>,
        held_bytes: usize,
    },
    Made {
        result: String,
    },
}

impl Handshake {
    pub fn is_open_as(&self, id: i64) -> bool {
        matches!(self, Self::Open { server_id, .. } if *server_id == id)
    }
}

/// The `initialize` that goes before a first `server/discover`.
///
/// The official SDKs' servers keep to the kind of protocol that they hear first. A client that discovers
/// can fall back to the handshake, but one that needs the handshake would be shut out.
pub fn before_discovery(discover: &Message<'_>) -> String {
    let client =
        discover.stateless("clientInfo").map_or(r#"{"name":"redline-mcp","version":"1"}"#, Json::text);
    let capabilities = discover.stateless("clientCapabilities").map_or("{}", Json::text);
    let params = format!(
        r#"{{"protocolVersion":"{LAST_REVISION_WITH_HANDSHAKE}","capabilities":{capabilities},"clientInfo":{client}}}"#
    );
    format!("{{\"jsonrpc\":\"2.0\",\"id\":{OWN_ID},\"method\":\"{INITIALIZE}\",\"params\":{params}}}\n")
}

/// A server keeps the roots that it is given, and would use one client's for all.
pub fn drop_roots(request: &Message<'_>, splices: &mut Splices<'_>) {
    if let Some(capabilities) = request.param("capabilities") {
        splices.remove_members(capabilities, &["roots"]);
    }
}

/// A client leaves when it is offered a revision that is newer than any it knows.
pub fn result_for(request: &Message<'_>, result: &str) -> String {
    let agreed = Json::parse(result).and_then(|result| result.get("protocolVersion"));
    let (Some(agreed), Some(wanted)) = (agreed, request.param("protocolVersion")) else {
        return result.into();
    };
    let (agreed_date, wanted_date) =
        (agreed.string().unwrap_or_default(), wanted.string().unwrap_or_default());
    match (FIRST_REVISION..&*agreed_date).contains(&&*wanted_date) {
        true => String::from_utf8_lossy(&agreed.replaced_by(wanted.text())).into_owned(),
        false => result.into(),
    }
}
