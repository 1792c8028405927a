//! What the tray shows. The system picks the icon's colour, so the state is in its shape.

use redline_broker::ProjectId;
use redline_broker::model::{AgentState, AgentStatus, Overview};
use redline_broker::text::{count, inline};

use crate::host::Condition;

const MAX_COUNT: u32 = 999;
const PROJECTS_SHOWN: usize = 8;
const NAME_CHARS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Idle,
    Waiting,
    Working,
    Trouble,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Look {
    pub shape: Shape,
    /// Beside the icon.
    pub title: String,
    pub tooltip: String,
    pub menu: MenuLines,
}

/// What the tray's menu has besides its fixed items.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct MenuLines {
    pub needs_you: Option<String>,
    pub projects: Vec<ProjectLine>,
    /// Stands for the projects that did not fit.
    pub more: Option<String>,
}

/// A project in the tray's menu.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProjectLine {
    pub id: ProjectId,
    pub text: String,
    pub is_paused: bool,
    pub offers_prompt: bool,
}

impl ProjectLine {
    fn of(agent_status: &AgentStatus) -> Self {
        Self {
            id: agent_status.project.id.clone(),
            text: format!("{}: {}", inline(&agent_status.project.name, NAME_CHARS), agent_status.describe()),
            is_paused: agent_status.paused,
            offers_prompt: !agent_status.paused
                && matches!(agent_status.state, AgentState::Idle | AgentState::Woken),
        }
    }
}

impl Look {
    pub fn of(condition: &Condition, overview: Option<&Overview>) -> Self {
        let (open, needing) = overview.map_or((0, 0), |overview| (overview.unfinished, overview.needs_you));
        let open_ones = count(open as usize, "open annotation", "open annotations");
        let needs_you =
            (needing > 0).then(|| format!("{} you", count(needing as usize, "edit needs", "edits need")));
        let (shape, state) = match (condition, overview) {
            (Condition::Starting, _) => (Shape::Idle, "starting".to_owned()),
            (_, None) => (Shape::Trouble, "not running".to_owned()),
            _ if let Some(words) = &needs_you => (Shape::Trouble, words.clone()),
            // No agent gets these until the user acts. A refused page is no trouble: any site can cause one.
            (_, Some(overview)) if overview.unlinked.iter().any(|page| page.open > 0) => {
                (Shape::Trouble, format!("{open_ones}; a page needs linking to its folder"))
            }
            (_, Some(overview)) => match overview.agents.iter().find(|agent| agent.working) {
                Some(agent) => (Shape::Working, format!("{open_ones}; {} is working", agent.name)),
                None if open > 0 => (Shape::Waiting, open_ones),
                None => (Shape::Idle, "nothing waiting".to_owned()),
            },
        };
        let title = match open {
            0 => String::new(),
            1..=MAX_COUNT => open.to_string(),
            _ => format!("{MAX_COUNT}+"),
        };
        let mut active: Vec<&AgentStatus> = overview.iter().flat_map(|overview| &overview.projects).collect();
        active.sort_by_key(|one| {
            (one.needs_you == 0, !matches!(one.state, AgentState::Working | AgentState::Woken), !one.paused)
        });
        let left_out = active.len().saturating_sub(PROJECTS_SHOWN);
        let menu = MenuLines {
            needs_you,
            projects: active.into_iter().take(PROJECTS_SHOWN).map(ProjectLine::of).collect(),
            more: (left_out > 0).then(|| count(left_out, "more project", "more projects")),
        };
        let lines = menu.projects.iter().map(|project| format!("\n{}", project.text));
        Self { shape, title, tooltip: format!("Redline: {state}{}", lines.collect::<String>()), menu }
    }
}

#[cfg(test)]
mod tests {
    use redline_broker::model::{ConnectedAgent, UnlinkedPage};

    use super::*;

    fn check(open: u32, working: bool, unlinked: u32, expected: (Shape, &str, &str)) {
        let overview = Overview {
            unfinished: open,
            agents: vec![ConnectedAgent { name: "zed".into(), project: None, working }],
            unlinked: vec![UnlinkedPage { origin: String::new(), because: String::new(), open: unlinked }],
            ..Overview::default()
        };
        let look = Look::of(&Condition::running(1), Some(&overview));
        assert_eq!((look.shape, look.title.as_str(), look.tooltip.trim_start_matches("Redline: ")), expected);
    }

    #[test]
    fn follows_the_queue() {
        check(0, false, 0, (Shape::Idle, "", "nothing waiting"));
        check(1, false, 0, (Shape::Waiting, "1", "1 open annotation"));
        check(1000, false, 0, (Shape::Waiting, "999+", "1000 open annotations"));
        check(2, true, 0, (Shape::Working, "2", "2 open annotations; zed is working"));
        check(2, true, 1, (Shape::Trouble, "2", "2 open annotations; a page needs linking to its folder"));
    }

    #[test]
    fn what_needs_the_user_outranks_work() {
        let agents = vec![ConnectedAgent { name: "zed".into(), project: None, working: true }];
        let overview = Overview { unfinished: 3, needs_you: 1, agents, ..Overview::default() };
        let look = Look::of(&Condition::running(1), Some(&overview));
        assert_eq!((look.shape, look.tooltip.as_str()), (Shape::Trouble, "Redline: 1 edit needs you"));
    }

    #[test]
    fn a_failed_start_is_trouble_and_a_slow_one_is_not() {
        assert_eq!(Look::of(&Condition::Failed { message: String::new() }, None).shape, Shape::Trouble);
        assert_eq!(Look::of(&Condition::Starting, None).shape, Shape::Idle);
    }
}
