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
const DELETED_LATER: &str = "Not checked: a later edit deletes this element.";

/// `replaced` are the properties for which a later edit of the element asks for another value.
pub(super) fn judge(
    content: &Content,
    finding: &Finding,
    errors: &[String],
    replaced: &[String],
) -> Evidence {
    let errors: Vec<String> = errors.iter().take(MAX_ERRORS).map(|error| on_one_line(error)).collect();
    let not_found = |missing: String| Evidence { missing: vec![missing], ..Evidence::new(Verdict::NotFound) };
    let evidence = match finding {
        Finding::Measured { readings, also_changed, alike_unchanged } => {
            measured(content, readings, *also_changed, *alike_unchanged, replaced)
        }
        Finding::Lost if replaced.iter().any(|property| property == PRESENCE) => unknown(DELETED_LATER),
        Finding::Lost if content.deleted => {
            not_found("asked to delete it, and what stood around it is gone too".to_owned())
        }
        Finding::Lost if content.restored => {
            not_found("asked to bring it back, and it is still gone".to_owned())
        }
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

fn measured(
    content: &Content,
    readings: &[Reading],
    also_changed: u32,
    alike_unchanged: u32,
    replaced: &[String],
) -> Evidence {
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
            let property = quote(property, VALUE_CHARS);
            note.get_or_insert(format!(
                "Not checked: a later edit of this element asks for another {property}."
            ));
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
    if met > 0 && alike_unchanged > 0 && content.covers_look_alikes {
        let others = count(
            alike_unchanged as usize,
            "element that looks like it is",
            "elements that look like it are",
        );
        missing.push(format!("asked for all of them, but {others} unchanged"));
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
        alike_unchanged: (alike_unchanged > 0).then_some(alike_unchanged),
        ..Evidence::new(verdict)
    }
}

fn on_one_line(error: &str) -> String {
    inline(&error.split_whitespace().collect::<Vec<_>>().join(" "), ERROR_CHARS)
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

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn asking(properties: &[&str]) -> Content {
        let change = |property| json!({ "cssProperty": property, "cssValue": "24px", "tailwindClass": "" });
        let changes: Value = properties.iter().map(change).collect();
        serde_json::from_value(json!({ "changes": changes })).unwrap()
    }

    fn rendering(values: &[(&str, &str)], also_changed: u32) -> Finding {
        let reading = |&(property, now): &(&str, &str)| Reading {
            property: property.to_owned(),
            asked: "24px".to_owned(),
            now: now.to_owned(),
            is_met: now == "24px",
        };
        Finding::Measured { readings: values.iter().map(reading).collect(), also_changed, alike_unchanged: 0 }
    }

    #[track_caller]
    fn check(evidence: Evidence, verdict: Verdict, missing: &[&str], note: Option<&str>) {
        assert_eq!((evidence.verdict, evidence.note.as_deref()), (verdict, note));
        assert_eq!(evidence.missing, missing);
    }

    #[test]
    fn the_verdict_counts_what_is_met() {
        let judged = |gap, top| {
            judge(&asking(&["gap", "top"]), &rendering(&[("gap", gap), ("top", top)], 0), &[], &[])
        };
        let [gap, top] = ["gap: asked 24px, renders 8px", "top: asked 24px, renders 0px"];
        check(judged("24px", "24px"), Verdict::Matched, &[], None);
        check(judged("24px", "0px"), Verdict::Partial, &[top], None);
        check(judged("8px", "0px"), Verdict::NotFound, &[gap, top], None);
    }

    #[test]
    fn others_that_changed_count_only_against_one_instance() {
        let judged = |scope, now, others| {
            judge(&Content { scope, ..asking(&["gap"]) }, &rendering(&[("gap", now)], others), &[], &[])
        };
        let (instance, too_many) =
            (Some(Scope::Instance), "asked for this instance only, but 2 other elements changed too");
        check(judged(instance, "24px", 2), Verdict::Partial, &[too_many], None);
        check(judged(instance, "24px", 0), Verdict::Matched, &[], None);
        check(judged(instance, "8px", 2), Verdict::NotFound, &["gap: asked 24px, renders 8px"], None);
        for scope in [None, Some(Scope::Component)] {
            let evidence = judged(scope, "24px", 2);
            assert_eq!((evidence.verdict, evidence.also_changed), (Verdict::Matched, Some(2)));
        }
    }

    #[test]
    fn a_property_that_was_not_measured_is_never_matched() {
        let judged = |values| judge(&asking(&["gap", "top"]), &rendering(values, 0), &[], &[]);
        let note = Some(r#"Not checked: the page cannot measure "top"."#);
        check(judged(&[("gap", "24px"), ("left", "24px")]), Verdict::Unknown, &[], note);
        check(judged(&[("gap", "8px")]), Verdict::NotFound, &["gap: asked 24px, renders 8px"], note);
        check(judged(&[]), Verdict::Unknown, &[], note);
    }

    #[test]
    fn what_a_later_edit_replaces_is_not_missing() {
        let judged =
            |asked, finding, replaced: &str| judge(&asking(asked), &finding, &[], &[replaced.to_owned()]);
        let both = || rendering(&[("gap", "32px"), ("top", "24px")], 0);
        let note = Some(r#"Not checked: a later edit of this element asks for another "gap"."#);
        check(judged(&["gap"], both(), "gap"), Verdict::Unknown, &[], note);
        check(judged(&["gap", "top"], both(), "gap"), Verdict::Matched, &[], note);
        check(judged(&["top"], both(), "top"), Verdict::Matched, &[], None);
        check(judged(&["gap"], Finding::Lost, PRESENCE), Verdict::Unknown, &[], Some(DELETED_LATER));
    }

    #[test]
    fn a_lost_element_or_a_broken_page_is_not_found_with_bounded_errors() {
        let mut content = asking(&["gap"]);
        content.element.tag_name = "nav".to_owned();
        let lost = judge(&content, &Finding::Lost, &[], &[]);
        check(lost, Verdict::NotFound, &["the <nav> is no longer on the page"], None);

        let mut errors = vec!["x".repeat(1000); 10];
        errors[0] = "Oops\n    at Cart\u{1b}[2J".to_owned();
        let broken = judge(&content, &Finding::Broken, &errors, &[]);
        let kept = broken.errors.clone().unwrap();
        assert_eq!((kept.len(), kept[1].chars().count()), (MAX_ERRORS, ERROR_CHARS));
        check(broken, Verdict::NotFound, &[r"the page is broken: Oops at Cart\u{1b}[2J"], None);
    }

    #[test]
    fn text_and_deletions_are_told_in_words() {
        let judged = |content, property| {
            judge(
                &serde_json::from_value(content).unwrap(),
                &rendering(&[(property, "\"Buy\"")], 0),
                &[],
                &[],
            )
        };
        let text = judged(json!({ "textChange": { "originalText": "Buy", "newText": "24px" } }), TEXT);
        check(text, Verdict::NotFound, &[r#"text: asked "24px", renders "\"Buy\"""#], None);
        let deletion = judged(json!({ "deleted": true }), PRESENCE);
        check(deletion, Verdict::NotFound, &["asked to delete it, and it still renders"], None);
    }
}
