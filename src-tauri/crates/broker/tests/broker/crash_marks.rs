use std::fs;

use rusqlite::Connection;

use crate::support::*;

const BUTTON: &str = "export const Button = () => <button id=\"buy\">Buy</button>;\n";

#[tokio::test]
async fn an_annotation_whose_reading_ended_the_broker_is_not_read_again() {
    let mut world = World::new();
    let (root, page, marks) = (world.project("shop"), world.page("shop").await, world.files().crash_marks);
    fs::write(root.join("src/Button.jsx"), BUTTON).unwrap();
    let fatal = world.send(&page, &padding("buy", "24px")).await;
    let harmless = world.send(&page, &padding("help", "24px")).await;
    for id in [&fatal, &harmless] {
        assert!(world.details(id).await.source_context.is_some());
    }
    assert_eq!(fs::read_dir(&marks).unwrap().count(), 0);

    // This is what a broker leaves that ends while it takes the first one's baseline.
    world.stop();
    let undo_baselines = "UPDATE annotations SET is_snapshot_due = TRUE; DELETE FROM snapshot_files";
    Connection::open(world.store_path()).unwrap().execute_batch(undo_baselines).unwrap();
    fs::write(marks.join("mark"), &fatal).unwrap();
    for _ in 0..2 {
        world.restart();
        assert!(world.details(&fatal).await.source_context.is_none());
        assert!(world.details(&harmless).await.source_context.is_some());
        assert_eq!(
            (world.count("snapshot_files WHERE annotation = 1"), fs::read_dir(&marks).unwrap().count()),
            (0, 0)
        );
    }

    fs::write(root.join("src/Button.jsx"), "").unwrap();
    assert_eq!(world.resolve(&world.agent_in(&page).await, &fatal).await.files, ["src/Button.jsx"]);
}
