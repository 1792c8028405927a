//! Random histories in two projects, checked step by step against a plain model of the rules.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use redline_broker::model::Status::{self, Acknowledged, Dismissed, Pending, Resolved};
use redline_broker::{Action, Actor, AgentConnection, Caller, Filter, Grant, Paging, WatchFrom};

use crate::support::*;

const PROJECTS: [&str; 2] = ["shop", "blog"];
/// Agents 0 and 1 work in the first project, 2 and 3 in the second.
const AGENTS: usize = 4;
const WATCH_PAGE: usize = 50;

#[derive(Debug, Clone)]
enum Step {
    Post {
        project: usize,
        count: usize,
    },
    /// With no agent, the user acts.
    Act {
        agent: Option<usize>,
        target: Index,
        action: Action,
    },
    Watch {
        agent: usize,
        with_cursor: bool,
    },
    /// Reads the next page of a listing that may have begun many steps ago.
    NextPage {
        project: usize,
        limit: usize,
    },
    ReplaceAgent(usize),
    Restart,
}

fn step() -> impl Strategy<Value = Step> {
    let agent_action =
        select(vec![Action::Acknowledge, Action::Acknowledge, RESOLVE, DISMISS, Action::Reopen]);
    let user_action = select(vec![Action::Reopen, Action::Reopen, DISMISS, RESOLVE]);
    prop_oneof![
        30 => (0..2usize, 1..3usize).prop_map(|(project, count)| Step::Post { project, count }),
        1 => (0..2usize).prop_map(|project| Step::Post { project, count: WATCH_PAGE + 3 }),
        80 => (0..AGENTS, any::<Index>(), agent_action)
            .prop_map(|(agent, target, action)| Step::Act { agent: Some(agent), target, action }),
        30 => (any::<Index>(), user_action).prop_map(|(target, action)| Step::Act { agent: None, target, action }),
        40 => (0..AGENTS, any::<bool>()).prop_map(|(agent, with_cursor)| Step::Watch { agent, with_cursor }),
        30 => (0..2usize, 1..5usize).prop_map(|(project, limit)| Step::NextPage { project, limit }),
        6 => (0..AGENTS).prop_map(Step::ReplaceAgent),
        4 => Just(Step::Restart),
    ]
}

struct Item {
    id: String,
    project: usize,
    history: Vec<Status>,
    holder: Option<String>,
    /// When it last became pending.
    turn: usize,
}

impl Item {
    fn status(&self) -> Status {
        *self.history.last().unwrap()
    }
}

#[derive(Default)]
struct Watcher {
    name: String,
    seen_turns: BTreeSet<usize>,
    /// The broker's cursor, and the last turn that it stands for.
    cursor: Option<(String, usize)>,
}

#[derive(Default)]
struct Listing {
    cursor: Option<String>,
    next_item: usize,
}

struct Run {
    connections: Vec<AgentConnection>,
    world: World,
    pages: [Grant; 2],
    items: Vec<Item>,
    watchers: Vec<Watcher>,
    listings: [Listing; 2],
    turns: usize,
}

impl Run {
    async fn new() -> Self {
        let world = World::new();
        let pages = [world.page(PROJECTS[0]).await, world.page(PROJECTS[1]).await];
        let watchers: Vec<_> =
            (0..AGENTS).map(|n| Watcher { name: format!("agent{n}"), ..Watcher::default() }).collect();
        let connections = watchers.iter().map(|watcher| world.connect(&watcher.name)).collect();
        Self {
            connections,
            world,
            pages,
            items: Vec::new(),
            watchers,
            listings: Default::default(),
            turns: 0,
        }
    }

    async fn take(&mut self, step: Step) {
        match step {
            Step::Post { project, count } => {
                for _ in 0..count {
                    let id = self.world.send(&self.pages[project], &numbered_edit(self.items.len())).await;
                    self.turns += 1;
                    self.items.push(Item {
                        id,
                        project,
                        history: vec![Pending],
                        holder: None,
                        turn: self.turns,
                    });
                }
            }
            Step::Act { .. } if self.items.is_empty() => {}
            // Only the first few, so that one annotation goes through many steps.
            Step::Act { agent, target, action } => {
                self.act(agent, target.index(self.items.len().min(8)), action).await
            }
            Step::Watch { agent, with_cursor } => self.watch(agent, with_cursor).await,
            Step::NextPage { project, limit } => self.next_page(project, limit).await,
            Step::ReplaceAgent(agent) => {
                self.watchers[agent] =
                    Watcher { name: format!("{}+", self.watchers[agent].name), ..Watcher::default() };
                self.connections[agent] = self.world.connect(&self.watchers[agent].name);
            }
            Step::Restart => {
                self.connections.clear();
                self.world.restart();
                for watcher in &self.watchers {
                    self.connections.push(self.world.connect(&watcher.name));
                }
            }
        }
    }

    async fn agent(&self, agent: usize) -> Caller {
        self.world.caller(Actor::Agent(self.connections[agent].agent()), &self.pages[agent / 2]).await
    }

    fn other_holder(&self, item: &Item, name: Option<&String>) -> Option<String> {
        let is_other =
            |holder: &String| Some(holder) != name && self.watchers.iter().any(|live| live.name == *holder);
        item.holder.clone().filter(|holder| item.status() == Acknowledged && is_other(holder))
    }

    async fn act(&mut self, agent: Option<usize>, target: usize, action: Action) {
        let item = &self.items[target];
        let caller = match agent {
            Some(agent) => self.agent(agent).await,
            None => self.world.user(),
        };
        let result = self.world.apply(&caller, &item.id, action.clone()).await;
        if agent.is_some_and(|agent| agent / 2 != item.project) {
            assert!(result.error.is_some() && result.status.is_none() && !result.changed, "{result:?}");
            return;
        }
        let name = agent.map(|agent| self.watchers[agent].name.clone());
        let other_holder = self.other_holder(item, name.as_ref());
        let abandoned = item.holder != name && other_holder.is_none();
        // `None` is a refusal.
        let steps: Option<&[Status]> = match (&action, item.status()) {
            (Action::Reopen, _) if agent.is_some() => None,
            (Action::Resolve { .. }, Dismissed) => None,
            (Action::Acknowledge, Pending) => Some(&[Acknowledged]),
            (Action::Acknowledge, Acknowledged) if abandoned => Some(&[Acknowledged]),
            (Action::Resolve { .. }, Pending) => Some(&[Acknowledged, Resolved]),
            (Action::Resolve { .. }, Acknowledged) => Some(&[Resolved]),
            (Action::Dismiss { .. }, Pending | Acknowledged | Resolved) => Some(&[Dismissed]),
            (Action::Reopen, Acknowledged | Resolved | Dismissed) => Some(&[Pending]),
            _ => Some(&[]),
        };
        let item = &mut self.items[target];
        item.history.extend(steps.unwrap_or_default());
        match steps {
            Some([Acknowledged]) => item.holder = name,
            Some([Pending]) => {
                self.turns += 1;
                item.turn = self.turns;
            }
            _ => {}
        }
        let changed = steps.is_some_and(|steps| !steps.is_empty());
        assert_eq!(
            (result.status, result.changed, result.error.is_some()),
            (Some(item.status()), changed, steps.is_none())
        );
        assert_eq!(result.claimed_by, other_holder.filter(|_| steps == Some(&[])));
    }

    async fn watch(&mut self, agent: usize, with_cursor: bool) {
        let watcher = &self.watchers[agent];
        let cursor = watcher.cursor.clone().filter(|_| with_cursor);
        let is_new = |item: &Item| match &cursor {
            Some((_, last_turn)) => item.turn > *last_turn,
            None => {
                !watcher.seen_turns.contains(&item.turn)
                    && self.other_holder(item, Some(&watcher.name)).is_none()
            }
        };
        let open = self.items.iter().filter(|item| item.project == agent / 2 && item.status().is_open());
        let mut due: Vec<(usize, String)> =
            open.filter(|item| is_new(item)).map(|item| (item.turn, item.id.clone())).collect();
        due.sort();
        let last_turn = due.get(WATCH_PAGE).map_or(self.turns, |(left_out, _)| left_out - 1);
        let (turns, expected): (Vec<usize>, Vec<String>) = due.into_iter().take(WATCH_PAGE).unzip();

        let from = cursor.map_or(WatchFrom::Unseen, |(cursor, _)| WatchFrom::Cursor(cursor));
        let watch = self
            .world
            .broker()
            .queue()
            .watch(&self.agent(agent).await, watch_request(from, Duration::ZERO))
            .await
            .unwrap();
        assert_eq!((watched(&watch), watch.timed_out), (expected, turns.is_empty()));
        self.watchers[agent].seen_turns.extend(turns);
        self.watchers[agent].cursor = Some((watch.cursor, last_turn));
    }

    async fn next_page(&mut self, project: usize, limit: usize) {
        let Listing { cursor, next_item } = std::mem::take(&mut self.listings[project]);
        let rest = self.items.iter().enumerate().skip(next_item);
        let due: Vec<_> =
            rest.filter(|(_, item)| item.project == project && item.status().is_open()).collect();
        let (agent, open) = (self.agent(project * 2).await, Filter::OPEN);
        let list = self.world.list(&agent, open, Paging::Page { cursor, limit }).await;
        assert_eq!(
            ids(&list.annotations),
            due.iter().take(limit).map(|(_, item)| item.id.clone()).collect::<Vec<_>>()
        );
        assert_eq!(list.next_cursor.is_some(), due.len() > limit);
        if list.next_cursor.is_some() {
            self.listings[project] = Listing { cursor: list.next_cursor, next_item: due[limit - 1].0 + 1 };
        }
    }

    async fn check_the_end(&self) {
        let overview = self.world.broker().review().projects(None).await.unwrap();
        for (project, page) in self.pages.iter().enumerate() {
            let own = || self.items.iter().filter(|item| item.project == project);
            let agent = self.agent(project * 2).await;
            for status in [Pending, Acknowledged, Resolved, Dismissed] {
                let filter = Filter { status: Some(status), ..Filter::default() };
                let list = self.world.list(&agent, filter, Paging::Whole).await;
                let expected: Vec<_> =
                    own().filter(|item| item.status() == status).map(|item| item.id.clone()).collect();
                assert_eq!(ids(&list.annotations), expected);
            }
            let counted =
                overview.projects.iter().find(|known| known.project.id == page.project_id).unwrap().open;
            assert_eq!(counted as usize, own().filter(|item| item.status().is_open()).count());
        }
        for item in &self.items {
            let history = self.world.details(&item.id).await.history;
            assert_eq!(history.iter().map(|step| step.status).collect::<Vec<_>>(), item.history);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(4774), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_is_missed_repeated_or_leaked(steps in prop::collection::vec(step(), 1..160)) {
        tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(async {
            let mut run = Run::new().await;
            for step in steps {
                run.take(step).await;
            }
            run.check_the_end().await;
        });
    }
}
