//! Colour and alignment. Every text passes through here, and is escaped on its way.

use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use redline_broker::text::escape;
use redline_setup::FileChange;
use unicode_width::UnicodeWidthStr;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const CODE: Style = AnsiColor::Cyan.on_default();

/// One long cell should not push every other row off the screen.
const WIDEST_COLUMN: usize = 48;

static HAS_COLOUR: LazyLock<bool> =
    LazyLock::new(|| AutoStream::choice(&std::io::stdout()) != ColorChoice::Never);

pub type Cell = (Style, String);

pub fn paint(style: Style, text: &str) -> String {
    let style = if *HAS_COLOUR && !text.is_empty() { style } else { PLAIN };
    format!("{style}{}{style:#}", escape(text))
}

/// With no rows it shows `when_empty`, or is left out.
pub fn section(heading: &str, rows: impl IntoIterator<Item = Vec<Cell>>, when_empty: Option<&str>) -> String {
    let heading = paint(STRONG, heading);
    match (table(rows, "  "), when_empty) {
        (body, _) if !body.is_empty() => format!("\n{heading}\n{body}"),
        (_, Some(remark)) => format!("\n{heading}\n  {remark}\n"),
        (_, None) => String::new(),
    }
}

pub fn table(rows: impl IntoIterator<Item = Vec<Cell>>, indent: &str) -> String {
    let rows: Vec<Vec<Cell>> = rows.into_iter().collect();
    let width = |(_, text): &Cell| escape(text).width();
    let column_width =
        |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0).min(WIDEST_COLUMN);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(column_width).collect();
    let line = |row: &Vec<Cell>| {
        let padded = |(cell, full): (&Cell, &usize)| {
            paint(cell.0, &cell.1) + &" ".repeat(full.saturating_sub(width(cell)))
        };
        let cells: Vec<String> = row.iter().zip(&widths).map(padded).collect();
        format!("{indent}{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// A unified diff, with the file called `name`.
pub fn diff(name: &str, change: &FileChange) -> String {
    let side = |mark: &str, text: &Option<String>| {
        paint(STRONG, &format!("{mark} {}", if text.is_some() { name } else { "/dev/null" })) + "\n"
    };
    let line = |line: &str| {
        let style = match line.chars().next() {
            Some('+') => GOOD,
            Some('-') => BAD,
            Some('@') => FAINT,
            _ => PLAIN,
        };
        line.split('\t').map(|part| paint(style, part)).collect::<Vec<_>>().join("\t") + "\n"
    };
    side("---", &change.before)
        + &side("+++", &change.after)
        + &change.diff().lines().map(line).collect::<String>()
}
