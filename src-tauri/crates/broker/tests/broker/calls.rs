use std::fs;
use std::time::Duration;

use redline_broker::model::{CallOutcome, Period, ToolCall};
use redline_broker::read_audit;
use rusqlite::Connection;

use crate::support::*;

const DAY: Duration = Duration::from_hours(24);

fn record(world: &World, tool: &str, ms: u64, outcome: CallOutcome) {
    world.broker().calls().record("xcode", "cursor", tool, Duration::from_millis(ms), outcome);
}

async fn count(world: &World, period: Period) -> u32 {
    let activity = world.broker().calls().activity(period).await.unwrap();
    let calls = activity.tools.iter().map(|tool| tool.calls).sum();
    assert_eq!(activity.bars.iter().map(|bar| bar.calls).sum::<u32>(), calls);
    calls
}

async fn audit(world: &World, limit: usize) -> Vec<ToolCall> {
    world.broker().calls().flush().await.unwrap();
    read_audit(&world.files().audit, limit).unwrap().flat_map(Result::unwrap).collect()
}

#[tokio::test]
async fn memory_and_history_give_the_same_figures_before_and_after_a_restart() {
    let mut world = World::new();
    record(&world, "test", 7, CallOutcome::Cancelled);
    for ms in (1..=100).rev() {
        record(&world, "build", ms, if ms % 10 == 0 { CallOutcome::Error } else { CallOutcome::Ok });
    }
    for _ in 0..2 {
        for period in [Period::Hour, Period::Day, Period::Month] {
            let activity = world.broker().calls().activity(period).await.unwrap();
            let figures =
                activity.tools.iter().map(|it| (it.tool.as_str(), it.calls, it.errors, it.p50_ms, it.p95_ms));
            assert_eq!(
                figures.collect::<Vec<_>>(),
                [("build", 100, 10, 50.0, 95.0), ("test", 1, 0, 7.0, 7.0)]
            );
            assert_eq!(activity.bars.last().map(|bar| (bar.calls, bar.errors)), Some((101, 10)));
            assert_eq!((activity.recent.len(), activity.recent[0].duration_ms), (20, 1.0));
        }
        world.restart();
    }
}

#[tokio::test]
async fn a_call_leaves_each_period_in_turn_and_then_the_history() {
    let world = World::new();
    record(&world, "old", 1, CallOutcome::Ok);
    for (age, expected) in [(DAY / 12, [0, 1, 1]), (DAY * 29, [0, 0, 1]), (DAY, [0, 0, 0])] {
        world.advance(age);
        for (period, calls) in [Period::Hour, Period::Day, Period::Month].into_iter().zip(expected) {
            assert_eq!(count(&world, period).await, calls);
        }
    }
    record(&world, "new", 1, CallOutcome::Ok);
    assert_eq!(audit(&world, 9).await.len(), 2);
    let history = Connection::open(world.files().call_history).unwrap();
    assert_eq!(
        history.query_row("SELECT group_concat(tool) FROM calls", [], |row| row.get(0)),
        Ok("new".to_owned())
    );
}

#[tokio::test]
async fn an_hour_too_busy_for_memory_is_still_counted_whole() {
    let mut world = World::new();
    (0..10_500).for_each(|_| record(&world, "build", 1, CallOutcome::Ok));
    assert_eq!(count(&world, Period::Hour).await, 10_500);
    world.restart();
    assert_eq!(count(&world, Period::Hour).await, 10_500);
}

#[tokio::test]
async fn the_audit_log_keeps_ten_files_of_ten_megabytes_and_passes_over_a_torn_line() {
    let world = World::new();
    let folder = world.files().audit;
    let file = |number: u32| folder.join(format!("audit.{number:06}.jsonl"));
    fs::create_dir(&folder).unwrap();
    (1..10).for_each(|number| fs::write(file(number), "").unwrap());
    fs::write(folder.join("audit.000001.jsonl.mine"), "").unwrap();
    fs::write(file(10), "{".repeat(10 * 1024 * 1024 - 200)).unwrap();
    ["first", "second", "third"].iter().for_each(|tool| record(&world, tool, 1, CallOutcome::Ok));

    for (limit, expected) in
        [(usize::MAX, "first second third"), (3, "first second third"), (1, "third"), (0, "")]
    {
        let tools: Vec<String> = audit(&world, limit).await.into_iter().map(|call| call.tool).collect();
        assert_eq!(tools.join(" "), expected);
    }
    assert_eq!(
        (1..=12).filter(|number| file(*number).exists()).collect::<Vec<_>>(),
        (2..=11).collect::<Vec<_>>()
    );
    assert!(file(10).metadata().unwrap().len() <= 10 * 1024 * 1024);
    assert_eq!(fs::read_to_string(file(11)).unwrap().lines().count(), 2);
    assert!(folder.join("audit.000001.jsonl.mine").exists());
}

#[tokio::test]
async fn a_history_that_is_locked_holds_up_no_annotation_and_no_live_figure() {
    let world = World::new();
    let page = world.page("shop").await;
    record(&world, "build", 1, CallOutcome::Ok);
    world.broker().calls().flush().await.unwrap();
    let other_program = Connection::open(world.files().call_history).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    record(&world, "build", 1, CallOutcome::Ok);
    world.send(&page, &numbered_edit(1)).await;
    assert_eq!(count(&world, Period::Hour).await, 2);
}

#[tokio::test]
async fn a_damaged_history_is_named_and_left_alone_and_deleting_it_starts_a_new_one() {
    let mut world = World::new();
    let (history, damage) = (world.files().call_history, "This is not a database. ".repeat(50));
    fs::write(&history, &damage).unwrap();
    world.restart();
    record(&world, "build", 1, CallOutcome::Ok);
    let error = world.broker().calls().activity(Period::Month).await.unwrap_err().to_string();
    assert!(error.contains("calls.db: file is not a database") && error.contains("delete it"), "{error}");
    assert_eq!((count(&world, Period::Hour).await, audit(&world, 9).await.len()), (1, 1));
    assert_eq!(fs::read_to_string(&history).unwrap(), damage);

    for _ in 0..2 {
        fs::remove_file(&history).unwrap();
        record(&world, "build", 1, CallOutcome::Ok);
        assert_eq!(count(&world, Period::Month).await, 1);
    }
}
