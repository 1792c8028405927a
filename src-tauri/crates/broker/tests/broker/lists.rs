use redline_broker::model::List;
use redline_broker::{Actor, Clue, Paging};

use crate::support::*;

const PAGE: Paging = Paging::Page { cursor: None, limit: 50 };

#[tokio::test]
async fn an_early_list_has_its_baselines_and_counts_only_in_its_own_project() {
    let world = World::new();
    let (shop, blog) = (world.page("shop").await, world.page("blog").await);
    let in_blog = world.send(&blog, &numbered_edit(0)).await;
    let (review, connection) = (world.broker().review(), world.connect("agent"));
    let agent = connection.agent();
    let agent_in = async |project| {
        let clues = [Clue::Folders(vec![world.project(project)])];
        world.broker().projects().caller_from(Actor::Agent(agent.clone()), &clues).await.unwrap()
    };
    assert!(review.read_early(&agent, &PAGE).is_none(), "its project is not known yet");

    agent_in("shop").await;
    let in_shop = world.send(&shop, &numbered_edit(1)).await;
    assert!(review.read_early(&agent, &PAGE).is_none(), "a baseline is due");

    let caller = agent_in("shop").await;
    let usual = review.list_open(&caller, PAGE, None).await.unwrap();
    assert_eq!(ids(&serde_json::from_str::<List>(&usual).unwrap().annotations), [in_shop]);
    let read_early = async || loop {
        // The baselines' last reads may have every connection.
        match review.read_early(&agent, &PAGE) {
            Some(early) => return Some(early),
            None => tokio::task::yield_now().await,
        }
    };
    assert_eq!(review.list_open(&caller, PAGE, read_early().await).await.unwrap(), usual);

    let early = read_early().await;
    let moved = review.list_open(&agent_in("blog").await, PAGE, early).await.unwrap();
    assert_eq!(ids(&serde_json::from_str::<List>(&moved).unwrap().annotations), [in_blog]);
}
