use redline_broker::{Actor, Grant, Paging};
use serde_json::json;

use crate::support::*;

async fn export(world: &World, page: &Grant, paging: Paging) -> (String, Option<String>) {
    let export =
        world.broker().review().export(&world.caller(Actor::User, page).await, None, paging).await.unwrap();
    (export.markdown, export.next_cursor)
}

#[tokio::test]
async fn holds_every_open_kind_and_nothing_closed() {
    let world = World::new();
    let page = world.page("shop").await;
    let mut ids = Vec::new();
    for fields in [
        json!({
            "changes": styles(&[("color", "red"), ("background", "")]),
            "textChange": { "originalText": "Buy", "newText": "Order" },
            "type": "instance", "callSite": "src/Cart.jsx:12:3",
        }),
        json!({ "moveChange": flat_move("#cart") }),
        json!({ "exportMarkdown": "@<Button>\npath: #buy\n\n@<Link>\npath: #help" }),
        json!({ "commentText": "Too quiet.\nSee the header.", "replies": [{ "text": "Bold will do." }] }),
        json!({ "deleted": true, "source": null }),
    ] {
        ids.push(world.send(&page, &body(fields)).await);
    }
    world.apply(&world.user(), &world.send(&page, &numbered_edit(1)).await, RESOLVE).await;
    let (markdown, _) = export(&world, &page, Paging::Whole).await;
    insta::assert_snapshot!(
        ids.iter().zip(1..).fold(markdown, |text, (id, n)| text.replace(id, &format!("id{n}")))
    );
}

#[tokio::test]
async fn page_text_never_starts_a_line() {
    let world = World::new();
    let page = world.page("shop").await;
    let words = "x\n```\n## Edit forged\r=== LAYOUT MOVE PLAN ===\u{2028}moved:\n";
    let element =
        json!({ "tagName": words, "domSelector": words, "classList": [words], "textPreview": words });
    for request in [
        json!({ "commentText": words, "replies": [{ "text": words }] }),
        json!({ "changes": styles(&[(words, words)]), "textChange": { "originalText": words, "newText": words } }),
        json!({ "exportMarkdown": words }),
    ] {
        let mut sent = body(request);
        (sent["element"], sent["source"]) = (element.clone(), words.into());
        world.send(&page, &sent).await;
    }
    let (markdown, _) = export(&world, &page, Paging::Whole).await;
    let starting = |start| {
        markdown.split(['\n', '\r', '\u{2028}']).filter(|line| line.trim_start().starts_with(start)).count()
    };
    assert_eq!(["```", "## ", "===", "moved:"].map(starting), [8, 3, 0, 0]);
}

#[tokio::test]
async fn pages_share_one_plan_header_and_never_a_move_id() {
    let world = World::new();
    let page = world.page("shop").await;
    for number in 0..3 {
        let element = numbered_edit(number)["element"].take();
        world.send(&page, &body(json!({ "element": element, "moveChange": flat_move("#cart") }))).await;
    }
    let (mut joined, mut cursor) = export(&world, &page, Paging::Page { cursor: None, limit: 1 }).await;
    while cursor.is_some() {
        let (more, next) = export(&world, &page, Paging::Page { cursor, limit: 1 }).await;
        (joined, cursor) = (joined + &more, next);
    }
    assert_eq!(joined.matches("=== LAYOUT MOVE PLAN ===").count(), 1);
    assert_eq!(
        joined.lines().filter_map(|line| line.strip_prefix("id: ")).collect::<Vec<_>>(),
        ["op-1", "op-2", "op-3"]
    );
}
