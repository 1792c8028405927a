//! The MCP server: one for each connected entrypoint, in either protocol era.

mod arguments;
mod catalog;
mod lines;
mod schema;
mod tools;
mod whereabouts;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use catalog::ToolName;
use redline_broker::{Actor, Agent, Broker, Clue};
use redline_ipc::AgentGreeting;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::io::{AsyncBufRead, AsyncWrite};
use tokio_util::sync::CancellationToken;
use tools::Stop;

use crate::VERSION;

/// After the agent has closed its input, a watch that already has something gets this long to answer.
const LAST_LOOK: Duration = Duration::from_millis(200);

pub(crate) async fn serve(
    broker: Broker,
    greeting: AgentGreeting,
    reader: impl AsyncBufRead + Send + Unpin + 'static,
    writer: impl AsyncWrite + Send + Unpin + 'static,
) -> io::Result<()> {
    let clues = whereabouts::clues(&greeting);
    let connection = broker.connect_agent(greeting.agent_id.into(), greeting.pid);
    let input_closed = CancellationToken::new();
    let reader = lines::repaired(reader, input_closed.clone());
    let handler = Arc::new(Handler { broker, agent: connection.agent(), clues, input_closed });
    tracing::info!(pid = greeting.pid, "agent connected");

    // Finding the project now lets `redline status` show it before the agent's first call.
    let locate = handler.broker.caller_from(Actor::Agent(connection.agent()), &handler.clues);
    let converse = async {
        let running = Arc::clone(&handler).serve((reader, writer)).await.map_err(io::Error::other)?;
        running.waiting().await.map_err(io::Error::other)
    };
    let (ended, _) = tokio::join!(converse, locate);
    tracing::info!(pid = greeting.pid, "agent left");
    ended.map(drop)
}

struct Handler {
    broker: Broker,
    agent: Arc<Agent>,
    clues: Vec<Clue>,
    input_closed: CancellationToken,
}

impl Handler {
    /// A stateless client names itself on each request, a legacy one only in its handshake.
    fn note_client(&self, client: Option<Implementation>) {
        if let Some(client) = client {
            self.agent.set_name(&client.name);
        }
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("redline", VERSION))
            .with_instructions(catalog::INSTRUCTIONS)
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        self.note_client(context.peer.peer_info().map(|info| info.client_info.clone()));
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        self.note_client(context.client_info());
        Ok(ListToolsResult::with_all_items(catalog::tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        self.note_client(context.client_info());
        let Some(tool) = ToolName::parse(&request.name) else {
            return Err(ErrorData::invalid_params(
                "Unknown tool. tools/list names the ones there are.",
                None,
            ));
        };
        let abandoned = async {
            self.input_closed.cancelled().await;
            tokio::time::sleep(LAST_LOOK).await;
        };
        let outcome = tokio::select! {
            biased;
            () = context.ct.cancelled() => Err(Stop::Failed("The call was cancelled.".to_owned())),
            outcome = self.run(tool, &request, &context) => outcome,
            () = abandoned, if tool == ToolName::WatchEdits => {
                Err(Stop::Failed("The watch ended because the client closed its input.".to_owned()))
            }
        };
        tracing::debug!(?tool, ok = outcome.is_ok(), "tool call");
        Ok(match outcome {
            Ok(answer) => CallToolResult::structured(answer).into(),
            // No `structuredContent`: some clients would check it against the output schema.
            Err(Stop::Failed(sentence)) => CallToolResult::error(vec![ContentBlock::text(sentence)]).into(),
            Err(Stop::NeedsRoots) => whereabouts::roots_request().into(),
        })
    }
}
