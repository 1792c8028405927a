//! A page that speaks the in-page script's protocol, and measures nothing.

use std::time::Duration;

use redline_broker::model::{Check, Edit, PageMessage, Task};
use redline_broker::{Broker, Credentials, Grant, PageWatch, Result};
use serde_json::{Value, json};

use crate::support::*;

/// Only ends a test that would otherwise hang.
const TASK_TIMEOUT: Duration = Duration::from_secs(60);

pub struct StandIn {
    broker: Broker,
    credentials: Credentials,
    id: String,
    pub watch: PageWatch,
}

impl StandIn {
    pub async fn connect(world: &World, page: &Grant, id: &str) -> Self {
        let (broker, credentials) = (world.broker().clone(), credentials(page));
        let watch = broker.tabs().watch_page(&credentials, Some(id.to_owned())).await.unwrap();
        Self { broker, credentials, id: id.to_owned(), watch }
    }

    async fn next_task(&mut self) -> Task {
        loop {
            let message = tokio::time::timeout(TASK_TIMEOUT, self.watch.next()).await.expect("no task came");
            if let PageMessage::Task(task) = message.unwrap().unwrap() {
                return task;
            }
        }
    }

    pub async fn next_pin(&mut self) -> Edit {
        match self.next_task().await {
            Task::Pin { edit, .. } => *edit,
            other => panic!("expected a pin, got {other:?}"),
        }
    }

    /// Passes over requests for pins.
    pub async fn next_checks(&mut self) -> Vec<Check> {
        loop {
            if let Task::Check { checks, .. } = self.next_task().await {
                return checks;
            }
        }
    }

    pub async fn next_check(&mut self) -> Check {
        let [check] = self.next_checks().await.try_into().unwrap();
        check
    }

    /// Says that the element's `padding-inline` was `before`.
    pub async fn pin(&self, id: &str, before: &str) -> Result<()> {
        let target = json!({
            "tag": "button", "names": { "id": id }, "mark": "", "classes": [], "texts": [], "context": [],
            "path": [], "ordinal": [0, 1], "rival": 0, "state": "", "isFromLoad": true, "isVisible": true,
        });
        let scene = json!({
            "page": { "path": "/", "viewport": { "width": 1280, "height": 800 }, "colorScheme": "light" },
            "queryHash": 0, "prefersDark": false, "rootAttributes": {}, "preferences": {},
        });
        let pin = json!({
            "target": target, "offset": [0, 0], "before": { "padding-inline": before }, "census": {},
            "scene": scene, "errors": [], "knowsAllErrors": true,
        });
        let answer = json!({ "id": id, "pin": pin });
        self.broker.intake().pin_from_page(&self.credentials, answer.to_string().as_bytes()).await
    }

    pub async fn answer(&self, check: &Check, finding: Value) -> Result<()> {
        let answer = json!({ "pageId": self.id, "number": check.number, "finding": finding, "errors": [] });
        self.broker.tabs().check_from_page(&self.credentials, answer.to_string().as_bytes()).await
    }

    /// Answers the next check, and returns it.
    pub async fn find(&mut self, finding: Value) -> Check {
        let check = self.next_check().await;
        self.answer(&check, finding).await.unwrap();
        check
    }
}

/// The finding for an edit that asks for a `padding-inline` of 24px.
pub fn renders(now: &str) -> Value {
    let reading =
        json!({ "property": "padding-inline", "asked": "24px", "now": now, "isMet": now == "24px" });
    json!({ "is": "measured", "readings": [reading], "alsoChanged": 0 })
}
