use std::time::Duration;

use redline_broker::{Action, Post, check_store};
use serde_json::json;

use crate::stand_in::StandIn;
use crate::support::*;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[tokio::test]
async fn age_counts_from_closing_and_open_ones_stay() {
    let world = World::new();
    let (page, user) = (world.page("shop").await, world.user());
    let mut sent = Vec::new();
    for number in 0..4 {
        sent.push(world.send(&page, &numbered_edit(number)).await);
    }
    let [old, reopened, recent, open] = &sent[..] else { unreachable!() };
    world.apply(&user, old, RESOLVE).await;
    world.apply(&user, reopened, DISMISS).await;
    world.apply(&user, reopened, Action::Reopen).await;
    world.advance(DAY * 9);
    world.apply(&user, recent, DISMISS).await;
    world.advance(DAY);

    for (days, deleted) in [(u32::MAX, 0), (11, 0), (10, 1), (2, 0)] {
        assert_eq!(
            world.broker().review().prune(&user, days, false).await.unwrap().deleted,
            deleted,
            "{days}"
        );
    }
    for (id, is_kept) in [(old, false), (reopened, true), (recent, true), (open, true)] {
        assert_eq!(world.broker().review().details(&user, id.clone()).await.is_ok(), is_kept);
    }
}

#[tokio::test]
async fn no_id_leads_to_one_that_is_deleted() {
    let world = World::new();
    let (page, user) = (world.page("shop").await, world.user());
    let colour = |value| body(json!({ "changes": styles(&[("color", value)]) }));
    let keyed = || Post { idempotency_key: Some("key".to_owned()), ..post(&page, &colour("red")) };
    let first = world.broker().intake().ingest(keyed()).await.unwrap();
    world.apply(&user, first.as_str(), RESOLVE).await;
    let second = world.send(&page, &colour("blue")).await;
    assert_eq!(world.details(&second).await.follows.as_ref(), Some(&first));

    world.broker().review().prune(&user, 0, false).await.unwrap();
    assert_eq!(world.details(&second).await.follows, None);
    assert_ne!(world.broker().intake().ingest(keyed()).await.unwrap(), first);
}

#[tokio::test]
async fn more_than_one_batch_is_counted_and_deleted() {
    let world = World::new();
    let (page, user) = (world.page("shop").await, world.user());
    let posts = (0..1100).map(|number| {
        let (broker, post) = (world.broker().clone(), post(&page, &numbered_edit(number)));
        async move { broker.intake().ingest(post).await.unwrap().to_string() }
    });
    let ids = tokio::task::JoinSet::from_iter(posts).join_all().await;
    world.broker().queue().apply(&user, ids[1..].to_vec(), DISMISS).await.unwrap();
    for (dry_run, left) in [(true, 1100), (false, 1)] {
        assert_eq!(world.broker().review().prune(&user, 0, dry_run).await.unwrap().deleted, 1099);
        assert_eq!(check_store(&world.store_path()).unwrap(), left);
    }
}

#[tokio::test]
async fn pins_checks_and_scans_go_with_their_last_annotation() {
    let world = World::new();
    let (root, page, user) = (world.project("shop"), world.page("shop").await, world.user());
    let agent = world.agent_in(&page).await;
    let write = |name: &str, text: &str| std::fs::write(root.join("src").join(name), text).unwrap();
    let tab = StandIn::connect(&world, &page, "tab").await;
    let mut ids = Vec::new();
    write("steady.css", "a {}\n");
    for name in ["first", "second"] {
        write("theme.css", &format!(".{name} {{}}\n"));
        ids.push(world.send(&page, &padding(name, "24px")).await);
        tab.pin(ids.last().unwrap(), "16px").await.unwrap();
        world.details(ids.last().unwrap()).await;
    }
    drop(tab);
    let counts = || ["pins", "checks", "scans"].map(|table| world.count(table));
    world.resolve(&agent, &ids[0]).await;
    assert_eq!(counts(), [2, 1, 2]);
    world.broker().review().prune(&user, 0, false).await.unwrap();
    assert_eq!(counts(), [1, 0, 1]);

    // The second scan was stored as its difference from the first.
    write("theme.css", ".third {}\n");
    assert_eq!(world.resolve(&agent, &ids[1]).await.files, ["src/theme.css"]);
    let diffs = world.broker().review().background(ids[1].clone()).await.unwrap().resolution.unwrap().diffs;
    assert!(diffs[0].hunks.contains("-.second {}\n+.third {}"), "{diffs:?}");

    world.broker().review().prune(&user, 0, false).await.unwrap();
    assert_eq!(counts(), [0; 3]);
    assert_eq!(["scanned_files", "file_versions"].map(|table| world.count(table)), [0; 2]);
}
