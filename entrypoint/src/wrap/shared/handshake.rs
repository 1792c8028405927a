//! The server is initialised once, with the first client's words. Later clients get the same answer.

use super::clients::ClientKey;
use crate::json::{Json, Splices};
use crate::message::Message;

const FIRST_REVISION: &str = "2024-11-05";

#[derive(Default)]
pub enum Handshake {
    #[default]
    NotMade,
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
