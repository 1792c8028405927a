//! The parts of an MCP message that the entrypoint acts on, found in one pass.

use std::borrow::Cow;

use crate::json::{Json, Scanner};

pub const CALL: &str = "tools/call";
pub const CANCELLED: &str = "notifications/cancelled";
pub const INITIALIZE: &str = "initialize";

#[derive(Default)]
pub struct Message<'a> {
    pub id: Option<Json<'a>>,
    pub method: Option<Cow<'a, str>>,
    pub params: Option<Json<'a>>,
    pub result: Option<Json<'a>>,
    pub in_result: ResultParts<'a>,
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
        match value.string() {
            Some(text) => Some(Self::Text(text.into())),
            None => value.text().parse().ok().map(Self::Integer),
        }
    }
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
                _ => scanner.value(),
            })
        })?;
        Some(message)
    }

    pub fn id(&self) -> Option<Id> {
        Id::of(self.id?)
    }

    pub fn param(&self, name: &str) -> Option<Json<'a>> {
        self.params?.get(name)
    }

    /// What `initialize` has among its parameters, a stateless request has in its `_meta`.
    pub fn stateless(&self, name: &str) -> Option<Json<'a>> {
        self.param("_meta")?.get(&format!("io.modelcontextprotocol/{name}"))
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
