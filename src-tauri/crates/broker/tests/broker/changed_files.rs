//! What `files` and the diff name.

use std::fs;
use std::path::PathBuf;

use redline_broker::{Caller, Grant};
use serde_json::{Value, json};

use crate::support::*;

struct Shop {
    world: World,
    root: PathBuf,
    page: Grant,
    agent: Caller,
}

impl Shop {
    async fn new() -> Self {
        let world = World::new();
        let (root, page) = (world.project("shop"), world.page("shop").await);
        let agent = world.agent_in(&page).await;
        Self { world, root, page, agent }
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Returns once an agent could have it.
    async fn send(&self, body: &Value) -> String {
        let id = self.world.send(&self.page, body).await;
        self.world.details(&id).await;
        id
    }

    /// Resolves it, and returns each changed file with the changed lines of its diff.
    async fn changes(&self, id: &str) -> Value {
        let files = self.world.resolve(&self.agent, id).await.files;
        let diffs =
            self.world.broker().review().background(id.to_owned()).await.unwrap().resolution.unwrap().diffs;
        let with_lines = |file: String| {
            let lines = diffs.iter().filter(|diff| diff.file == file).flat_map(|diff| diff.hunks.lines());
            let changed: Value = lines.filter(|line| line.starts_with(['+', '-'])).collect();
            (file, changed)
        };
        Value::Object(files.into_iter().map(with_lines).collect())
    }
}

#[tokio::test]
async fn new_deleted_and_translation_files_are_named_for_edits_and_comments() {
    for request in [padding("buy", "24px"), body(json!({ "commentText": "Louder" }))] {
        let shop = Shop::new().await;
        shop.write(".gitignore", "generated\n");
        shop.write("public/locales/en/shop.json", "{ \"buy\": \"Buy\" }\n");
        shop.write("src/old.css", "a {}\n");
        shop.write("src/same.css", "b {}\n");
        let id = shop.send(&request).await;
        assert_eq!(shop.changes(&id).await, json!({}));

        shop.write("public/locales/en/shop.json", "{ \"buy\": \"Order\" }\n");
        shop.write("src/parts/Button.module.scss", ".wide {}\n");
        fs::remove_file(shop.root.join("src/old.css")).unwrap();
        shop.write("src/same.css", "b {}\n");
        for unread in ["generated/out.css", "node_modules/kit/index.js", ".env"] {
            shop.write(unread, "x\n");
        }
        let expected = json!({
            "public/locales/en/shop.json": ["-{ \"buy\": \"Buy\" }", "+{ \"buy\": \"Order\" }"],
            "src/parts/Button.module.scss": ["+.wide {}"],
            "src/old.css": ["-a {}"],
        });
        assert_eq!(shop.changes(&id).await, expected);
    }
}

#[tokio::test]
async fn each_annotation_is_compared_with_the_files_at_its_own_arrival() {
    let shop = Shop::new().await;
    shop.write("src/a.css", "one\n");
    shop.write("src/b.css", "one\n");
    let first = shop.send(&padding("first", "24px")).await;
    shop.write("src/a.css", "two\n");
    fs::remove_file(shop.root.join("src/b.css")).unwrap();
    let second = shop.send(&padding("second", "24px")).await;
    shop.write("src/a.css", "six\n");
    shop.write("src/b.css", "one\n");
    assert_eq!(shop.changes(&first).await, json!({ "src/a.css": ["-one", "+six"] }));
    assert_eq!(shop.changes(&second).await, json!({ "src/a.css": ["-two", "+six"], "src/b.css": ["+one"] }));
}

#[tokio::test]
async fn a_change_to_many_files_names_twenty() {
    let shop = Shop::new().await;
    let id = shop.send(&padding("buy", "24px")).await;
    for number in 0..30 {
        shop.write(&format!("src/{number}.css"), "a {}\n");
    }
    assert_eq!(shop.changes(&id).await.as_object().unwrap().len(), 20);
}
