//! What needs the user, and the corrections that they can make.

use redline_broker::model::{Correction, RowState, Scope, Status, StatusFilter, Verdict};
use redline_broker::{Action, Caller, Grant, Reply};
use serde_json::{Value, json};

use crate::stand_in::{StandIn, renders};
use crate::support::*;

/// An edit of the button's padding, which a page has pinned at 16px.
struct Scene {
    world: World,
    page: Grant,
    agent: Caller,
    tab: StandIn,
    id: String,
}

impl Scene {
    async fn new() -> Self {
        let world = World::new();
        let page = world.page("shop").await;
        let mut tab = StandIn::connect(&world, &page, "tab").await;
        let id = world.send(&page, &padding("buy", "24px")).await;
        tab.next_pin().await;
        tab.pin(&id, "16px").await.unwrap();
        Self { agent: world.agent_in(&page).await, world, page, tab, id }
    }

    async fn resolve(&mut self, id: &str, finding: Value) -> Verdict {
        self.world.broker().review().details(&self.agent, id.to_owned()).await.unwrap();
        std::fs::write(self.world.home_of("shop").join("src/Button.jsx"), finding.to_string()).unwrap();
        tokio::join!(self.world.resolve(&self.agent, id), self.tab.find(finding)).0.verdict
    }

    async fn correct(&self, correction: Correction) -> (String, bool) {
        let corrected =
            self.world.broker().queue().correct(&self.world.user(), self.id.clone(), correction).await;
        corrected.map(|corrected| (corrected.id.to_string(), corrected.changed)).unwrap()
    }

    async fn row_state(&self) -> (RowState, bool) {
        let row = self.world.row(&self.id).await;
        let outline = self.world.broker().review().outline(StatusFilter::Open, "").await.unwrap();
        assert_eq!(outline.needs_you.iter().any(|entry| entry.id == row.id), row.needs_you);
        (row.state, row.needs_you)
    }

    async fn see(&self) {
        self.world.broker().queue().set_seen(vec![self.id.clone()], true).await.unwrap();
    }
}

fn with(mut finding: Value, key: &str, number: u32) -> Value {
    finding[key] = json!(number);
    finding
}

#[tokio::test]
async fn a_failure_needs_the_user_until_it_is_seen_and_a_new_one_does_again() {
    let mut scene = Scene::new().await;
    let id = scene.id.clone();
    scene.resolve(&id, renders("16px")).await;
    assert_eq!(scene.row_state().await, (RowState::Failed, true));
    scene.see().await;
    assert_eq!(scene.row_state().await, (RowState::Failed, false));
    scene.resolve(&id, renders("20px")).await;
    assert_eq!(scene.row_state().await, (RowState::Failed, true));

    assert_eq!(scene.correct(Correction::AskAgain).await, (id.clone(), true));
    assert_eq!(scene.correct(Correction::AskAgain).await, (id.clone(), false));
    assert_eq!(scene.row_state().await, (RowState::Waiting, false));
    let told = "Try again. The page was checked: padding-inline: asked 24px, renders 20px";
    assert!(scene.world.details(&id).await.summary.summary.contains(told));
    scene.resolve(&id, renders("24px")).await;
    assert_eq!(scene.row_state().await, (RowState::Applied, false));
}

#[tokio::test]
async fn a_refusal_says_who_and_why_and_a_resend_stays_dismissed() {
    let scene = Scene::new().await;
    let Scene { world, page, agent, id, .. } = &scene;
    world.apply(agent, id, Action::Dismiss { reason: Some("It is a **token**.".to_owned()) }).await;
    let row = world.row(id).await;
    assert_eq!((row.agent.as_deref(), row.words.as_deref()), (Some("agent"), Some("It is a token.")));
    assert_eq!(scene.row_state().await, (RowState::Refused, true));
    scene.see().await;
    assert_eq!(world.send(page, &padding("buy", "24px")).await, *id);
    assert_eq!(scene.row_state().await, (RowState::SentAgain, true));
    scene.correct(Correction::AskAgain).await;
    assert_eq!(scene.row_state().await, (RowState::Waiting, false));
}

#[tokio::test]
async fn resolving_with_nothing_changed_needs_the_user_and_every_message_stays() {
    let world = World::new();
    let page = world.page("shop").await;
    let (agent, id) =
        (world.agent_in(&page).await, world.send(&page, &body(json!({ "commentText": "Calmer" }))).await);
    for message in ["Left unchanged", "Left unchanged", "It is fine"] {
        world.apply(&agent, &id, Action::Resolve { message: Some(message.to_owned()) }).await;
    }
    let row = world.row(&id).await;
    assert_eq!(
        (row.state, row.needs_you, row.words.as_deref()),
        (RowState::Unchanged, true, Some("It is fine"))
    );
    world.apply(&world.user(), &id, Action::reply("No")).await;
    let details = world.details(&id).await;
    let thread: Vec<_> = details.thread.iter().map(|message| message.text.as_str()).collect();
    let notes: Vec<_> = details.history.iter().filter_map(|step| step.note.as_deref()).collect();
    assert_eq!(thread, ["Left unchanged", "It is fine", "No"]);
    assert_eq!(notes, ["Left unchanged", "It is fine", "replied"]);
}

#[tokio::test]
async fn a_note_asks_for_nothing_and_leaves_a_question_standing() {
    let scene = Scene::new().await;
    let Scene { world, agent, id, .. } = &scene;
    let note = |text: &str| {
        Action::Reply(Reply { message: text.to_owned(), is_question: Some(false), ..Reply::default() })
    };
    world.apply(agent, id, note("On it, okay?")).await;
    assert_eq!(scene.row_state().await, (RowState::Waiting, false));
    world.apply(agent, id, Action::reply("Which")).await;
    world.apply(agent, id, note("Still looking")).await;
    assert_eq!(scene.row_state().await, (RowState::Question, true));
    assert_eq!(world.row(id).await.words.as_deref(), Some("Which"));
}

#[tokio::test]
async fn only_this_one_and_all_of_them_are_offered_where_they_fit_and_then_checked() {
    for (correction, scope, key) in [
        (Correction::OnlyThisOne, Scope::Instance, "alsoChanged"),
        (Correction::AllOfThem, Scope::Component, "alikeUnchanged"),
    ] {
        let mut scene = Scene::new().await;
        let id = scene.id.clone();
        assert_eq!(scene.resolve(&id, with(renders("24px"), key, 2)).await, Verdict::Matched);
        assert_eq!(scene.world.row(&id).await.corrections, [correction, Correction::Undo]);
        scene.correct(correction).await;
        let summary = scene.world.details(&id).await.summary;
        assert_eq!((summary.status, summary.scope), (Status::Pending, Some(scope)));
        assert_eq!(scene.resolve(&id, with(renders("24px"), key, 1)).await, Verdict::Partial);
        assert_eq!(scene.resolve(&id, renders("24px")).await, Verdict::Matched);
        assert_eq!(scene.world.row(&id).await.corrections, [Correction::Undo]);
    }
}

#[tokio::test]
async fn an_undo_is_made_once_with_the_old_values_the_diff_and_the_pin() {
    let mut scene = Scene::new().await;
    let (id, user) = (scene.id.clone(), scene.world.user());
    let early = scene.world.broker().queue().correct(&user, id.clone(), Correction::Undo).await;
    assert!(early.unwrap_err().to_string().contains("is not resolved yet"));
    scene.resolve(&id, renders("24px")).await;

    let (undo, changed) = scene.correct(Correction::Undo).await;
    assert!(changed && undo != id);
    assert_eq!(scene.correct(Correction::Undo).await, (undo.clone(), false));
    assert_eq!(scene.row_state().await, (RowState::UndoAsked, false));
    let details = scene.world.details(&undo).await;
    assert!(details.summary.summary.contains(&format!("padding-inline 24px → 16px [undoes {id}")));
    assert_eq!(details.undoes.unwrap().diffs[0].file, "src/Button.jsx");
    assert_eq!(scene.world.count("pins"), 2);

    scene.world.apply(&user, &undo, DISMISS).await;
    assert_eq!(scene.row_state().await, (RowState::Applied, false));
    assert!(scene.correct(Correction::Undo).await.1);
}

#[tokio::test]
async fn an_edit_whose_old_value_no_page_has_seen_is_undone_by_its_diff() {
    let world = World::new();
    let page = world.page("shop").await;
    let (agent, id) = (world.agent_in(&page).await, world.send(&page, &padding("buy", "24px")).await);
    world.details(&id).await;
    std::fs::write(world.home_of("shop").join("src/Button.jsx"), "px-6").unwrap();
    world.resolve(&agent, &id).await;
    let undo = world.broker().queue().correct(&world.user(), id, Correction::Undo).await.unwrap().id;
    let details = world.details(undo.as_str()).await;
    assert!(details.changes.is_empty() && details.comment_text.unwrap().starts_with("Undo what you changed"));
    assert!(details.undoes.unwrap().diffs[0].hunks.contains("+px-6"));
}
