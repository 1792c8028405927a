//! What changed between two versions of a text.

use std::time::Duration;

use similar::TextDiff;

const CONTEXT_LINES: usize = 2;
/// After this long the hunks are still right, but no longer the smallest.
const DIFF_TIMEOUT: Duration = Duration::from_millis(100);
const MAX_LINES: usize = 160;
const LINE_CHARS: usize = 300;

/// Unified hunks, cut when long. Empty for equal texts.
pub fn diff(before: &str, after: &str) -> String {
    let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(before, after);
    let text = diff.unified_diff().context_radius(CONTEXT_LINES).missing_newline_hint(false).to_string();
    let mut lines: Vec<String> =
        text.lines().take(MAX_LINES).map(|line| line.chars().take(LINE_CHARS).collect()).collect();
    let left_out = text.lines().count() - lines.len();
    if left_out > 0 {
        lines.push(format!("@@ {left_out} more lines @@"));
    }
    lines.join("\n")
}
