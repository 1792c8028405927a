//! How a watch waits. Long waits are skipped by pausing the runtime's clock.

use std::time::Duration;

use redline_broker::{Action, Actor, Origin, WatchFrom, WatchRequest};
use serde_json::json;
use tokio::time::{pause, resume, sleep};

use crate::support::*;

const LONG: Duration = Duration::from_secs(600);

/// Returns once every other task is waiting, which is when a paused clock moves.
async fn until_idle() {
    pause();
    sleep(Duration::from_millis(1)).await;
    resume();
}

#[tokio::test]
async fn a_burst_comes_as_one_answer() {
    let world = World::new();
    let page = world.page("shop").await;
    let user = world.caller(Actor::User, &page).await;
    let request = WatchRequest { settle: Duration::from_secs(10), ..watch_request(WatchFrom::Unseen, LONG) };
    let (watch, burst) = tokio::join!(world.broker().queue().watch(&user, request), async {
        until_idle().await;
        let burst = [world.send(&page, &numbered_edit(1)).await, world.send(&page, &numbered_edit(2)).await];
        pause();
        burst
    });
    assert_eq!(watched(&watch.unwrap()), burst);
}

#[tokio::test]
async fn the_claim_of_an_agent_that_leaves_wakes_another() {
    let world = World::new();
    let page = world.page("shop").await;
    let id = world.send(&page, &numbered_edit(1)).await;
    let (leaving, staying) = (world.connect("leaving"), world.connect("staying"));
    world.apply(&world.caller(Actor::Agent(leaving.agent()), &page).await, &id, Action::Acknowledge).await;
    let watcher = world.caller(Actor::Agent(staying.agent()), &page).await;
    let (watch, ()) =
        tokio::join!(world.broker().queue().watch(&watcher, watch_request(WatchFrom::Unseen, LONG)), async {
            until_idle().await;
            drop(leaving);
        });
    assert_eq!(watched(&watch.unwrap()), [id]);
}

#[tokio::test]
async fn other_projects_and_doubtful_links_wake_nobody_and_lose_nothing() {
    let world = World::new();
    let origin = "https://tunnel.example";
    world
        .broker()
        .projects()
        .link(Origin::parse(origin).unwrap(), &world.project("shop"), false)
        .await
        .unwrap();
    let (linked, blog) =
        (world.bootstrap(json!({ "client": { "origin": origin } })).await, world.page("blog").await);
    let user = world.caller(Actor::User, &linked).await;
    let (watch, doubtful) =
        tokio::join!(world.broker().queue().watch(&user, watch_request(WatchFrom::Unseen, LONG)), async {
            until_idle().await;
            world.send(&blog, &numbered_edit(1)).await;
            let doubtful =
                world.send(&linked, &body(json!({ "source": "src/OtherApp.jsx", "deleted": true }))).await;
            pause();
            doubtful
        });
    let watch = watch.unwrap();
    assert!(watch.timed_out && watch.annotations.is_empty());
    let next = world
        .broker()
        .queue()
        .watch(&user, watch_request(WatchFrom::Cursor(watch.cursor), Duration::ZERO))
        .await;
    assert_eq!(watched(&next.unwrap()), [doubtful]);
}
