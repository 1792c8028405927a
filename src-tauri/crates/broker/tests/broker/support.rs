use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use redline_broker::model::{Details, Evidence, Kind, List, OutcomeItem, Row, Summary, Watch};
use redline_broker::*;
use serde_json::{Value, json};

const START_MS: i64 = 1_772_366_400_000;

pub struct World {
    /// `None` only during a restart.
    broker: Option<Broker>,
    elapsed_ms: Arc<AtomicI64>,
    max_open: u32,
    home: tempfile::TempDir,
}

impl World {
    pub fn new() -> Self {
        Self::with_max_open(50_000)
    }

    pub fn with_max_open(max_open: u32) -> Self {
        let mut world =
            Self { broker: None, elapsed_ms: Arc::default(), max_open, home: tempfile::tempdir().unwrap() };
        world.restart();
        world
    }

    pub fn broker(&self) -> &Broker {
        self.broker.as_ref().unwrap()
    }

    pub fn store_path(&self) -> PathBuf {
        self.home.path().join("redline.db")
    }

    pub fn files(&self) -> Files {
        let at = |name| self.home.path().join(name);
        Files {
            store: self.store_path(),
            call_history: at("calls.db"),
            audit: at("audit"),
            crash_marks: at("reading"),
        }
    }

    pub fn stop(&mut self) {
        self.broker = None;
    }

    pub fn open(&self) -> Result<Broker> {
        let elapsed_ms = Arc::clone(&self.elapsed_ms);
        Broker::open(Options {
            clock: Arc::new(move || {
                Time::from_epoch_ms(START_MS + elapsed_ms.load(Ordering::SeqCst)).unwrap()
            }),
            max_open_per_project: self.max_open,
            ..Options::new(self.files(), self.home.path().into())
        })
    }

    pub fn restart(&mut self) {
        self.stop();
        self.broker = Some(self.open().unwrap());
    }

    pub fn now(&self) -> Time {
        Time::from_epoch_ms(START_MS + self.elapsed_ms.load(Ordering::SeqCst)).unwrap()
    }

    pub fn advance(&self, by: Duration) {
        self.elapsed_ms.fetch_add(by.as_millis() as i64, Ordering::SeqCst);
    }

    pub fn home_of(&self, project: &str) -> PathBuf {
        self.home.path().join(project)
    }

    pub fn project(&self, name: &str) -> PathBuf {
        let root = self.home_of(name);
        std::fs::create_dir_all(root.join("src")).unwrap();
        for file in ["package.json", "src/Button.jsx"] {
            std::fs::write(root.join(file), "").unwrap();
        }
        root
    }

    /// A page load in the project's one browser tab.
    pub async fn page(&self, project: &str) -> Grant {
        self.bootstrap(json!({ "projectFingerprint": { "path": self.project(project) } })).await
    }

    pub async fn bootstrap(&self, body: Value) -> Grant {
        self.broker().projects().bootstrap(None, "Test/1", body.to_string().as_bytes()).await.unwrap()
    }

    pub async fn post(&self, page: &Grant, body: &Value) -> Result<String> {
        Ok(self.broker().intake().ingest(post(page, body)).await?.to_string())
    }

    pub async fn send(&self, page: &Grant, body: &Value) -> String {
        self.post(page, body).await.unwrap()
    }

    pub fn connect(&self, name: &str) -> AgentConnection {
        let connection = self.broker().agents().connect(name.to_owned().into(), 1, None);
        connection.agent().set_name(name);
        connection
    }

    pub async fn caller(&self, actor: Actor, page: &Grant) -> Caller {
        self.broker().projects().caller_in(actor, page.project_id.to_string()).await.unwrap()
    }

    /// An agent that holds no claim for long, as its connection has ended.
    pub async fn agent_in(&self, page: &Grant) -> Caller {
        self.caller(Actor::Agent(self.connect("agent").agent()), page).await
    }

    pub fn user(&self) -> Caller {
        self.broker().user()
    }

    pub async fn list(&self, caller: &Caller, filter: Filter, paging: Paging) -> List {
        serde_json::from_str(&self.broker().review().list(caller, None, filter, paging).await.unwrap())
            .unwrap()
    }

    pub async fn details(&self, id: &str) -> Details {
        self.broker().review().details(&self.user(), id.to_owned()).await.unwrap()
    }

    pub async fn row(&self, id: &str) -> Row {
        self.broker().review().rows(vec![id.to_owned().into()]).await.unwrap().remove(0)
    }

    pub async fn apply(&self, caller: &Caller, id: &str, action: Action) -> OutcomeItem {
        self.broker().queue().apply(caller, vec![id.to_owned()], action).await.unwrap().results.remove(0)
    }

    pub async fn resolve(&self, agent: &Caller, id: &str) -> Evidence {
        self.apply(agent, id, RESOLVE).await.evidence.unwrap()
    }

    pub fn count(&self, table: &str) -> u32 {
        let db = rusqlite::Connection::open(self.store_path()).unwrap();
        db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
    }

    pub fn git(&self, folder: &Path, arguments: &[&str]) {
        let mut git = Command::new("git");
        git.env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .env("HOME", self.home.path());
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]).args(arguments);
        assert!(git.current_dir(folder).status().unwrap().success());
    }
}

pub const RESOLVE: Action = Action::Resolve { message: None };
pub const DISMISS: Action = Action::Dismiss { reason: None };

pub fn credentials(page: &Grant) -> Credentials {
    Credentials { token: Some(page.access_token.clone()), origin: None }
}

pub fn post(page: &Grant, body: &Value) -> Post {
    let kind = if body.get("commentText").is_some() { Kind::Comment } else { Kind::Edit };
    Post { credentials: credentials(page), kind, idempotency_key: None, body: body.to_string().into_bytes() }
}

/// A body in the published overlay's dialect that asks for nothing, with `fields` set on top.
pub fn body(fields: Value) -> Value {
    let mut body = json!({
        "element": { "tagName": "button", "domSelector": "#buy", "classList": ["px-4"], "textPreview": "Buy" },
        "source": { "file": "/[project]/src/Button.jsx", "line": 8, "column": 5 },
        "reactStack": [{ "name": "Button" }],
        "exportMarkdown": "@<Button>",
    });
    body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    body
}

/// An edit of an element that no other number's edit is about.
pub fn numbered_edit(number: usize) -> Value {
    body(json!({ "element": { "tagName": "p", "domSelector": format!("#p{number}") }, "deleted": true }))
}

/// An edit of the button with that `id`.
pub fn padding(id: &str, value: &str) -> Value {
    let element = json!({ "tagName": "button", "domSelector": format!("#{id}"), "textPreview": "Buy" });
    body(json!({ "element": element, "changes": styles(&[("padding-inline", value)]) }))
}

pub fn styles(declarations: &[(&str, &str)]) -> Value {
    declarations
        .iter()
        .map(|(property, value)| json!({ "cssProperty": property, "cssValue": value }))
        .collect()
}

pub fn flat_move(after: &str) -> Value {
    json!({
        "fromParentName": "nav", "fromParentSelector": "#nav", "fromSiblingAfterSelector": "#help",
        "toParentName": "nav", "toParentSelector": "#nav", "toSiblingBefore": "a", "toSiblingBeforeSelector": after,
    })
}

pub fn watch_request(from: WatchFrom, timeout: Duration) -> WatchRequest {
    WatchRequest {
        session: None,
        from,
        timeout,
        waited: Duration::ZERO,
        settle: Duration::from_millis(40),
        claim: false,
    }
}

pub fn ids(annotations: &[Summary]) -> Vec<String> {
    annotations.iter().map(|annotation| annotation.id.to_string()).collect()
}

pub fn watched(watch: &Watch) -> Vec<String> {
    watch.annotations.iter().map(|watched| watched.summary.id.to_string()).collect()
}

/// The clock stands still only for the jump, or it would also run on while the store is writing.
pub async fn pass(time: Duration) {
    tokio::time::pause();
    tokio::time::sleep(time).await;
    tokio::time::resume();
}
