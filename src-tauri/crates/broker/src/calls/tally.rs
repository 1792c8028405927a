//! Turns a period's calls into figures, whether they come from memory or from the history.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::Time;
use crate::model::{Activity, Bar, CallOutcome, Period, ToolCall, ToolFigures};

const RECENT: usize = 20;

impl Period {
    pub(super) fn start(self, now: Time) -> Time {
        let (bars, width) = self.bars();
        now.minus(width * bars)
    }

    fn bars(self) -> (u32, Duration) {
        match self {
            Self::Hour => (30, Duration::from_mins(2)),
            Self::Day => (24, Duration::from_hours(1)),
            Self::Month => (30, Duration::from_hours(24)),
        }
    }
}

pub(super) struct Tally {
    bars: Vec<Bar>,
    by_tool: BTreeMap<(String, String), (Vec<f64>, u32)>,
    recent: VecDeque<ToolCall>,
}

impl Tally {
    pub fn new(period: Period, now: Time) -> Self {
        let (count, width) = period.bars();
        let bars = (1..=count).rev().map(|back| Bar { from: now.minus(width * back), calls: 0, errors: 0 });
        Self { bars: bars.collect(), by_tool: BTreeMap::new(), recent: VecDeque::new() }
    }

    /// Takes calls oldest first, and passes over those from before the period.
    pub fn add(&mut self, call: ToolCall) {
        let Some(bar) = self.bars.iter_mut().rfind(|bar| bar.from <= call.time) else { return };
        let failed = u32::from(call.outcome == CallOutcome::Error);
        bar.calls += 1;
        bar.errors += failed;
        let (durations, errors) = self.by_tool.entry((call.server.clone(), call.tool.clone())).or_default();
        durations.push(call.duration_ms);
        *errors += failed;
        self.recent.push_front(call);
        self.recent.truncate(RECENT);
    }

    pub fn finish(self) -> Activity {
        let figures = |((server, tool), (mut durations, errors)): (_, (Vec<f64>, _))| {
            durations.sort_by(f64::total_cmp);
            // By nearest rank, so each is a duration that some call had.
            let percentile = |percent: usize| durations[(durations.len() * percent).div_ceil(100) - 1];
            let calls = durations.len() as u32;
            ToolFigures { server, tool, calls, errors, p50_ms: percentile(50), p95_ms: percentile(95) }
        };
        let mut tools: Vec<ToolFigures> = self.by_tool.into_iter().map(figures).collect();
        tools.sort_by_key(|tool| std::cmp::Reverse(tool.calls));
        Activity { bars: self.bars, tools, recent: self.recent.into() }
    }
}
