use redline_broker::{Actor, ErrorCode, Event, Filter, Paging, Post};
use rusqlite::Connection;
use tokio::task::JoinSet;

use crate::support::*;

#[test]
fn the_schema_changes_only_on_purpose() {
    let world = World::new();
    let db = Connection::open(world.store_path()).unwrap();
    let sql = "SELECT group_concat(line, char(10)) FROM (
        SELECT m.type || ' ' || m.name || coalesce(': ' || (SELECT group_concat(name, ' ') FROM pragma_table_xinfo(m.name)), '') AS line
        FROM sqlite_schema m WHERE m.name NOT LIKE 'sqlite%' ORDER BY m.tbl_name, m.name)";
    insta::assert_snapshot!(db.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap());
}

#[test]
fn a_newer_store_is_refused_untouched() {
    let mut world = World::new();
    world.stop();
    Connection::open(world.store_path()).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = std::fs::read(world.store_path()).unwrap();
    assert!(world.open().err().unwrap().to_string().contains("a newer Redline wrote it"));
    assert!(std::fs::read(world.store_path()).unwrap() == before);
}

#[test]
fn another_programs_database_is_refused_untouched() {
    let mut world = World::new();
    world.stop();
    std::fs::remove_file(world.store_path()).unwrap();
    Connection::open(world.store_path()).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
    let before = std::fs::read(world.store_path()).unwrap();
    assert!(world.open().err().unwrap().to_string().contains("not Redline's"));
    assert!(std::fs::read(world.store_path()).unwrap() == before);
}

#[tokio::test]
async fn the_body_is_kept_byte_for_byte() {
    let world = World::new();
    let raw = br#"{ "element": {"tagName": "p", "textPreview": "cut \ud83c"}, "deleted": true, "n": 1.50 }"#;
    let page = world.page("shop").await;
    world
        .broker()
        .intake()
        .ingest(Post { body: raw.to_vec(), ..post(&page, &numbered_edit(1)) })
        .await
        .unwrap();
    let db = Connection::open(world.store_path()).unwrap();
    assert_eq!(db.query_row("SELECT raw FROM bodies", [], |row| row.get::<_, Vec<u8>>(0)).unwrap(), raw);
}

#[tokio::test]
async fn a_full_project_refuses_only_what_would_add_to_it() {
    let world = World::with_max_open(2);
    let page = world.page("shop").await;
    let colour = |value| body(serde_json::json!({ "changes": styles(&[("color", value)]) }));
    let first = world.send(&page, &numbered_edit(1)).await;
    world.send(&page, &colour("red")).await;
    assert_eq!(world.post(&page, &numbered_edit(3)).await.unwrap_err().code(), ErrorCode::TooManyOpen);

    assert_eq!(world.send(&page, &numbered_edit(1)).await, first);
    world.send(&page, &colour("blue")).await;
    world.send(&world.page("blog").await, &numbered_edit(3)).await;
    world.apply(&world.user(), &first, DISMISS).await;
    world.send(&page, &numbered_edit(3)).await;
}

#[tokio::test]
async fn in_a_burst_each_change_stands_or_falls_alone() {
    let world = World::new();
    let page = world.page("shop").await;
    let mut events = world.broker().subscribe();
    // Two different bodies race for each key.
    let mut posts = JoinSet::new();
    for number in 0..100 {
        let broker = world.broker().clone();
        let post =
            Post { idempotency_key: Some((number / 2).to_string()), ..post(&page, &numbered_edit(number)) };
        posts.spawn(async move { broker.intake().ingest(post).await });
    }
    let mut accepted: Vec<String> =
        posts.join_all().await.into_iter().flatten().map(|id| id.to_string()).collect();
    let user = world.caller(Actor::User, &page).await;
    let mut stored = ids(&world.list(&user, Filter::default(), Paging::Whole).await.annotations);
    accepted.sort();
    stored.sort();
    assert_eq!((accepted.len(), &accepted), (50, &stored));
    let published: Vec<Event> = std::iter::from_fn(|| events.try_recv().ok()).collect();
    assert_eq!(published, vec![Event::Queued(page.project_id); 50]);
}

#[tokio::test]
async fn a_locked_store_refuses_writes_serves_reads_and_recovers() {
    let world = World::new();
    let page = world.page("shop").await;
    let id = world.send(&page, &numbered_edit(1)).await;
    let other_program = Connection::open(world.store_path()).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(world.post(&page, &numbered_edit(2)).await.unwrap_err().code(), ErrorCode::StoreFailed);
    assert_eq!(world.details(&id).await.summary.id.as_str(), id);
    drop(other_program);
    assert_eq!(world.details(&world.send(&page, &numbered_edit(2)).await).await.history.len(), 1);
}
