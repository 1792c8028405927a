//! Turns what a page measured into evidence.

use super::edit;
use crate::model::{
    Content, Evidence, Finding, Observed, Obstacle, PLACE, PRESENCE, Reading, Scope, TEXT, Verdict,
};
use crate::text::{clip, count, inline, quote};

const MAX_LISTED: usize = 20;
const MAX_ERRORS: usize = 5;
const ERROR_CHARS: usize = 400;
const VALUE_CHARS: usize = 200;

pub(super) const NOTHING_TO_MEASURE: &str =
    "Not checked: a comment or a selection asks for nothing that the page can measure.";
pub(super) const NO_PAGE: &str =
    "Not checked: no page of this app is connected. It will be checked when one is next open.";
pub(super) const NO_ANSWER: &str =
    "Not checked: the page has not answered yet. Its answer will be added to the edit's details.";
pub(super) const OTHER_WORKTREE: &str = "Not checked: the work is in a worktree that the page does not serve. It will be \
    checked when the page is opened with the change.";
const REPLACED: &str = "Not checked: a later edit of this element asks for something else.";

/// `replaced` are the properties for which a later edit of the element asks for another value.
pub(super) fn judge(
    content: &Content,
    finding: &Finding,
    errors: &[String],
    replaced: &[String],
) -> Evidence {
    let errors: Vec<String> =
        errors.iter().take(MAX_ERRORS).map(|error| inline(error, ERROR_CHARS)).collect();
    let not_found = |missing: String| Evidence { missing: vec![missing], ..Evidence::new(Verdict::NotFound) };
    let evidence = match finding {
        Finding::Measured { readings, also_changed } => measured(content, readings, *also_changed, replaced),
        Finding::Lost if replaced.iter().any(|property| property == PRESENCE) => unknown(REPLACED),
        Finding::Lost => not_found(format!(
            "the <{}> is no longer on the page",
            inline(&content.element.tag_name, VALUE_CHARS)
        )),
        Finding::Broken => match errors.first() {
            Some(error) => not_found(format!("the page is broken: {error}")),
            None => not_found("the page is broken".to_owned()),
        },
        Finding::Unable { obstacle } => unknown(why_unable(*obstacle)),
    };
    Evidence { errors: Some(errors), ..evidence }
}

pub(super) fn unknown(note: &str) -> Evidence {
    Evidence { note: Some(note.to_owned()), ..Evidence::new(Verdict::Unknown) }
}

fn measured(content: &Content, readings: &[Reading], also_changed: u32, replaced: &[String]) -> Evidence {
    let (mut observed, mut missing, mut met, mut note) = (Vec::new(), Vec::new(), 0, None);
    let mut is_partly_unknown = false;
    for (property, _) in edit::asks(content) {
        let Some(reading) = readings.iter().find(|reading| reading.property == property) else {
            note = Some(format!("Not checked: the page cannot measure {}.", quote(property, VALUE_CHARS)));
            is_partly_unknown = true;
            continue;
        };
        if reading.is_met {
            met += 1;
        } else if replaced.iter().any(|later| later == property) {
            note.get_or_insert_with(|| REPLACED.to_owned());
        } else if missing.len() < MAX_LISTED {
            missing.push(describe(reading));
        }
        if observed.len() < MAX_LISTED {
            observed.push(Observed {
                property: clip(property, VALUE_CHARS),
                asked: clip(&reading.asked, VALUE_CHARS),
                before: content.before.get(property).cloned(),
                now: clip(&reading.now, VALUE_CHARS),
            });
        }
    }
    if met > 0 && also_changed > 0 && content.scope == Some(Scope::Instance) {
        let others = count(also_changed as usize, "other element", "other elements");
        missing.push(format!("asked for this instance only, but {others} changed too"));
    }
    let verdict = match (met > 0, missing.is_empty()) {
        (true, true) if !is_partly_unknown => Verdict::Matched,
        (_, true) => Verdict::Unknown,
        (true, false) => Verdict::Partial,
        (false, false) => Verdict::NotFound,
    };
    Evidence {
        missing,
        note,
        observed: Some(observed),
        also_changed: Some(also_changed),
        ..Evidence::new(verdict)
    }
}

fn describe(Reading { property, asked, now, .. }: &Reading) -> String {
    let words = if property == TEXT { quote } else { inline };
    let (asked, now) = (words(asked, VALUE_CHARS), words(now, VALUE_CHARS));
    match property.as_str() {
        PRESENCE => "asked to delete it, and it still renders".to_owned(),
        PLACE => format!("asked {asked}, renders {now}"),
        _ => format!("{}: asked {asked}, renders {now}", inline(property, VALUE_CHARS)),
    }
}

fn why_unable(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::NotShown => {
            "Not checked: the page does not show the element now, as when its dialog is closed. It will be checked \
             when the page next shows it."
        }
        Obstacle::Ambiguous => {
            "Not checked: the page cannot tell the element from others that look the same."
        }
        Obstacle::ServerDown => {
            "Not checked: the app's dev server does not answer. It will be checked when the page is next open."
        }
        Obstacle::NotUpdated => {
            "Not checked: the page has not loaded the new code. It will be checked when the page is next open."
        }
        Obstacle::NotLoaded => {
            "Not checked: a fresh copy of the page did not load. It will be checked when the page is next open."
        }
    }
}
