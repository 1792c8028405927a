use std::collections::BTreeSet;

use redline_broker::model::Status;
use redline_broker::{Action, Actor, Grant};
use serde_json::{Value, json};

use crate::support::*;

#[derive(Debug, PartialEq)]
enum Became {
    TheSame,
    Superseding,
    Following,
    Unrelated,
}
use Became::*;

/// Sends `first`, does `between` to it, sends `second` from the same page load, and tells what that became.
async fn outcome(first: &Value, between: Option<Action>, second: &Value) -> Became {
    let world = World::new();
    let page = world.page("shop").await;
    let earlier = world.send(&page, &body(first.clone())).await;
    if let Some(action) = between {
        world.apply(&world.user(), &earlier, action).await;
    }
    let status = world.details(&earlier).await.summary.status;
    let later = world.send(&page, &body(second.clone())).await;
    let (old, new) = (world.details(&earlier).await, world.details(&later).await);
    if old.superseded_by == Some(new.summary.id) {
        assert_eq!((old.summary.status, new.follows), (Status::Dismissed, None));
        return Superseding;
    }
    // Sending it again frees a claim.
    let is_freed = status == Status::Acknowledged && later == earlier;
    assert_eq!(old.summary.status, if is_freed { Status::Pending } else { status });
    match new.follows {
        _ if later == earlier => TheSame,
        Some(follows) if follows == old.summary.id => Following,
        _ => Unrelated,
    }
}

fn text(original: &str, new: &str) -> Value {
    json!({ "textChange": { "originalText": original, "newText": new } })
}

fn comment(opening: &str, replies: &[&str]) -> Value {
    json!({ "commentText": opening, "replies": replies.iter().map(|text| json!({ "text": text })).collect::<Value>() })
}

fn dragged(operation: &str, mode: &str, x: i32) -> Value {
    let place = json!({ "parent": { "selector": "#nav" }, "placement": {} });
    json!({ "moveIntent": {
        "operationId": operation, "interactionMode": mode, "from": place, "to": place, "visualDelta": { "x": x, "y": 0 },
    } })
}

#[tokio::test]
async fn beside_a_pending_one() {
    let padding = json!({ "changes": styles(&[("padding", "8px")]) });
    let both = json!({ "changes": styles(&[("padding", "8px"), ("color", "red")]) });
    let with = |key: &str, value: Value| json!({ "changes": padding["changes"], key: value });
    let moved = |after| json!({ "moveChange": flat_move(after) });
    let deleted = json!({ "deleted": true });
    for (first, second, expected) in [
        (&padding, &padding, TheSame),
        (
            &both,
            &json!({ "changes": styles(&[("color", "red"), ("background", ""), ("padding", "8px")]) }),
            TheSame,
        ),
        (&padding, &with("exportMarkdown", json!("other surroundings")), TheSame),
        (&padding, &with("rawSource", json!({ "file": "src/Button.jsx", "line": 27 })), TheSame),
        (&padding, &json!({ "changes": styles(&[("padding", "9px")]) }), Superseding),
        (&padding, &both, Superseding),
        (&padding, &with("moveChange", flat_move("#a")), Superseding),
        (&both, &padding, Following),
        (&padding, &text("Buy", "Order"), Following),
        (&padding, &deleted, Following),
        (&deleted, &deleted, TheSame),
        (&deleted, &padding, Following),
        (&padding, &with("source", json!({ "file": "src/Other.jsx" })), Unrelated),
        (&padding, &with("reactStack", json!([{ "name": "Link" }])), Unrelated),
        (&padding, &with("element", json!({ "tagName": "button", "domSelector": "#sell" })), Unrelated),
        (&padding, &comment("Why?", &[]), Unrelated),
        (&text("Buy", "Order"), &text("Buy", "Order"), TheSame),
        (&text("Buy", "Order"), &text("Buy", "Get"), Superseding),
        (&text("Buy", "Order"), &text("Sell", "Order"), Unrelated),
        (&text("Buy", "Order"), &padding, Following),
        (&moved("#a"), &moved("#a"), TheSame),
        (&moved("#a"), &moved("#b"), Superseding),
        (&moved("#a"), &padding, Following),
        (&dragged("op-1", "reorder", 10), &dragged("op-2", "reorder", 99), TheSame),
        (&dragged("op-1", "position", 10), &dragged("op-1", "position", 99), Superseding),
        (&comment("Why?", &["a"]), &comment("Why?", &["a"]), TheSame),
        (&comment("Why?", &["a"]), &comment("Why?", &["a", "b"]), Superseding),
        (&comment("Why?", &["a"]), &comment("Why?", &["b", "c"]), Following),
        (&comment("Why?", &["a"]), &comment("Why?", &[]), Following),
        (&comment("Why?", &[]), &comment("How?", &[]), Unrelated),
        (&json!({}), &json!({}), TheSame),
        (&json!({}), &json!({ "exportMarkdown": "@<Button>\n@<Link>" }), Following),
        (&json!({}), &padding, Following),
    ] {
        assert_eq!(outcome(first, None, second).await, expected, "{first} then {second}");
    }
}

#[tokio::test]
async fn beside_a_taken_or_closed_one() {
    let (first, grown) = (text("Buy", "Order"), text("Buy", "Order now"));
    let newer_dialect = json!({ "textChange": first["textChange"], "rawSource": null });
    for (between, second, expected) in [
        (Action::Acknowledge, &first, TheSame),
        (Action::Acknowledge, &newer_dialect, TheSame),
        (Action::Acknowledge, &grown, Following),
        (RESOLVE, &first, TheSame),
        (DISMISS, &first, TheSame),
        (RESOLVE, &newer_dialect, Following),
        (RESOLVE, &grown, Following),
    ] {
        assert_eq!(
            outcome(&first, Some(between.clone()), second).await,
            expected,
            "{between:?} then {second}"
        );
    }
}

#[tokio::test]
async fn a_closed_one_is_new_again_only_from_a_page_load_that_never_sent_it() {
    let world = World::new();
    let edit = numbered_edit(1);
    let (first_load, second_load) = (world.page("shop").await, world.page("shop").await);
    let id = world.send(&first_load, &edit).await;
    assert_eq!(world.send(&second_load, &edit).await, id);
    assert_eq!(world.details(&id).await.sent_again_at, None);
    world.apply(&world.user(), &id, RESOLVE).await;

    let refreshed = world.broker().projects().refresh(&credentials(&second_load), b"{}").await.unwrap();
    assert_eq!(world.send(&refreshed, &edit).await, id);
    assert!(world.details(&id).await.sent_again_at.is_some());
    assert_ne!(world.send(&world.page("shop").await, &edit).await, id);
}

#[tokio::test]
async fn another_sessions_edit_is_never_a_resend() {
    let world = World::new();
    let tab = async |name| {
        world
            .bootstrap(
                json!({ "projectFingerprint": { "path": world.project("shop") }, "workspaceId": name }),
            )
            .await
    };
    let edit = numbered_edit(1);
    assert_ne!(world.send(&tab("one").await, &edit).await, world.send(&tab("two").await, &edit).await);
}

#[tokio::test]
async fn resolving_a_superseded_one_names_its_successor() {
    let world = World::new();
    let page = world.page("shop").await;
    let older = world.send(&page, &body(text("Buy", "Order"))).await;
    let newer = world.send(&page, &body(text("Buy", "Get"))).await;
    let agent = world.caller(Actor::Agent(world.connect("agent").agent()), &page).await;
    let error = world.apply(&agent, &older, RESOLVE).await.error.unwrap();
    assert_eq!(error, format!("{older} was superseded by {newer}. Apply and resolve that one instead."));
}

async fn report(world: &World, page: &Grant, path: &str, width: u32) {
    let body = json!({ "path": path, "viewport": { "width": width, "height": 800 }, "colorScheme": "light" });
    world.broker().tabs().report_page(&credentials(page), body.to_string().as_bytes()).await.unwrap();
}

#[tokio::test]
async fn two_elements_at_one_selector_are_never_merged() {
    let on = |text: &str, html: &str| {
        let element =
            json!({ "tagName": "a", "domSelector": "li > a", "textPreview": text, "targetHtml": html });
        json!({ "element": element, "changes": styles(&[("color", "red")]) })
    };
    let palm = on("Palm", r#"<a class="old" href="/palm">Palm</a>"#);
    for (second, expected) in [
        (on("Fern", r#"<a href="/palm">Fern</a>"#), Unrelated),
        (on("Palm", r#"<a href="/fern">Palm</a>"#), Unrelated),
        (on("PALM", r#"<a class="new" href="/palm">Palm</a>"#), TheSame),
    ] {
        assert_eq!(outcome(&palm, None, &second).await, expected, "{second}");
    }

    let world = World::new();
    let page = world.page("shop").await;
    let mut ids = BTreeSet::new();
    for path in ["/plants", "/plants?page=2", "/plants#/pots", "/pots", "/plants?page=2"] {
        report(&world, &page, path, 1440).await;
        ids.insert(world.send(&page, &body(palm.clone())).await);
    }
    assert_eq!(ids.len(), 4);
}

#[tokio::test]
async fn a_width_keeps_open_edits_apart_and_brings_no_closed_one_back() {
    let world = World::new();
    let page = world.page("shop").await;
    let send_at = async |width| {
        report(&world, &page, "/", width).await;
        world.send(&page, &padding("buy", "24px")).await
    };
    let (desktop, phone) = (send_at(1440).await, send_at(390).await);
    assert_ne!(desktop, phone);
    assert_eq!(send_at(1439).await, desktop);
    world.apply(&world.user(), &desktop, RESOLVE).await;
    world.apply(&world.user(), &phone, DISMISS).await;
    for width in [1439, 800, 390] {
        assert!([&desktop, &phone].contains(&&send_at(width).await));
    }
}

#[tokio::test]
async fn asking_again_is_new_work_once_the_change_has_left_the_source() {
    let world = World::new();
    let page = world.page("shop").await;
    let save = |text: &str| std::fs::write(world.home_of("shop").join("src/Button.jsx"), text).unwrap();
    let agent = world.agent_in(&page).await;
    for (number, (later, holds)) in [
        ("// Moved.\n<button className='px-6' />\n", true),
        ("<button className='px-4' />\n", false),
        ("<button className='px-8' />\n", false),
    ]
    .into_iter()
    .enumerate()
    {
        save("<button className='px-4' />\n");
        let edit = padding(&format!("buy{number}"), "24px");
        let id = world.send(&page, &edit).await;
        world.details(&id).await;
        save("<button className='px-6' />\n");
        world.resolve(&agent, &id).await;
        save(later);
        assert_eq!(world.send(&page, &edit).await == id, holds, "{later}");
    }
}
