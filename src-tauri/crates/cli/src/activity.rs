//! `redline stats` and `redline audit`.

use anyhow::{Result, anyhow};
use redline_broker::model::{CallOutcome, Period, Stats, ToolCall, ToolFigures};
use redline_broker::read_audit;
use redline_server::control::{self, Call};

use crate::style::{BAD, Cell, DOUBTFUL, FAINT, GOOD, PLAIN, STRONG, table};
use crate::terminal::{self, Terminal};

/// What a person is shown unless they ask for more.
const SCREENFUL: usize = 50;

pub fn stats(terminal: &Terminal, period: Period) -> Result<()> {
    terminal.show(Call::Stats { period }, |Stats { tools }: &Stats| {
        let stretch = match period {
            Period::Hour => "hour",
            Period::Day => "24 hours",
            Period::Month => "30 days",
        };
        if tools.is_empty() {
            return format!("No tool was called in the last {stretch}.\n");
        }
        let heading = cells(["Server", "Tool"], ["Calls", "Errors", "p50", "p95"].map(str::to_owned));
        let heading = heading.into_iter().map(|(_, text)| (FAINT, text)).collect();
        format!(
            "In the last {stretch}:\n\n{}",
            table([heading].into_iter().chain(tools.iter().map(figures)), "")
        )
    })
}

fn figures(tool: &ToolFigures) -> Vec<Cell> {
    let numbers =
        [tool.calls.to_string(), tool.errors.to_string(), duration(tool.p50_ms), duration(tool.p95_ms)];
    let mut row = cells([&tool.server, &tool.tool], numbers);
    row[3].0 = if tool.errors > 0 { BAD } else { FAINT };
    row
}

fn cells([server, tool]: [&str; 2], numbers: [String; 4]) -> Vec<Cell> {
    let numbers = numbers.map(|number| (PLAIN, format!("{number:>7}")));
    [(PLAIN, server.to_owned()), (STRONG, tool.to_owned())].into_iter().chain(numbers).collect()
}

pub fn audit(terminal: &Terminal, limit: Option<usize>) -> Result<()> {
    // With no broker, nothing waits to be written.
    let _ = control::call::<()>(&terminal.home, &Call::FlushCalls);
    let folder = terminal.home.audit();
    let unreadable = |error| anyhow!("cannot read {} ({error}); check that it is yours", folder.display());
    let most = limit.unwrap_or(if terminal.as_json { usize::MAX } else { SCREENFUL });
    let mut shown = 0;
    for calls in read_audit(&folder, most).map_err(unreadable)? {
        let calls = calls.map_err(unreadable)?;
        shown += calls.len();
        terminal.print_lines(&calls, || table(calls.iter().map(entry), ""))?;
    }
    match shown {
        _ if terminal.as_json || limit.is_some() && shown > 0 => Ok(()),
        0 => terminal::write(b"No call is in the audit log.\n"),
        SCREENFUL => terminal::write(b"These are the latest; --limit shows more.\n"),
        _ => Ok(()),
    }
}

fn entry(call: &ToolCall) -> Vec<Cell> {
    let (style, outcome) = match call.outcome {
        CallOutcome::Ok => (GOOD, "ok"),
        CallOutcome::Error => (BAD, "error"),
        CallOutcome::Cancelled => (DOUBTFUL, "cancelled"),
    };
    vec![
        (FAINT, call.time.to_string()),
        (PLAIN, call.client.clone()),
        (PLAIN, call.server.clone()),
        (STRONG, call.tool.clone()),
        (PLAIN, format!("{:>7}", duration(call.duration_ms))),
        (style, outcome.to_owned()),
    ]
}

fn duration(ms: f64) -> String {
    match ms {
        ..9.95 => format!("{ms:.1} ms"),
        ..999.5 => format!("{ms:.0} ms"),
        ..99_950.0 => format!("{:.1} s", ms / 1000.0),
        _ => format!("{:.0} s", ms / 1000.0),
    }
}
