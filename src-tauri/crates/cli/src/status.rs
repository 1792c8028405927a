//! `redline status`.

use anyhow::Result;
use redline_broker::json::to_value;
use redline_broker::model::{AgentStatus, ProjectName};
use redline_broker::text::{count, escape};
use redline_ipc::{ConnectError, shared};
use redline_server::control::{self, Call, CallError, Status};
use redline_setup::address;
use serde_json::json;

use crate::display::place;
use crate::style::{DOUBTFUL, FAINT, PLAIN, STRONG, section};
use crate::terminal::Terminal;

/// Shared servers need no broker, so they are shown without one too.
pub fn run(terminal: &Terminal) -> Result<()> {
    let status = control::call::<Status>(&terminal.home, &Call::Status);
    let (mut report, text) = match &status {
        Ok(status) => (to_value(status), describe(status)),
        Err(CallError::Connect(ConnectError::NotRunning(_))) => (json!({ "running": false }), String::new()),
        Err(_) => return Ok(status.map(drop)?),
    };
    let (servers, _) = shared::running(&terminal.home);
    if !servers.is_empty() {
        report["sharedServers"] = to_value(&servers);
    }
    terminal.print(&report, |_| (text + &describe_shared(&servers)).trim_start().to_owned())?;
    Ok(status.map(drop)?)
}

fn describe(status: &Status) -> String {
    let mut text = format!(
        "Redline {} is running on {} (process {}, {})\n",
        status.version,
        address(status.port),
        status.pid,
        escape(&status.home)
    );
    let projects = status.projects.iter().map(|overview| {
        let browsers = count(overview.sessions.len(), "browser session", "browser sessions");
        let ProjectName { id, name, .. } = &overview.project;
        let agent_status = status.agent_statuses.iter().find(|one| one.project.id == *id);
        vec![
            (FAINT, id.to_string()),
            (STRONG, name.clone()),
            (PLAIN, format!("{} open", overview.open)),
            (PLAIN, browsers),
            (PLAIN, agent_status.map(AgentStatus::describe).unwrap_or_default()),
            (FAINT, place(&overview.project)),
        ]
    });
    text += &section("Projects", projects, Some("none yet; send an edit from your page"));
    let agents = status.agents.iter().map(|agent| {
        let known = status.projects.iter().find(|known| Some(&known.project.id) == agent.project_id.as_ref());
        let project = match (known, &agent.project_id) {
            (Some(known), _) => format!("in {}", known.project.name),
            (None, Some(_)) => "in a project that no page has reached".to_owned(),
            (None, None) => "in no project".to_owned(),
        };
        vec![(STRONG, agent.name.clone()), (FAINT, format!("process {}", agent.pid)), (PLAIN, project)]
    });
    text += &section("Agents", agents, Some("none connected; `redline setup` adds Redline to yours"));
    let refused = status
        .refused_origins
        .iter()
        .map(|refused| vec![(DOUBTFUL, refused.origin.clone()), (PLAIN, refused.fix())]);
    text + &section("Refused origins", refused, None)
}

fn describe_shared(servers: &[shared::Status]) -> String {
    let rows = servers.iter().map(|server| {
        vec![
            (STRONG, server.name.clone()),
            (FAINT, format!("process {}", server.pid)),
            match server.stalled {
                true => (DOUBTFUL, "does not answer; it may wait for your approval".to_owned()),
                false => (PLAIN, count(server.clients.len(), "client", "clients")),
            },
            (FAINT, server.command.join(" ")),
        ]
    });
    section("Shared servers", rows, None)
}
