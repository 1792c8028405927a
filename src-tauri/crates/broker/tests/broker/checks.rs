//! Pins and verdicts, with a stand-in for the page.

use std::time::Duration;

use redline_broker::model::{Evidence, Verdict};
use redline_broker::{Action, Caller, ErrorCode, Event, Grant, Origin, json};
use serde_json::{Value, json};
use tokio::join;
use tokio::sync::broadcast::Receiver;

use crate::stand_in::{StandIn, renders};
use crate::support::*;

async fn shop() -> (World, Grant, Caller) {
    let world = World::new();
    let page = world.page("shop").await;
    let agent = world.agent_in(&page).await;
    (world, page, agent)
}

async fn stored(world: &World, id: &str) -> Evidence {
    world.details(id).await.evidence.unwrap()
}

fn assert_unknown(evidence: &Evidence, reason: &str) {
    assert_eq!(evidence.verdict, Verdict::Unknown);
    assert!(evidence.note.as_ref().unwrap().contains(reason), "{evidence:?}");
}

fn notified(events: &mut Receiver<Event>) -> Vec<String> {
    let published = std::iter::from_fn(|| events.try_recv().ok());
    published
        .filter_map(|event| if let Event::NeedsUser(id) = event { Some(id.to_string()) } else { None })
        .collect()
}

fn unable(obstacle: &str) -> Value {
    json!({ "is": "unable", "obstacle": obstacle })
}

#[tokio::test]
async fn the_pin_gives_the_value_before_and_the_check_gives_the_verdict() {
    let (world, page, agent) = shop().await;
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    let id = world.send(&page, &padding("buy", "24px")).await;
    let edit = tab.next_pin().await;
    assert_eq!((edit.id.as_str(), edit.styles), (&*id, vec![("padding-inline".into(), "24px".into())]));
    tab.pin(&id, "16px").await.unwrap();
    tab.pin(&id, "20px").await.unwrap();
    assert_eq!(world.details(&id).await.summary.summary, r#"<button> "Buy": padding-inline 16px → 24px"#);

    let (evidence, check) = join!(world.resolve(&agent, &id), tab.find(renders("12px")));
    assert_eq!((check.is_late, &*check.pin.unwrap().before["padding-inline"]), (false, "16px"));
    assert_eq!(
        json::to_value(&evidence),
        json!({
            "verdict": "not_found", "files": [], "missing": ["padding-inline: asked 24px, renders 12px"],
            "observed": [{ "property": "padding-inline", "asked": "24px", "before": "16px", "now": "12px" }],
            "alsoChanged": 0, "errors": [],
        })
    );

    let (evidence, _) = join!(world.resolve(&agent, &id), tab.find(renders("24px")));
    assert_eq!(evidence.verdict, Verdict::Matched);
    assert_eq!(stored(&world, &id).await, evidence);
}

#[tokio::test]
async fn a_page_that_connects_later_pins_what_no_agent_has_begun() {
    let (world, page, agent) = shop().await;
    let waiting = world.send(&page, &padding("buy", "24px")).await;
    let closed = world.send(&page, &padding("help", "24px")).await;
    world.resolve(&agent, &closed).await;
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    assert_eq!(tab.next_pin().await.id.as_str(), waiting);

    tab.pin(&closed, "24px").await.unwrap();
    tab.find(renders("24px")).await;
    assert_eq!(stored(&world, &closed).await.observed.unwrap()[0].before, None);
}

#[tokio::test]
async fn with_no_page_the_verdict_is_unknown_without_a_wait() {
    let (world, page, agent) = shop().await;
    let id = world.send(&page, &padding("buy", "24px")).await;
    drop(StandIn::connect(&world, &page, "closed").await);
    let _reads_only_states = world.broker().tabs().watch_page(&credentials(&page), None).await.unwrap();
    // After a wait, the reason would be that the page has not answered.
    assert_unknown(&world.resolve(&agent, &id).await, "no page of this app is connected");
}

#[tokio::test]
async fn a_comment_is_never_measured() {
    let (world, page, agent) = shop().await;
    let _tab = StandIn::connect(&world, &page, "tab").await;
    let id = world.send(&page, &body(json!({ "commentText": "Louder" }))).await;
    assert_unknown(&world.resolve(&agent, &id).await, "a comment");
    assert_eq!(world.count("checks"), 0);
}

#[tokio::test]
async fn a_due_check_survives_a_restart_and_a_late_doubt_notifies() {
    let (mut world, page, agent) = shop().await;
    let wrong = world.send(&page, &padding("buy", "24px")).await;
    let right = world.send(&page, &padding("help", "24px")).await;
    for id in [&wrong, &right] {
        world.resolve(&agent, id).await;
    }
    drop(agent);
    world.restart();

    let mut events = world.broker().subscribe();
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    for check in tab.next_checks().await {
        assert!(check.is_late);
        tab.answer(&check, renders(if check.edit.id.as_str() == right { "24px" } else { "16px" }))
            .await
            .unwrap();
    }
    assert_eq!(stored(&world, &right).await.verdict, Verdict::Matched);
    assert_eq!(stored(&world, &wrong).await.verdict, Verdict::NotFound);
    assert_eq!((notified(&mut events), world.count("checks")), (vec![wrong], 0));
}

#[tokio::test]
async fn a_silent_page_gives_unknown_and_may_answer_later() {
    let (world, page, agent) = shop().await;
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    let id = world.send(&page, &padding("buy", "24px")).await;
    let (evidence, check) = join!(world.resolve(&agent, &id), async {
        let check = tab.next_check().await;
        assert_unknown(&stored(&world, &id).await, "has not answered");
        pass(Duration::from_secs(10)).await;
        check
    });
    assert_unknown(&evidence, "has not answered");
    tab.answer(&check, renders("24px")).await.unwrap();
    assert_eq!(stored(&world, &id).await.verdict, Verdict::Matched);
}

#[tokio::test]
async fn another_tab_is_asked_when_the_first_cannot_is_silent_or_closes() {
    for trouble in ["cannot", "is silent", "closes"] {
        let (world, page, agent) = shop().await;
        let id = world.send(&page, &padding("buy", "24px")).await;
        let mut other = StandIn::connect(&world, &page, "other").await;
        let mut last_used = StandIn::connect(&world, &page, "last used").await;
        let (evidence, ()) = join!(world.resolve(&agent, &id), async {
            let check = last_used.next_check().await;
            match trouble {
                "cannot" => last_used.answer(&check, unable("notShown")).await.unwrap(),
                "is silent" => pass(Duration::from_secs(5)).await,
                _ => drop(last_used),
            }
            other.find(renders("24px")).await;
        });
        assert_eq!(evidence.verdict, Verdict::Matched, "{trouble}");
    }
}

#[tokio::test]
async fn a_check_waits_for_a_page_that_reloads() {
    let (world, page, agent) = shop().await;
    let id = world.send(&page, &padding("buy", "24px")).await;
    let mut tab = StandIn::connect(&world, &page, "before").await;
    let (evidence, ()) = join!(world.resolve(&agent, &id), async {
        tab.next_check().await;
        tab.watch.end_for_reload();
        pass(Duration::from_secs(1)).await;
        StandIn::connect(&world, &page, "after").await.find(renders("24px")).await;
    });
    assert_eq!(evidence.verdict, Verdict::Matched);
}

#[tokio::test]
async fn a_check_that_the_page_cannot_make_stays_due() {
    let (world, page, agent) = shop().await;
    let id = world.send(&page, &padding("buy", "24px")).await;
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    let (evidence, _) = join!(world.resolve(&agent, &id), tab.find(unable("serverDown")));
    assert_unknown(&evidence, "dev server does not answer");
    StandIn::connect(&world, &page, "next").await.find(renders("24px")).await;
    assert_eq!(stored(&world, &id).await.verdict, Verdict::Matched);
}

#[tokio::test]
async fn each_check_of_a_batch_is_offered_once() {
    let (world, page, agent) = shop().await;
    let mut ids = Vec::new();
    for number in 0..100 {
        ids.push(world.send(&page, &padding(&format!("b{number}"), "24px")).await);
    }
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    let (outcome, ()) = join!(world.broker().queue().apply(&agent, ids.clone(), RESOLVE), async {
        for check in tab.next_checks().await {
            tab.answer(&check, renders("24px")).await.unwrap();
        }
    });
    assert!(
        outcome.unwrap().results.iter().all(|one| one.evidence.as_ref().unwrap().verdict == Verdict::Matched)
    );
    // A check that was offered twice would come before this one.
    let (_, next) = join!(world.resolve(&agent, &ids[0]), tab.find(renders("24px")));
    assert_eq!(next.number, 101);
}

#[tokio::test]
async fn an_answer_to_an_outdated_check_counts_for_nothing() {
    let (world, page, agent) = shop().await;
    let id = world.send(&page, &padding("buy", "24px")).await;
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    let (_, first) = join!(world.resolve(&agent, &id), tab.find(unable("notUpdated")));
    let (_, second) = join!(world.resolve(&agent, &id), tab.find(unable("notShown")));
    tab.answer(&first, renders("24px")).await.unwrap();
    assert_unknown(&stored(&world, &id).await, "does not show the element");

    world.apply(&world.user(), &id, Action::Reopen).await;
    tab.answer(&second, renders("24px")).await.unwrap();
    assert_eq!((world.details(&id).await.evidence, world.count("checks")), (None, 0));
}

#[tokio::test]
async fn a_page_of_another_project_or_origin_is_not_asked_and_cannot_answer() {
    let (world, page, agent) = shop().await;
    let fingerprint = json!({ "projectFingerprint": { "path": world.project("shop") } }).to_string();
    let origin = Origin::parse("http://other.localhost:9");
    let other_origin =
        world.broker().projects().bootstrap(origin, "Test/1", fingerprint.as_bytes()).await.unwrap();
    assert_eq!(other_origin.project_id, page.project_id);
    let strangers = [
        StandIn::connect(&world, &world.page("blog").await, "blog").await,
        StandIn::connect(&world, &other_origin, "other").await,
    ];
    let id = world.send(&page, &padding("buy", "24px")).await;
    for stranger in &strangers {
        assert_eq!(stranger.pin(&id, "1px").await.unwrap_err().code(), ErrorCode::NotFound);
    }
    assert_unknown(&world.resolve(&agent, &id).await, "no page of this app");

    let check = StandIn::connect(&world, &page, "own").await.next_check().await;
    for stranger in &strangers {
        assert_eq!(stranger.answer(&check, renders("24px")).await.unwrap_err().code(), ErrorCode::NotFound);
    }
    assert_eq!(stored(&world, &id).await.verdict, Verdict::Unknown);
    assert_eq!((world.count("pins"), world.count("checks")), (0, 1));
}

#[tokio::test]
async fn a_value_that_a_later_edit_replaces_is_no_doubt() {
    let (world, page, agent) = shop().await;
    let first = world.send(&page, &padding("buy", "24px")).await;
    world.apply(&agent, &first, Action::Acknowledge).await;
    let later = world.send(&page, &padding("buy", "32px")).await;
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    let (evidence, _) = join!(world.resolve(&agent, &first), tab.find(renders("32px")));
    assert_eq!(evidence.verdict, Verdict::NotFound, "no agent has taken the later one");

    world.apply(&agent, &later, Action::Acknowledge).await;
    let (evidence, _) = join!(world.resolve(&agent, &first), tab.find(renders("32px")));
    assert_unknown(&evidence, "a later edit");
}

#[tokio::test]
async fn a_check_names_the_other_elements_that_have_edits_of_the_same_property() {
    let (world, page, agent) = shop().await;
    let mut tab = StandIn::connect(&world, &page, "tab").await;
    let mut ids = Vec::new();
    for name in ["buy", "help", "dismissed"] {
        ids.push(world.send(&page, &padding(name, "24px")).await);
        tab.pin(ids.last().unwrap(), "16px").await.unwrap();
    }
    world.apply(&world.user(), &ids[2], DISMISS).await;
    let (_, check) = join!(world.resolve(&agent, &ids[0]), tab.find(renders("24px")));
    assert_eq!(check.others.iter().map(|other| &other.names["id"]).collect::<Vec<_>>(), [&ids[1]]);
}

#[tokio::test]
async fn work_in_a_worktree_is_unknown_until_a_page_has_it() {
    let world = World::new();
    let (root, worktree) = (world.project("shop"), world.project("shop").with_file_name("fix"));
    world.git(&root, &["init", "-q"]);
    world.git(&root, &["add", "."]);
    world.git(&root, &["commit", "-qm", "Start"]);
    world.git(&root, &["worktree", "add", "-q", worktree.to_str().unwrap()]);
    let page = world.page("shop").await;
    let agent = world.agent_in(&page).await;
    let agent = world.broker().projects().reading_from(agent, worktree.to_str().unwrap()).await.unwrap();
    let id = world.send(&page, &padding("buy", "24px")).await;
    world.details(&id).await;
    std::fs::write(worktree.join("src/Button.jsx"), "export const padding = 24;\n").unwrap();

    let unmerged = world.resolve(&agent, &id).await;
    assert_unknown(&unmerged, "worktree");
    assert_eq!(unmerged.files, ["src/Button.jsx"]);

    let mut events = world.broker().subscribe();
    for finding in [renders("16px"), json!({ "is": "lost" }), json!({ "is": "broken" })] {
        assert!(StandIn::connect(&world, &page, "unmerged").await.find(finding).await.awaits_merge);
        assert_eq!(stored(&world, &id).await, unmerged);
    }
    StandIn::connect(&world, &page, "merged").await.find(renders("24px")).await;
    let merged = stored(&world, &id).await;
    assert_eq!(
        (merged.verdict, merged.files, notified(&mut events)),
        (Verdict::Matched, unmerged.files, vec![])
    );
}
