//! Stores of earlier formats, each with what `redline show --json` printed for it then.

use redline_broker::model::Verdict;
use redline_broker::{Action, Actor, check_store, json};
use rusqlite::Connection;
use serde_json::Value;

use crate::support::*;

#[tokio::test]
async fn format_1_opens_whole_and_its_waiting_edits_can_be_judged() {
    let mut world = World::new();
    world.stop();
    let root = world.project("shop").canonicalize().unwrap();
    std::fs::remove_file(world.store_path()).unwrap();
    let db = Connection::open(world.store_path()).unwrap();
    db.execute_batch(include_str!("../../migrations/001_initial.sql")).unwrap();
    db.execute_batch("DELETE FROM settings; PRAGMA user_version = 1; PRAGMA foreign_keys = OFF").unwrap();
    db.execute_batch(&include_str!("stores/format-1.sql").replace("ROOT", root.to_str().unwrap())).unwrap();
    drop(db);
    let backup = world.store_path().with_file_name("redline.format-1.db");
    let format_of = |path| {
        Connection::open(path)
            .unwrap()
            .query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))
            .unwrap()
    };
    std::fs::create_dir(&backup).unwrap();
    assert!(world.open().err().unwrap().to_string().contains("only after a backup"));
    assert_eq!(format_of(world.store_path()), 1);
    std::fs::remove_dir(&backup).unwrap();
    world.restart();
    assert_eq!(check_store(&backup).unwrap(), check_store(&world.store_path()).unwrap());
    assert_eq!(format_of(backup), 1);

    let before: Vec<Value> = serde_json::from_str(include_str!("stores/format-1.json")).unwrap();
    let button = |classes: &str| {
        format!(r#"export const Button = () => <button id="buy" className="{classes}">Buy</button>;"#)
    };
    std::fs::write(root.join("src/Button.jsx"), button("px-4 py-2")).unwrap();
    for shown in &before {
        let mut now = json::to_value(&world.details(shown["id"].as_str().unwrap()).await);
        now.as_object_mut().unwrap().remove("sourceContext");
        assert_eq!(now, *shown);
    }

    std::fs::write(root.join("src/Button.jsx"), button("px-6 py-2")).unwrap();
    let connection = world.connect("agent");
    let agent = world.broker().caller_from(Actor::Agent(connection.agent()), &[]).await.unwrap();
    let [waiting, taken] = [0, 1].map(|at| before[at]["id"].as_str().unwrap());
    assert_eq!(world.apply(&agent, waiting, RESOLVE).await.evidence.unwrap().verdict, Verdict::Matched);
    assert_eq!(world.apply(&agent, taken, RESOLVE).await.evidence.unwrap().verdict, Verdict::Unknown);
    assert!(world.apply(&world.user(), taken, Action::Reply { message: "Again".to_owned() }).await.changed);
}
