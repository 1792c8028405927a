use std::time::Duration;

use redline_broker::model::{Status, StatusFilter, Topic};
use redline_broker::{Action, Actor, AnnotationId, Event, Origin, WatchFrom};
use serde_json::json;

use crate::support::*;

fn typed(ids: &[&String]) -> Vec<AnnotationId> {
    ids.iter().map(|id| id.to_string().into()).collect()
}

/// Each session's project and annotations, in the order shown.
async fn shown(world: &World, filter: StatusFilter, search: &str) -> Vec<(String, Vec<AnnotationId>)> {
    let outline = world.broker().review().outline(filter, search).await.unwrap();
    let sessions = outline.groups.into_iter().flat_map(|group| {
        group.sessions.into_iter().map(move |session| (group.project.name.clone(), session.annotations))
    });
    sessions.collect()
}

#[tokio::test]
async fn lists_are_grouped_by_project_then_session() {
    let world = World::new();
    let (shop, blog) = (world.page("shop").await, world.page("blog").await);
    let other_tab = world
        .bootstrap(json!({ "projectFingerprint": { "path": world.project("shop") }, "workspaceId": "2" }))
        .await;
    let first = world.send(&shop, &numbered_edit(1)).await;
    let second = world.send(&shop, &numbered_edit(2)).await;
    let in_blog = world.send(&blog, &numbered_edit(3)).await;
    let in_other_tab = world.send(&other_tab, &numbered_edit(4)).await;
    assert_eq!(
        shown(&world, StatusFilter::Open, "").await,
        [
            ("shop".into(), typed(&[&in_other_tab])),
            ("shop".into(), typed(&[&first, &second])),
            ("blog".into(), typed(&[&in_blog]))
        ]
    );

    world.apply(&world.user(), &first, RESOLVE).await;
    world.apply(&world.user(), &second, RESOLVE).await;
    world.apply(&world.user(), &in_blog, DISMISS).await;
    assert_eq!(shown(&world, StatusFilter::Resolved, "").await, [("shop".into(), typed(&[&second, &first]))]);
    assert_eq!(shown(&world, StatusFilter::Dismissed, "").await, [("blog".into(), typed(&[&in_blog]))]);
    assert_eq!(world.broker().review().overview().await.unwrap().unfinished, 1);
}

#[tokio::test]
async fn search_needs_every_word_in_any_case_and_reads_past_the_summary() {
    let world = World::new();
    let (shop, blog) = (world.page("shop").await, world.page("blog").await);
    let long = format!("{} ÜBERSCHRIFT 100%", "word ".repeat(300));
    let comment = world.send(&shop, &body(json!({ "commentText": long }))).await;
    let colour = world.send(&blog, &body(json!({ "changes": styles(&[("color", "red")]) }))).await;
    for (search, expected) in [
        ("überschrift", vec![&comment]),
        ("%", vec![&comment]),
        (" BLOG  color ", vec![&colour]),
        ("button.jsx", vec![&colour, &comment]),
        (&comment, vec![&comment]),
        ("shop color", vec![]),
        ("cssProperty", vec![]),
    ] {
        let found: Vec<_> =
            shown(&world, StatusFilter::Open, search).await.into_iter().flat_map(|group| group.1).collect();
        assert_eq!(found, typed(&expected), "{search}");
    }
}

#[tokio::test]
async fn a_row_says_what_changed() {
    let world = World::new();
    let page = world.page("shop").await;
    let nudge = include_str!("../../../../../tests/fixtures/written/edit-newer-move-with-plan.json");
    let nudge = serde_json::from_str(nudge).unwrap();
    let text = json!({ "originalText": "Buy", "newText": "Add" });
    for (fields, component, topic, change) in [
        (
            json!({ "changes": styles(&[("gap", "4px"), ("background", "")]) }),
            "Button",
            Topic::Style,
            "gap 4px",
        ),
        (
            json!({ "textChange": text, "changes": styles(&[("gap", "0")]) }),
            "Button",
            Topic::Text,
            "“Add”, gap 0",
        ),
        (json!({ "moveChange": flat_move("#cart") }), "Button", Topic::Move, "Move after “cart”"),
        (nudge, "Button", Topic::Move, "Move 641px right and 2px up"),
        (json!({ "deleted": true, "reactStack": [] }), "<button>", Topic::Deletion, "Delete it"),
        (json!({ "commentText": "Calmer" }), "Button", Topic::Comment, "Calmer"),
        (json!({ "exportMarkdown": "@<A>\n@<B>" }), "Button", Topic::Selection, "2 elements selected"),
    ] {
        let id = world.send(&page, &body(fields)).await;
        let rows = world.broker().review().rows(typed(&[&"gone".to_owned(), &id])).await.unwrap();
        let [row] = rows.as_slice() else { panic!("{rows:?}") };
        let words = row.changes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        assert_eq!(
            (row.component.as_str(), row.changes[0].topic, words.as_str()),
            (component, topic, change)
        );
    }
}

#[tokio::test]
async fn undo_restores_the_earlier_status_with_its_claim_and_watches_hear_of_it() {
    let world = World::new();
    let page = world.page("shop").await;
    let connection = world.connect("worker");
    let agent = world.caller(Actor::Agent(connection.agent()), &page).await;
    let mut sent = Vec::new();
    for number in 0..3 {
        sent.push(world.send(&page, &numbered_edit(number)).await);
    }
    world.apply(&agent, &sent[1], Action::Acknowledge).await;
    world.apply(&agent, &sent[2], RESOLVE).await;
    world.broker().queue().apply(&world.user(), sent.clone(), DISMISS).await.unwrap();
    let look = |from| world.broker().queue().watch(&agent, watch_request(from, Duration::ZERO));
    let cursor = look(WatchFrom::Unseen).await.unwrap().cursor;

    let all = typed(&sent.iter().collect::<Vec<_>>());
    for _ in 0..2 {
        world.broker().queue().undo_closing(all.clone()).await.unwrap();
    }
    let rows = world.broker().review().rows(all).await.unwrap();
    assert_eq!(
        rows.iter().map(|row| (row.status, row.agent.as_deref())).collect::<Vec<_>>(),
        [(Status::Pending, None), (Status::Acknowledged, Some("worker")), (Status::Resolved, Some("worker"))]
    );
    assert_eq!(watched(&look(WatchFrom::Cursor(cursor)).await.unwrap()), sent[..2]);
    assert_eq!(world.details(&sent[0]).await.history.len(), 3);
}

#[tokio::test]
async fn undo_leaves_what_the_user_did_not_dismiss() {
    let world = World::new();
    let page = world.page("shop").await;
    let colour = |value| body(json!({ "changes": styles(&[("color", value)]) }));
    let superseded = world.send(&page, &colour("red")).await;
    let by_agent = world.send(&page, &colour("blue")).await;
    let connection = world.connect("user");
    world.apply(&world.caller(Actor::Agent(connection.agent()), &page).await, &by_agent, DISMISS).await;
    world.broker().queue().undo_closing(typed(&[&superseded, &by_agent])).await.unwrap();
    assert_eq!(shown(&world, StatusFilter::Dismissed, "").await[0].1, typed(&[&by_agent, &superseded]));
}

#[tokio::test]
async fn only_a_file_inside_the_project_can_be_opened() {
    let world = World::new();
    let page = world.page("shop").await;
    let outside = world.project("blog").join("src/Button.jsx");
    std::os::unix::fs::symlink(&outside, world.project("shop").join("link.jsx")).unwrap();
    let find = async |file: &str| {
        let id = world.send(&page, &body(json!({ "source": { "file": file }, "commentText": file }))).await;
        world.broker().review().source_file(id).await.map(|(path, _)| path)
    };
    let inside = world.project("shop").join("src/Button.jsx").canonicalize().unwrap();
    assert_eq!(find("/[project]/src/Button.jsx").await.unwrap(), inside);
    for file in [outside.to_str().unwrap(), "../blog/src/Button.jsx", "link.jsx", "src", "a\0b"] {
        assert!(find(file).await.unwrap_err().to_string().starts_with("The project has no file"), "{file}");
    }
}

#[tokio::test]
async fn the_overview_follows_agents_and_pages() {
    let world = World::new();
    let broker = world.broker();
    assert_eq!(broker.review().overview().await.unwrap().last_page, None);
    let edge = "Mozilla/5.0 AppleWebKit/537.36 Chrome/150.0 Safari/537.36 Edg/150.0";
    let page = broker.projects().bootstrap(Origin::parse("https://tunnel.test"), edge, b"{}").await.unwrap();
    let id = world.send(&page, &numbered_edit(1)).await;

    let mut events = broker.subscribe();
    let connection = world.connect("worker");
    connection.agent().set_name("worker");
    assert_eq!(
        std::iter::from_fn(|| events.try_recv().ok()).collect::<Vec<_>>(),
        vec![Event::AgentChanged; 2]
    );
    let overview = broker.review().overview().await.unwrap();
    assert_eq!(overview.last_page.unwrap().browser, Some("Edge"));
    assert_eq!((overview.unlinked[0].origin.as_str(), overview.unlinked[0].open), ("https://tunnel.test", 1));
    assert!(!overview.agents[0].working);

    world.apply(&world.caller(Actor::Agent(connection.agent()), &page).await, &id, Action::Acknowledge).await;
    assert!(broker.review().overview().await.unwrap().agents[0].working);
}

#[tokio::test]
async fn a_row_names_its_element_without_a_selector() {
    let world = World::new();
    let page = world.page("shop").await;
    for (element, label) in [
        (json!({ "textPreview": " Add\n to cart " }), "Add to cart"),
        (json!({ "targetHtml": r#"<button name="x" aria-label="Close"><svg alt="no">"# }), "Close"),
        (json!({ "id": "menu" }), "menu"),
        (json!({ "domSelector": "main > button:nth-of-type(2)" }), "<button>"),
    ] {
        let mut edit = body(json!({ "element": element, "deleted": true }));
        edit["element"]["tagName"] = json!("button");
        assert_eq!(world.row(&world.send(&page, &edit).await).await.label, label);
    }
}

#[tokio::test]
async fn projects_of_one_name_are_told_apart_by_their_folders() {
    let world = World::new();
    for project in ["clientA/web", "clientB/web", "old/clientB/web", "shop"] {
        world.send(&world.page(project).await, &numbered_edit(1)).await;
    }
    let names: Vec<_> =
        shown(&world, StatusFilter::Open, "").await.into_iter().map(|group| group.0).collect();
    assert_eq!([&names[0], &names[1], &names[3]], ["shop", "old/clientB/web", "clientA/web"]);
    assert!(names[2].ends_with("/clientB/web") && names[2] != names[1], "{names:?}");
}

#[tokio::test]
async fn the_users_own_resolving_can_be_undone() {
    let world = World::new();
    let page = world.page("shop").await;
    let (waiting, asked) =
        (world.send(&page, &numbered_edit(1)).await, world.send(&page, &numbered_edit(2)).await);
    world.apply(&world.agent_in(&page).await, &asked, Action::reply("Which?")).await;
    world.broker().queue().apply(&world.user(), vec![waiting.clone(), asked.clone()], RESOLVE).await.unwrap();
    world.apply(&world.user(), &waiting, DISMISS).await;
    world.broker().queue().undo_closing(typed(&[&waiting])).await.unwrap();
    world.broker().queue().undo_closing(typed(&[&waiting, &asked])).await.unwrap();
    assert_eq!(world.row(&waiting).await.status, Status::Pending);
    assert!(world.row(&asked).await.needs_you);
}
