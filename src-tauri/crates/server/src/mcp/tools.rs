//! Each tool reads its arguments and calls one broker method.

use std::time::Duration;

use redline_broker::json::to_text;
use redline_broker::model::LabelledPictures;
use redline_broker::{Action, Error, Filter, MAX_LIMIT, Paging, fit_details};
use rmcp::RoleServer;
use rmcp::model::{CallToolRequestParams, CallToolResult, ContentBlock};
use rmcp::service::RequestContext;

use super::arguments::{
    Ids, InProject, Kinds, Limit, Message, OneId, Pages, Reason, Reply, Root, Watching, read,
};
use super::{Handler, ToolName, writing};

/// Why a call has no answer.
pub(super) enum Stop {
    /// A sentence that tells the agent what to do next.
    Failed(String),
    Cancelled(&'static str),
    NeedsRoots,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl Handler {
    pub(super) async fn run(
        &self,
        tool: ToolName,
        request: &CallToolRequestParams,
        context: &RequestContext<RoleServer>,
        waited: Duration,
    ) -> Result<CallToolResult, Stop> {
        let (broker, given) = (&self.broker, request.arguments.as_ref());
        let caller = async || {
            let caller = self.caller(read::<InProject>(given)?.project_id, request, context).await?;
            // Codex's threads share one connection. This is the `session_id` that the calling thread's hook gets.
            let conversation = context.meta.get("sessionId").and_then(|session| session.as_str());
            let caller = caller.in_call(context.id.to_string(), conversation.map(str::to_owned));
            match tool {
                ToolName::GetEditDetails | ToolName::ResolveEdit => {
                    self.reading_source(caller, read::<Root>(given)?.root).await
                }
                _ => Ok(caller),
            }
        };
        let list = async |filter| {
            let Pages { session_id, cursor } = read(given)?;
            let paging = read::<Limit>(given)?.paging(cursor)?;
            let is_own_project = session_id.is_none() && read::<InProject>(given)?.project_id.is_none();
            if filter == Filter::OPEN && is_own_project {
                let early = async { broker.review().read_early(&self.agent, &paging) };
                let (caller, early) = tokio::join!(biased; caller(), early);
                return Ok(broker.review().list_open(&caller?, paging, early).await?);
            }
            Ok(broker.review().list(&caller().await?, session_id, filter, paging).await?)
        };
        let ids = || read::<Ids>(given).map(Ids::all);
        let apply = async |ids, action| {
            let outcome = broker.queue().apply(&caller().await?, ids, action).await?;
            match outcome.results.iter().map(|result| result.error.as_deref()).collect::<Option<Vec<_>>>() {
                Some(all_failed) => Err(Stop::Failed(all_failed.join("\n"))),
                None => Ok(to_text(&outcome)),
            }
        };
        let answer: Result<_, Stop> = match tool {
            ToolName::GetPendingEdits => list(Filter::OPEN).await,
            ToolName::ListAllAnnotations => {
                let Kinds { status, kind } = read(given)?;
                list(Filter { only_open: false, status, kind }).await
            }
            ToolName::GetEditDetails => {
                let OneId { id } = read(given)?;
                Ok(to_text(&fit_details(broker.review().details(&caller().await?, id).await?)))
            }
            ToolName::GetEditImages => {
                let OneId { id } = read(given)?;
                return Ok(images(broker.review().labelled_pictures(&caller().await?, id).await?));
            }
            ToolName::ExportAllAnnotations => {
                let Pages { session_id, cursor } = read(given)?;
                let paging = Paging::Page { cursor, limit: MAX_LIMIT };
                Ok(to_text(&broker.review().export(&caller().await?, session_id, paging).await?))
            }
            ToolName::AcknowledgeEdit => apply(ids()?, Action::Acknowledge).await,
            ToolName::ResolveEdit => {
                apply(ids()?, Action::Resolve { message: read::<Message>(given)?.message }).await
            }
            ToolName::DismissEdit => {
                apply(ids()?, Action::Dismiss { reason: read::<Reason>(given)?.reason }).await
            }
            ToolName::ReplyToEdit => {
                let Reply { id, message, question } = read(given)?;
                let reply = redline_broker::Reply { message, is_question: question, ..Default::default() };
                apply(vec![id], Action::Reply(reply)).await
            }
            ToolName::WatchEdits => {
                let watch = read::<Watching>(given)?.into_request(waited)?;
                let caller = match watch.claim {
                    true => self.reading_source(caller().await?, None).await?,
                    false => caller().await?,
                };
                Ok(to_text(&broker.queue().watch(&caller, watch).await?))
            }
            // An agent whose own folder is unclear needs this list most, so that is no failure here.
            ToolName::ListProjects => {
                Ok(to_text(&broker.review().projects(caller().await.ok().as_ref()).await?))
            }
        };
        answer.map(writing::result)
    }
}

fn images(LabelledPictures { introduction, pictures }: LabelledPictures) -> CallToolResult {
    let mut content = vec![ContentBlock::text(introduction)];
    for (label, data) in pictures {
        content.extend([ContentBlock::text(label), ContentBlock::image(data.base64, data.media_type)]);
    }
    CallToolResult::success(content)
}
