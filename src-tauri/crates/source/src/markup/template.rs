//! Reads the markup of a Vue, Svelte or Astro file, which is HTML with code in it.

use super::html;
use super::script::Script;

pub(super) fn parse(name: &str, text: &str) -> Script {
    let mut markup = text.to_owned();
    if let Some(code) = markup.trim_start().strip_prefix("---").and_then(|rest| rest.split_once("\n---")) {
        let end = markup.len() - code.1.len();
        blank(&mut markup, 0, end);
    }
    for tag in ["script", "style"] {
        let (opening, closing, mut from) = (format!("<{tag}"), format!("</{tag}"), 0);
        while let Some(start) = markup[from..].find(&opening).map(|at| from + at)
            && let Some(end) = markup[start..].find(&closing).map(|at| start + at)
        {
            blank(&mut markup, start, end);
            from = end;
        }
    }
    html::parse_template(name, &without_angles_in_code(&markup))
}

/// A `>` in an attribute's code, as in `onclick={() => …}`, would end the tag.
fn without_angles_in_code(markup: &str) -> String {
    let (mut plain, mut depth) = (String::with_capacity(markup.len()), 0_usize);
    for sign in markup.chars() {
        match sign {
            '{' if depth > 0 || plain.ends_with('=') => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        plain.push(if sign == '>' && depth > 0 { ' ' } else { sign });
    }
    plain
}

/// Lines and offsets stay as they are.
fn blank(text: &mut String, start: usize, end: usize) {
    let spaces: String =
        text[start..end].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(start..end, &spaces);
}
