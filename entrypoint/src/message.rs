//! The parts of an MCP message that the entrypoint acts on, found in one pass.

use std::borrow::Cow;

use serde_json::json;

use crate::json::{Json, Scanner};

pub const CALL: &str = "tools/call";
pub const CANCELLED: &str = "notifications/cancelled";
pub const DISCOVER: &str = "server/discover";
pub const INITIALIZE: &str = "initialize";
pub const INITIALIZED: &str = "notifications/initialized";
pub const LIST_TOOLS: &str = "tools/list";

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INTERNAL_ERROR: i32 = -32603;

/// The id of the entrypoint's own requests. No client uses it, so their answers go to nobody.
pub const OWN_ID: &str = "\"redline-mcp:own\"";
/// Up to here a float holds every integer.
const MAX_EXACT_FLOAT: f64 = (1u64 << 53) as f64;

#[derive(Default)]
pub struct Message<'a> {
    pub id: Option<Json<'a>>,
    pub method: Option<Cow<'a, str>>,
    pub params: Option<Json<'a>>,
    pub result: Option<Json<'a>>,
    pub in_result: ResultParts<'a>,
    error: Option<Json<'a>>,
}

#[derive(Default)]
pub struct ResultParts<'a> {
    /// `None` unless it is an array.
    pub content: Option<Content<'a>>,
    pub has_structured_content: bool,
    pub is_error: bool,
    pub tools: Option<Json<'a>>,
    pub server_info: Option<Json<'a>>,
    pub meta: Option<Json<'a>>,
}

#[derive(Default)]
pub struct Content<'a> {
    pub items: usize,
    pub first_text: Option<Json<'a>>,
}

/// A request's id, the same however its string was escaped.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Id {
    Integer(i64),
    Text(String),
}

impl Id {
    /// `None` for what MCP does not allow as an id.
    pub fn of(value: Json<'_>) -> Option<Self> {
        if let Some(text) = value.string() {
            return Some(Self::Text(text.into()));
        }
        if let Ok(number) = value.text().parse() {
            return Some(Self::Integer(number));
        }
        // Some languages write every number as `7.0`.
        let number: f64 = value.text().parse().ok()?;
        (number.fract() == 0.0 && number.abs() < MAX_EXACT_FLOAT).then_some(Self::Integer(number as i64))
    }
}

/// In these lines `id` and `result` are JSON as it is to be written.
pub fn result_line(id: &str, result: &str) -> String {
    format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"result\":{result}}}\n")
}

pub fn error_line(id: Option<&str>, code: i32, sentence: &str) -> String {
    let id = id.map(|id| format!("\"id\":{id},")).unwrap_or_default();
    format!("{{\"jsonrpc\":\"2.0\",{id}\"error\":{}}}\n", json!({ "code": code, "message": sentence }))
}

pub fn cancellation_line(id: &str, reason: &str) -> String {
    let params = format!("{{\"requestId\":{id},\"reason\":{}}}", json!(reason));
    format!("{{\"jsonrpc\":\"2.0\",\"method\":\"{CANCELLED}\",\"params\":{params}}}\n")
}

impl<'a> Message<'a> {
    /// `None` if the line is not JSON.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let mut message = Self::default();
        Scanner::whole(str::from_utf8(line).ok()?, |scanner| {
            scanner.members(|key, scanner| match &*key.string()? {
                "id" => scanner.value().inspect(|id| message.id = Some(*id)),
                "method" => scanner.value().inspect(|method| message.method = method.string()),
                "params" => scanner.value().inspect(|params| message.params = Some(*params)),
                "result" => message.in_result.read(scanner).inspect(|result| message.result = Some(*result)),
                "error" => scanner.value().inspect(|error| message.error = Some(*error)),
                _ => scanner.value(),
            })
        })?;
        Some(message)
    }

    pub fn id(&self) -> Option<Id> {
        Id::of(self.id?)
    }

    pub fn is_answer(&self) -> bool {
        self.method.is_none() && self.result.or(self.error).is_some()
    }

    pub fn param(&self, name: &str) -> Option<Json<'a>> {
        self.params?.get(name)
    }

    /// What `initialize` has among its parameters, a stateless request has in its `_meta`.
    pub fn stateless(&self, name: &str) -> Option<Json<'a>> {
        self.param("_meta")?.get(&format!("io.modelcontextprotocol/{name}"))
    }

    pub fn server_name(&self) -> Option<String> {
        let parts = &self.in_result;
        let info = parts.server_info.or_else(|| parts.meta?.get("io.modelcontextprotocol/serverInfo"))?;
        Some(info.get("name")?.string()?.into())
    }

    pub fn client_name(&self) -> Option<String> {
        let client = self.param("clientInfo").or_else(|| self.stateless("clientInfo"))?;
        Some(client.get("name")?.string()?.into())
    }
}

impl<'a> ResultParts<'a> {
    fn read(&mut self, scanner: &mut Scanner<'a>) -> Option<Json<'a>> {
        *self = Self::default();
        scanner.members(|key, scanner| match &*key.string()? {
            "content" => {
                let mut content = Content::default();
                let whole = scanner.items(|scanner| content.read_item(scanner))?;
                self.content = whole.text().starts_with('[').then_some(content);
                Some(whole)
            }
            "structuredContent" => scanner.value().inspect(|_| self.has_structured_content = true),
            "isError" => scanner.value().inspect(|flag| self.is_error = flag.text() == "true"),
            "tools" => scanner.value().inspect(|tools| self.tools = Some(*tools)),
            "serverInfo" => scanner.value().inspect(|info| self.server_info = Some(*info)),
            "_meta" => scanner.value().inspect(|meta| self.meta = Some(*meta)),
            _ => scanner.value(),
        })
    }
}

impl<'a> Content<'a> {
    fn read_item(&mut self, scanner: &mut Scanner<'a>) -> Option<Json<'a>> {
        let (mut is_text, mut text) = (false, None);
        let item = scanner.members(|key, scanner| {
            let value = scanner.value()?;
            match &*key.string()? {
                "type" => is_text = value.string().is_some_and(|kind| kind == "text"),
                "text" => text = Some(value),
                _ => {}
            }
            Some(value)
        })?;
        self.items += 1;
        self.first_text = self.first_text.or(text.filter(|text| is_text && text.is_string()));
        Some(item)
    }
}
