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

/// Whether `text` still has what [`diff`] showed to have changed, wherever those lines have moved since.
pub fn has_change(text: &str, hunks: &str) -> bool {
    let plain = |line: &str| line.chars().take(LINE_CHARS - 1).collect::<String>().trim().to_owned();
    let lines: Vec<String> = text.lines().map(plain).collect();
    let has_run = |run: &[String]| run.is_empty() || lines.windows(run.len()).any(|window| window == run);
    hunks.split("\n@@").all(|hunk| {
        let marked = |marks: &[char]| -> Vec<String> {
            hunk.lines().skip(1).filter_map(|line| line.strip_prefix(marks)).map(plain).collect()
        };
        let (before, after, added) = (marked(&[' ', '-']), marked(&[' ', '+']), marked(&['+']));
        let is_before = !before.is_empty() && has_run(&before);
        match (has_run(&after), is_before) {
            // One run lies within the other where lines came or went at the file's start or end.
            (true, true) => after.len() >= before.len(),
            (true, false) => true,
            (false, true) => false,
            // The lines around it have changed.
            (false, false) => added.iter().all(|line| lines.contains(line)),
        }
    })
}
