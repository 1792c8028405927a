use std::time::Duration;

use redline_broker::model::{AgentState, Status};
use redline_broker::{Action, Actor, Event};

use crate::support::*;

const MINUTE: Duration = Duration::from_secs(60);

#[tokio::test]
async fn a_gone_agents_claim_lapses_after_two_minutes_and_a_present_ones_stays() {
    let world = World::new();
    let page = world.page("shop").await;
    tokio::spawn(world.broker().queue().clone().maintain());
    let mut claims = Vec::new();
    for (number, name) in ["stays", "returns", "goes"].into_iter().enumerate() {
        let (connection, id) = (world.connect(name), world.send(&page, &numbered_edit(number)).await);
        world
            .apply(&world.caller(Actor::Agent(connection.agent()), &page).await, &id, Action::Acknowledge)
            .await;
        claims.push((id, (name == "stays").then_some(connection)));
    }
    let statuses = async || {
        let mut statuses = Vec::new();
        for (id, _) in &claims {
            statuses.push(world.details(id).await.summary.status);
        }
        statuses
    };
    pass(MINUTE).await;
    assert_eq!(statuses().await, [Status::Acknowledged; 3]);

    let _returned = world.connect("returns");
    let mut events = world.broker().subscribe();
    pass(MINUTE).await;
    assert_eq!(events.recv().await.unwrap(), Event::Queued(page.project_id));
    assert_eq!(statuses().await, [Status::Acknowledged, Status::Acknowledged, Status::Pending]);
    assert_eq!(world.details(&claims[2].0).await.history.pop().unwrap().by, "redline");
}

#[tokio::test]
async fn a_claim_from_before_a_restart_lapses_too() {
    let mut world = World::new();
    let page = world.page("shop").await;
    let id = world.send(&page, &numbered_edit(1)).await;
    world
        .apply(
            &world.caller(Actor::Agent(world.connect("goes").agent()), &page).await,
            &id,
            Action::Acknowledge,
        )
        .await;
    world.restart();
    let mut events = world.broker().subscribe();
    tokio::spawn(world.broker().queue().clone().maintain());
    assert_eq!(events.recv().await.unwrap(), Event::AgentLeft);
    while events.is_empty() {
        pass(MINUTE).await;
    }
    assert_eq!(events.recv().await.unwrap(), Event::Queued(page.project_id));
    assert_eq!(world.details(&id).await.summary.status, Status::Pending);
}

#[tokio::test]
async fn a_claim_runs_out_after_fifteen_minutes_in_which_its_agent_closes_nothing() {
    let world = World::new();
    let page = world.page("shop").await;
    let connection = world.connect("slow");
    let agent = world.caller(Actor::Agent(connection.agent()), &page).await;
    let mut ids = Vec::new();
    for number in 0..3 {
        ids.push(world.send(&page, &numbered_edit(number)).await);
        world.apply(&agent, &ids[number], Action::Acknowledge).await;
    }
    world.apply(&agent, &ids[2], Action::reply("Which one?")).await;
    world.advance(14 * MINUTE);
    world.apply(&agent, &ids[0], DISMISS).await;
    world.advance(15 * MINUTE);
    let mut events = world.broker().subscribe();
    tokio::spawn(world.broker().queue().clone().maintain());
    while events.recv().await.unwrap() != Event::Queued(page.project_id.clone()) {}

    let step = world.details(&ids[1]).await.history.pop().unwrap();
    assert_eq!(
        (step.status, step.note.unwrap().as_str()),
        (Status::Pending, "its agent has closed nothing for 15 minutes")
    );
    assert_eq!(world.details(&ids[2]).await.summary.status, Status::Acknowledged);
    assert_eq!(world.broker().agent_statuses().all().await.unwrap()[0].state, AgentState::Idle);
}
