//! The rules of waking that take minutes. `tests/e2e` has the rest.

use std::time::Duration;

use redline_broker::model::AgentState;
use redline_broker::{Action, Actor, Event, Grant, Waiter};

use crate::support::*;

/// How many annotations a hook of that session is woken for. It is longer than the quiet before a wake.
async fn wake(world: &World, page: &Grant, session: &str) -> Option<u32> {
    let waiter = Waiter {
        name: "agent".to_owned(),
        pid: std::process::id(),
        session: Some(session.to_owned()),
        started: 0,
        only_ends_turn: false,
    };
    let waiting = world.broker().queue().wait(&world.caller(Actor::User, page).await, waiter).unwrap();
    let wake = tokio::time::timeout(Duration::from_secs(3), waiting).await.ok()?.unwrap()?;
    let count = wake.count;
    wake.confirm().await.unwrap();
    Some(count)
}

#[tokio::test]
async fn a_lapsed_claim_wakes_once() {
    let world = World::new();
    let page = world.page("shop").await;
    tokio::spawn(world.broker().queue().clone().maintain());
    let id = world.send(&page, &numbered_edit(1)).await;
    for (name, woken_for) in [("first", Some(1)), ("second", None)] {
        let connection = world.connect(name);
        world
            .apply(&world.caller(Actor::Agent(connection.agent()), &page).await, &id, Action::Acknowledge)
            .await;
        let mut events = world.broker().subscribe();
        drop(connection);
        pass(Duration::from_secs(121)).await;
        let lapsed = if woken_for.is_some() {
            Event::Queued(page.project_id.clone())
        } else {
            Event::NeedsUser(id.clone().into())
        };
        while events.recv().await.unwrap() != lapsed {}
        assert_eq!(wake(&world, &page, "a").await, woken_for);
    }
    world.apply(&world.user(), &id, Action::reply("Please")).await;
    assert_eq!(wake(&world, &page, "a").await, Some(1));
}

#[tokio::test]
async fn a_woken_agent_that_never_stops_keeps_the_project_for_ten_minutes() {
    let mut world = World::new();
    let page = world.page("shop").await;
    world.send(&page, &numbered_edit(1)).await;
    assert_eq!(wake(&world, &page, "interrupted").await, Some(1));
    world.send(&page, &numbered_edit(2)).await;
    world.restart();
    world.advance(Duration::from_secs(599));
    assert_eq!(world.broker().agent_statuses().all().await.unwrap()[0].state, AgentState::Woken);
    assert_eq!(wake(&world, &page, "other").await, None);
    world.advance(Duration::from_secs(1));
    assert_eq!(wake(&world, &page, "other").await, Some(1));
}
