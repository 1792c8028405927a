//! The MCP server: one for each connected entrypoint, in either protocol era.

mod agent_project;
mod arguments;
mod cancellations;
mod catalog;
#[cfg(test)]
mod definitions;
mod offline_manifest;
mod prompts;
mod reading;
#[cfg(test)]
mod schema;
mod tools;
mod transport;
mod writing;

use std::collections::BTreeMap;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use agent_project::clues;
use cancellations::Answers;
use catalog::ToolName;
pub use offline_manifest::save_offline_manifest;
use parking_lot::Mutex;
use redline_broker::model::CallOutcome;
use redline_broker::{Actor, Agent, Broker, Clue};
use redline_ipc::AgentGreeting;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, CancelledNotificationParam, ContentBlock,
    GetPromptRequestParams, GetPromptResponse, Implementation, ListPromptsResult,
    ListResourceTemplatesResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::io::{AsyncBufRead, AsyncWrite};
use tokio_util::sync::CancellationToken;
use tools::Stop;
use transport::AgentTransport;

use crate::VERSION;

const SERVER_NAME: &str = "redline";
/// After the agent has closed its input, a watch that already has something gets this long to answer.
const LAST_LOOK: Duration = Duration::from_millis(200);

pub(crate) async fn serve(
    broker: Broker,
    greeting: AgentGreeting,
    reader: impl AsyncBufRead + Send + Unpin + 'static,
    writer: impl AsyncWrite + Send + Unpin + 'static,
) -> io::Result<()> {
    let clues = clues(&greeting);
    let connection = broker.agents().connect(greeting.agent_id.into(), greeting.pid, greeting.parent_pid);
    let unanswered = greeting.waited_ms.iter().map(|(call, ms)| (call.clone(), Duration::from_millis(*ms)));
    if let Err(error) = broker.queue().forget_unanswered(&connection.agent(), unanswered.collect()).await {
        tracing::warn!(%error, "a lost answer still counts as delivered");
    }
    connection.agent().set_name(&greeting.client.unwrap_or_default());
    let input_closed = CancellationToken::new();
    let transport = AgentTransport::new(reader, writer, input_closed.clone());
    let handler = Arc::new(Handler {
        broker,
        agent: connection.agent(),
        clues,
        input_closed,
        stopping: CancellationToken::new(),
        waited_ms: greeting.waited_ms.into(),
        answers: Mutex::default(),
    });
    tracing::info!(pid = greeting.pid, "agent connected");

    // Finding the project now lets `redline status` show it before the agent's first call.
    let locate = handler.broker.projects().caller_from(Actor::Agent(connection.agent()), &handler.clues);
    let converse = async {
        let running = Arc::clone(&handler).serve(transport).await.map_err(io::Error::other)?;
        let waiting = pin!(running.waiting());
        // Declared last so that it drops first: the calls know why before they are cancelled.
        let stopping = handler.stopping.clone().drop_guard();
        let ended = waiting.await;
        stopping.disarm();
        ended.map_err(io::Error::other)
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
    stopping: CancellationToken,
    waited_ms: Mutex<BTreeMap<String, u64>>,
    answers: Mutex<Answers>,
}

fn server_config() -> ServerConfig {
    ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_tools().build())
        .with_server_info(Implementation::new(SERVER_NAME, VERSION))
        .with_instructions(catalog::INSTRUCTIONS)
}

impl Handler {
    async fn take_back(&self, call: String) {
        if let Err(error) = self.broker.queue().take_back(&self.agent, call).await {
            tracing::warn!(%error, "a cancelled call keeps what it took");
        }
    }

    /// A stateless client names itself on each request, a legacy one only in its handshake.
    fn note_client(&self, client: Option<Implementation>) {
        if let Some(client) = client {
            self.agent.set_name(&client.name);
        }
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        server_config()
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        self.note_client(context.peer.peer_info().map(|info| info.client_info.clone()));
    }

    /// The answer may have been on its way already, and the client drops it.
    async fn on_cancelled(&self, cancelled: CancelledNotificationParam, _: NotificationContext<RoleServer>) {
        let Some(call) = cancelled.request_id.map(|call| call.to_string()) else { return };
        if self.answers.lock().cancel(&call, cancelled.reason.as_deref(), &self.agent.name()) {
            self.take_back(call).await;
        }
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        self.note_client(context.client_info());
        Ok(writing::tool_list())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(prompts::all()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        prompts::get(&request.name).map(Into::into)
    }

    /// Some clients ask although none are declared, and take an error for a failed start.
    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::default())
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(ListResourceTemplatesResult::default())
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        self.note_client(context.client_info());
        let started = Instant::now();
        let waited =
            Duration::from_millis(self.waited_ms.lock().remove(&context.id.to_string()).unwrap_or(0));
        let record = |outcome| {
            let duration = waited.saturating_add(started.elapsed());
            self.broker.calls().record(SERVER_NAME, &self.agent.name(), &request.name, duration, outcome);
        };
        let Some(tool) = ToolName::parse(&request.name) else {
            record(CallOutcome::Error);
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
            () = context.ct.cancelled() => Err(Stop::Cancelled("The call was cancelled.")),
            outcome = self.run(tool, &request, &context, waited) => outcome,
            () = abandoned, if tool == ToolName::WatchEdits => {
                Err(Stop::Cancelled("The watch ended because the client closed its input."))
            }
        };
        if self.stopping.is_cancelled() && matches!(outcome, Err(Stop::Cancelled(_))) {
            // Left unanswered, the call is sent again to the next broker.
            std::future::pending::<()>().await;
        }
        if matches!(outcome, Err(Stop::Cancelled(_))) {
            self.take_back(context.id.to_string()).await;
        } else {
            self.answers.lock().add(context.id.to_string());
        }
        tracing::debug!(?tool, ok = outcome.is_ok(), "tool call");
        // No `structuredContent`: some clients would check it against the output schema.
        let error = |sentence: &str| CallToolResult::error(vec![ContentBlock::text(sentence)]);
        let (result, outcome) = match outcome {
            Ok(result) => (result, CallOutcome::Ok),
            Err(Stop::Failed(sentence)) => (error(&sentence), CallOutcome::Error),
            Err(Stop::Cancelled(sentence)) => (error(sentence), CallOutcome::Cancelled),
            // The client calls again, and that one is counted.
            Err(Stop::NeedsRoots) => return Ok(agent_project::roots_request().into()),
        };
        record(outcome);
        Ok(result.into())
    }
}
