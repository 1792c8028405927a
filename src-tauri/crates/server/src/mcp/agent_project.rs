//! Learns which project an agent works in.

// Roots are deprecated from revision 2026-07-28, but for some clients they are the only sign.
#![expect(deprecated)]

use std::path::{Path, PathBuf};
use std::time::Duration;

use redline_broker::{Actor, Caller, Clue};
use redline_ipc::AgentGreeting;
use rmcp::RoleServer;
use rmcp::model::{
    CallToolRequestParams, InputRequest, InputRequiredResult, ListRootsResult, ProtocolVersion,
};
use rmcp::service::RequestContext;
use url::Url;

use super::{Handler, Stop};

const ROOTS_KEY: &str = "roots";
const ROOTS_TIMEOUT: Duration = Duration::from_secs(2);

/// What the entrypoint saw, the most telling first.
pub(crate) fn clues(greeting: &AgentGreeting) -> Vec<Clue> {
    let cwd = Path::new(greeting.working_directory.as_deref().unwrap_or_default());
    let folders = |values: Vec<&str>| {
        let paths = values.into_iter().filter(|value| !value.is_empty()).map(|value| cwd.join(value));
        Clue::Folders(paths.filter(|path| path.is_absolute()).collect())
    };
    // Cursor joins its folders with commas, but a single folder may have one in its name.
    let whole_values =
        [&greeting.project_flag, &greeting.claude_project_dir, &greeting.workspace_folder_paths];
    let mut clues: Vec<Clue> = whole_values.into_iter().flatten().map(|value| folders(vec![value])).collect();
    clues.extend(
        greeting.workspace_folder_paths.iter().map(|list| folders(list.split(',').map(str::trim).collect())),
    );
    if cwd.is_absolute() {
        clues.push(Clue::WorkingDirectory(cwd.into()));
        clues.push(Clue::Process { pid: greeting.pid, started_in: cwd.into() });
    }
    clues
}

impl Handler {
    /// The agent, in the project named by `project_id`, else by its entrypoint, else by its client's roots.
    pub(super) async fn caller(
        &self,
        project_id: Option<String>,
        request: &CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<Caller, Stop> {
        let actor = Actor::Agent(self.agent.clone());
        if let Some(project_id) = project_id {
            return Ok(self.broker.projects().caller_in(actor, project_id).await?);
        }
        let caller = self.broker.projects().caller_from(actor.clone(), &self.clues).await?;
        let has_roots = context.client_capabilities().is_some_and(|client| client.roots.is_some());
        if !(caller.has_no_project() && has_roots) {
            return Ok(caller);
        }
        let roots = roots(request, context).await?.unwrap_or_default().roots;
        let folders: Vec<PathBuf> =
            roots.iter().filter_map(|root| Url::parse(&root.uri).ok()?.to_file_path().ok()).collect();
        Ok(self.broker.projects().caller_from(actor, &[Clue::Folders(folders)]).await?)
    }

    /// The caller, with where its source is: at `root`, or else in the worktree that it runs in.
    pub(super) async fn reading_source(&self, caller: Caller, root: Option<String>) -> Result<Caller, Stop> {
        Ok(match root {
            Some(root) => self.broker.projects().reading_from(caller, &root).await?,
            None => {
                match self.broker.projects().caller_from(Actor::Agent(self.agent.clone()), &self.clues).await
                {
                    Ok(own) => caller.running_in(own),
                    Err(_) => caller,
                }
            }
        })
    }
}

/// `None` if the client fails to tell.
async fn roots(
    request: &CallToolRequestParams,
    context: &RequestContext<RoleServer>,
) -> Result<Option<ListRootsResult>, Stop> {
    let stateless = ProtocolVersion::V_2026_07_28;
    if context.protocol_version().is_none_or(|version| version.as_str() < stateless.as_str()) {
        return Ok(tokio::time::timeout(ROOTS_TIMEOUT, context.peer.list_roots())
            .await
            .ok()
            .and_then(Result::ok));
    }
    // A stateless server cannot ask; it answers that it needs input, and the client calls again with it.
    let responses = request.input_responses.as_ref().ok_or(Stop::NeedsRoots)?;
    Ok(responses.get(ROOTS_KEY).and_then(|roots| serde_json::from_value(roots.clone()).ok()))
}

pub(super) fn roots_request() -> InputRequiredResult {
    InputRequiredResult::from_input_requests(
        [(ROOTS_KEY.to_owned(), InputRequest::ListRoots(Default::default()))].into(),
    )
}
