//! Random histories of one project, against the queue's rule: each accepted request is in the end closed by
//! someone who saw all of it, or is shown to the user as needing them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use redline_broker::model::{AgentState, RowState, Status, Watch};
use redline_broker::*;
use tokio::time::{Instant, advance, pause, resume, timeout};

use crate::support::*;

const AGENTS: usize = 2;

#[derive(Debug, Clone)]
enum Step {
    Post,
    Resend(Index),
    UserReplies(Index),
    Watch { agent: usize, claim: bool, is_cancelled: bool },
    Resolve(usize, Index),
    Ask(usize, Index),
    EndTurn(usize),
    Pause(bool),
    Restart,
    RenameRemote,
}

fn step() -> impl Strategy<Value = Step> {
    let (agent, target) = (0..AGENTS, any::<Index>);
    prop_oneof![
        6 => Just(Step::Post),
        3 => target().prop_map(Step::Resend),
        4 => target().prop_map(Step::UserReplies),
        10 => (agent.clone(), prop::bool::weighted(0.8), prop::bool::weighted(0.25))
            .prop_map(|(agent, claim, is_cancelled)| Step::Watch { agent, claim, is_cancelled }),
        6 => (agent.clone(), target()).prop_map(|(agent, target)| Step::Resolve(agent, target)),
        2 => (agent.clone(), target()).prop_map(|(agent, target)| Step::Ask(agent, target)),
        6 => agent.prop_map(Step::EndTurn),
        2 => prop::bool::weighted(0.3).prop_map(Step::Pause),
        1 => Just(Step::Restart),
        1 => Just(Step::RenameRemote),
    ]
}

#[derive(Default)]
struct Request {
    id: String,
    latest_reply: Option<String>,
    /// The agents that have been shown that.
    told: BTreeSet<usize>,
}

struct Run {
    connections: Vec<AgentConnection>,
    world: World,
    page: Grant,
    requests: Vec<Request>,
    is_paused: bool,
    steps: usize,
}

impl Run {
    async fn new() -> Self {
        let world = World::new();
        let root = world.project("shop");
        world.git(&root, &["init", "-q"]);
        world.git(&root, &["remote", "add", "origin", "git@example.invalid:shop.git"]);
        let page = world.page("shop").await;
        let mut run =
            Self { connections: Vec::new(), world, page, requests: Vec::new(), is_paused: false, steps: 0 };
        run.connect();
        run
    }

    fn connect(&mut self) {
        self.connections = (0..AGENTS).map(|agent| self.world.connect(&format!("agent{agent}"))).collect();
    }

    /// By its folder, as a real one is.
    async fn caller(&self, actor: Actor) -> Caller {
        let clues = [Clue::WorkingDirectory(self.world.home_of("shop"))];
        self.world
            .broker()
            .projects()
            .caller_from(actor, &clues)
            .await
            .unwrap()
            .in_call(self.steps.to_string(), None)
    }

    async fn agent(&self, agent: usize) -> Caller {
        self.caller(Actor::Agent(self.connections[agent].agent())).await
    }

    async fn statuses(&self) -> BTreeMap<String, Status> {
        let user = self.caller(Actor::User).await;
        let list = self.world.list(&user, Filter::default(), Paging::Whole).await;
        list.annotations.iter().map(|summary| (summary.id.to_string(), summary.status)).collect()
    }

    async fn take(&mut self, step: Step) {
        self.steps += 1;
        self.world.advance(Duration::from_millis(10));
        let count = self.requests.len();
        match step {
            Step::Post => {
                let id = self.world.send(&self.page, &numbered_edit(count)).await;
                self.requests.push(Request { id, ..Request::default() });
            }
            Step::Watch { agent, claim, is_cancelled } => drop(self.watch(agent, claim, is_cancelled).await),
            Step::EndTurn(agent) => drop(self.end_turn(agent).await),
            Step::Pause(is_paused) => {
                self.world
                    .broker()
                    .queue()
                    .set_paused(&self.caller(Actor::User).await, is_paused)
                    .await
                    .unwrap();
                self.is_paused = is_paused;
            }
            Step::Restart => {
                self.connections.clear();
                self.world.restart();
                self.connect();
            }
            Step::RenameRemote => {
                let address = format!("git@example.invalid:shop{}.git", self.steps);
                self.world.git(&self.world.home_of("shop"), &["remote", "set-url", "origin", &address]);
            }
            _ if count == 0 => {}
            Step::Resend(target) => {
                let id = self.world.send(&self.page, &numbered_edit(target.index(count))).await;
                assert_eq!(id, self.requests[target.index(count)].id);
                let row = self.world.broker().review().rows(vec![id.into()]).await.unwrap().remove(0);
                assert!(
                    row.state != RowState::Stuck
                        && (row.status != Status::Acknowledged || row.state == RowState::Question)
                );
            }
            Step::UserReplies(target) => {
                let (request, message) =
                    (&mut self.requests[target.index(count)], format!("reply {}.", self.steps));
                self.world.apply(&self.world.user(), &request.id, Action::reply(message.clone())).await;
                (request.latest_reply, request.told) = (Some(message), BTreeSet::new());
            }
            Step::Ask(agent, target) => {
                let question = Action::reply(format!("question {}?", self.steps));
                self.world
                    .apply(&self.agent(agent).await, &self.requests[target.index(count)].id, question)
                    .await;
            }
            Step::Resolve(agent, target) => self.resolve(agent, target.index(count)).await,
        }
    }

    fn note_told(&mut self, agent: usize, answer: &str) {
        for request in &mut self.requests {
            if request.latest_reply.as_ref().is_some_and(|reply| answer.contains(reply)) {
                request.told.insert(agent);
            }
        }
    }

    async fn watch(&mut self, agent: usize, claim: bool, is_cancelled: bool) -> Watch {
        let (before, queue) = (self.statuses().await, self.world.broker().queue());
        let request = WatchRequest { claim, ..watch_request(WatchFrom::Unseen, Duration::ZERO) };
        let watch = queue.watch(&self.agent(agent).await, request).await.unwrap();
        assert!(!self.is_paused || watch.annotations.is_empty());
        if is_cancelled {
            queue.take_back(&self.connections[agent].agent(), self.steps.to_string()).await.unwrap();
            assert_eq!(self.statuses().await, before);
        } else {
            self.note_told(agent, &json::to_text(&watch));
        }
        watch
    }

    async fn resolve(&mut self, agent: usize, target: usize) {
        let (before, request) = (self.statuses().await, &self.requests[target]);
        let result = self.world.apply(&self.agent(agent).await, &request.id, RESOLVE).await;
        if result.changed {
            assert!(
                request.latest_reply.is_none() || request.told.contains(&agent),
                "closed without the reply"
            );
            assert!(!self.is_paused || before[&request.id] == Status::Acknowledged, "taken during a pause");
        }
        self.note_told(agent, &result.error.unwrap_or_default());
    }

    /// Returns whether its hook woke it.
    async fn end_turn(&mut self, agent: usize) -> bool {
        let (name, started) = (format!("agent{agent}"), self.world.now().epoch_ms() as u64 * 1000);
        let waiter = Waiter {
            name: name.clone(),
            pid: std::process::id(),
            session: Some(name.clone()),
            started,
            only_ends_turn: false,
        };
        let waiting = self.world.broker().queue().wait(&self.caller(Actor::User).await, waiter).unwrap();
        let wake = self.without_quiet(waiting).await;
        let is_woken = wake.is_some();
        if let Some(wake) = wake {
            assert!(!self.is_paused);
            wake.confirm().await.unwrap();
        }
        let status = self.world.broker().agent_statuses().all().await.unwrap().remove(0);
        assert!(status.state != AgentState::Working || status.agent != Some(name), "at work after its turn");
        is_woken
    }

    /// Skips the quiet before a wake. The clock runs while the store works, and each round waits for the store.
    async fn without_quiet(&self, waiting: impl Future<Output = Result<Option<Wake>>>) -> Option<Wake> {
        let (mut waiting, user) = (std::pin::pin!(waiting), self.world.user());
        let until = Instant::now() + Duration::from_secs(5);
        while Instant::now() < until {
            if let Ok(wake) = timeout(Duration::from_millis(1), &mut waiting).await {
                return wake.unwrap();
            }
            self.world.apply(&user, "none", Action::Acknowledge).await;
            pause();
            advance(Duration::from_millis(500)).await;
            resume();
        }
        None
    }

    /// The agents now do as each wake says, and the user does nothing.
    async fn finish(&mut self) {
        self.take(Step::Pause(false)).await;
        for _ in 0..3 {
            for agent in 0..AGENTS {
                self.steps += 1;
                if !self.end_turn(agent).await {
                    continue;
                }
                let taken = watched(&self.watch(agent, true, false).await);
                assert!(!taken.is_empty(), "woken for nothing");
                for id in taken {
                    assert_eq!(self.world.apply(&self.agent(agent).await, &id, RESOLVE).await.error, None);
                }
            }
        }
        let ids = self.requests.iter().map(|request| request.id.clone().into()).collect();
        let rows = self.world.broker().review().rows(ids).await.unwrap();
        assert_eq!(rows.len(), self.requests.len());
        for row in rows {
            assert!(row.status == Status::Resolved || row.needs_you, "{row:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, max_shrink_time: 20_000, rng_seed: RngSeed::Fixed(4774), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_request_is_delivered_or_needs_the_user(steps in prop::collection::vec(step(), 1..60)) {
        tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(async {
            let mut run = Run::new().await;
            for step in steps {
                run.take(step).await;
            }
            run.finish().await;
        });
    }
}
