//! Stores of earlier formats, each with what `redline show --json` printed for it then.

use std::path::PathBuf;

use redline_broker::model::{RowState, Verdict};
use redline_broker::{Action, Actor, Clue, check_store, json};
use rusqlite::Connection;
use serde_json::Value;

use crate::stand_in::{StandIn, renders};
use crate::support::*;

const MIGRATIONS: [&str; 3] = [
    include_str!("../../migrations/001_initial.sql"),
    include_str!("../../migrations/002_evidence_and_replies.sql"),
    include_str!("../../migrations/003_wakes.sql"),
];

/// A stopped world whose store has that format and those rows, and its project's folder.
fn world_of(format: usize, rows: &str) -> (World, PathBuf) {
    let mut world = World::new();
    world.stop();
    let root = world.project("shop").canonicalize().unwrap();
    std::fs::remove_file(world.store_path()).unwrap();
    let db = Connection::open(world.store_path()).unwrap();
    db.execute_batch(&MIGRATIONS[..format].concat()).unwrap();
    db.execute_batch(&format!(
        "DELETE FROM settings; PRAGMA user_version = {format}; PRAGMA foreign_keys = OFF"
    ))
    .unwrap();
    db.execute_batch(&rows.replace("ROOT", root.to_str().unwrap())).unwrap();
    (world, root)
}

/// Returns the ids.
async fn assert_shows(world: &World, printed: &str) -> Vec<String> {
    let mut ids = Vec::new();
    for shown in serde_json::from_str::<Vec<Value>>(printed).unwrap() {
        let id = shown["id"].as_str().unwrap();
        let mut now = json::to_value(&world.details(id).await);
        now.as_object_mut().unwrap().remove("sourceContext");
        assert_eq!(now, shown);
        ids.push(id.to_owned());
    }
    ids
}

#[tokio::test]
async fn format_1_opens_whole_after_a_backup() {
    let (mut world, root) = world_of(1, include_str!("stores/format-1.sql"));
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
    let ids = assert_shows(&world, include_str!("stores/format-1.json")).await;

    std::fs::write(root.join("src/Button.jsx"), "export const padding = 24;").unwrap();
    let connection = world.connect("agent");
    let agent = world.broker().projects().caller_from(Actor::Agent(connection.agent()), &[]).await.unwrap();
    let (waiting, taken) = (&ids[0], &ids[1]);
    assert_eq!(world.resolve(&agent, waiting).await.files, ["src/Button.jsx"]);
    assert_eq!(world.resolve(&agent, taken).await.verdict, Verdict::Unknown);
    assert!(world.apply(&world.user(), taken, Action::reply("Again")).await.changed);
}

#[tokio::test]
async fn format_3_keeps_its_verdicts_and_a_page_judges_its_waiting_edit() {
    let (mut world, root) = world_of(3, include_str!("stores/format-3.sql"));
    world.restart();
    assert_eq!(check_store(&world.store_path()).unwrap(), 5);
    let ids = assert_shows(&world, include_str!("stores/format-3.json")).await;
    let rows =
        world.broker().review().rows(ids[..4].iter().cloned().map(Into::into).collect()).await.unwrap();
    // The first was matched in the source alone, and none is news any more.
    let states = [RowState::Unchecked, RowState::Partial, RowState::Failed, RowState::Unchecked];
    assert_eq!(rows.iter().map(|row| row.state).collect::<Vec<_>>(), states);
    assert!(rows.iter().all(|row| !row.needs_you));
    assert_eq!(world.count("checks"), 0);

    let page = world.page("shop").await;
    let (agent, waiting) = (world.agent_in(&page).await, &ids[4]);
    std::fs::write(root.join("src/Button.jsx"), "export const padding = 24;").unwrap();
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    let (evidence, _) = tokio::join!(world.resolve(&agent, waiting), tab.find(renders("24px")));
    assert_eq!(evidence.verdict, Verdict::Matched);
    let diffs = world.broker().review().background(waiting.clone()).await.unwrap().resolution.unwrap().diffs;
    assert!(diffs[0].hunks.contains("-export const Button"), "{diffs:?}");
    assert_eq!(world.row(waiting).await.state, RowState::Applied);
}

#[tokio::test]
async fn a_project_of_an_older_store_follows_its_first_move() {
    let (mut world, root) = world_of(3, include_str!("stores/format-3.sql"));
    world.restart();
    let projects = world.broker().projects();
    projects.clone().mark_older_projects().await;
    let moved = root.with_file_name("store");
    std::fs::rename(&root, &moved).unwrap();
    projects.caller_from(Actor::User, &[Clue::Folders(vec![moved.clone()])]).await.unwrap();
    let db = Connection::open(world.store_path()).unwrap();
    let sql = "SELECT group_concat(root) FROM projects";
    assert_eq!(db.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap(), moved.to_str().unwrap());
}
