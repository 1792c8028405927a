//! Results as text for a terminal. Whatever came from a page is escaped on its way here.

use redline_broker::model::{
    self, Author, Corrected, Details, Evidence, Linked, List, Observed, Outcome, Pausing, ProjectName,
    Pruned, SourceContext, Summary,
};
use redline_broker::position;
use redline_broker::text::{count, escape};

use crate::style::{CODE, Cell, DOUBTFUL, FAINT, GOOD, PLAIN, STRONG, paint, section, table};

pub fn list(list: &List) -> String {
    let rows = list.annotations.iter().map(|annotation| {
        vec![
            (STRONG, annotation.id.to_string()),
            if annotation.stuck.is_some() {
                (STRONG, "stuck".to_owned())
            } else {
                status_cell(annotation.status)
            },
            (FAINT, source(annotation)),
            (PLAIN, annotation.summary.clone()),
        ]
    });
    let mut text = table(rows, "");
    if let Some(hint) = &list.surroundings.hint {
        text += &format!("{}\n", escape(hint));
    }
    let related = list.surroundings.related.iter().flatten();
    let related = related.map(|project| {
        vec![
            (FAINT, project.project_id.to_string()),
            (PLAIN, format!("{} open", project.open)),
            (PLAIN, project.root.clone()),
        ]
    });
    text + &section("Related projects", related, None)
}

pub fn details(details: &Details) -> String {
    let summary = &details.summary;
    let components: Vec<&str> = details.react_stack.iter().map(|frame| frame.name.as_str()).collect();
    let facts = [
        ("id", Some(summary.id.to_string())),
        ("status", Some(summary.status.to_string())),
        (
            "stuck",
            summary.stuck.map(|_| "an agent left it undone; `redline reopen` wakes one again".to_owned()),
        ),
        ("paused", details.paused.map(|_| "agents cannot take it until `redline resume`".to_owned())),
        ("taken by", summary.claimed_by.clone()),
        ("source", Some(source(summary))),
        ("scope", summary.scope.map(|scope| scope.to_string())),
        ("call site", summary.call_site.clone()),
        (
            "instances",
            summary.instances.filter(|count| *count > 1).map(|count| format!("{count} from that line")),
        ),
        ("text in", summary.text_source.as_ref().map(ToString::to_string)),
        ("page", details.page.as_ref().map(ToString::to_string)),
        ("selector", Some(details.element.dom_selector.clone())),
        ("classes", Some(details.element.class_list.join(" "))),
        ("components", Some(components.join(" in "))),
        ("follows", details.follows.as_ref().map(ToString::to_string)),
        ("undoes", details.undoes.as_ref().map(|undoes| undoes.id.to_string())),
        (
            "pictures",
            summary
                .pictures
                .as_ref()
                .map(|roles| roles.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")),
        ),
        ("superseded by", details.superseded_by.as_ref().map(ToString::to_string)),
        ("sent again", details.sent_again_at.map(String::from)),
    ];
    let history = details.history.iter().map(|step| {
        vec![
            (FAINT, step.at.to_string()),
            status_cell(step.status),
            (PLAIN, step.by.clone()),
            (PLAIN, step.note.clone().unwrap_or_default()),
        ]
    });
    format!(
        "{}\n\n{}{}{}{}{}",
        paint(STRONG, &summary.summary),
        table(facts.into_iter().filter_map(labelled), "  "),
        section("Asked for", request(details).into_iter().filter_map(labelled), None),
        section("Source", details.source_context.iter().flat_map(source_lines), None),
        section("Evidence", details.evidence.iter().flat_map(evidence).filter_map(labelled), None),
        section("History", history, None)
    )
}

fn request(details: &Details) -> Vec<(&str, Option<String>)> {
    let mut rows = vec![("delete", details.deleted.map(|_| "this element".to_owned()))];
    for change in details.changes.iter().filter(|change| !change.css_value.is_empty()) {
        let value = match &change.token {
            Some(token) => format!("{}  {token}", change.css_value),
            None => change.css_value.clone(),
        };
        rows.push((&change.css_property, Some(value)));
    }
    if let Some(change) = &details.text_change {
        rows.push(("old text", Some(format!("\"{}\"", change.original_text))));
        rows.push(("new text", Some(format!("\"{}\"", change.new_text))));
    }
    for (label, place) in
        details.move_intent.iter().flat_map(|intent| [("move from", &intent.from), ("move to", &intent.to)])
    {
        rows.push((label, Some(place.label())));
    }
    rows.push(("comment", details.comment_text.clone()));
    rows.extend(details.thread.iter().map(|message| {
        (if message.author == Author::Agent { "agent said" } else { "reply" }, Some(message.text.clone()))
    }));
    rows
}

fn source_lines(context: &SourceContext) -> impl Iterator<Item = Vec<Cell>> {
    let lines = context.text.lines().zip(context.start_line..);
    let file = vec![(PLAIN, String::new()), (FAINT, context.file_name.clone())];
    [file].into_iter().chain(
        lines.map(|(line, number)| vec![(FAINT, number.to_string()), (PLAIN, line.replace('\t', "  "))]),
    )
}

fn evidence(evidence: &Evidence) -> Vec<(&str, Option<String>)> {
    let mut rows = vec![("verdict", Some(evidence.verdict.to_string())), ("note", evidence.note.clone())];
    rows.extend(evidence.missing.iter().map(|missing| ("missing", Some(missing.clone()))));
    for Observed { property, before, now, .. } in evidence.observed.iter().flatten() {
        let before = before.as_ref().map(|before| format!("{before} → ")).unwrap_or_default();
        rows.push(("renders", Some(format!("{property} {before}{now}"))));
    }
    rows.push((
        "also changed",
        evidence.also_changed.filter(|others| *others > 0).map(|others| others.to_string()),
    ));
    rows.push(("alike, unchanged", evidence.alike_unchanged.map(|others| others.to_string())));
    rows.extend(evidence.errors.iter().flatten().map(|error| ("error", Some(error.clone()))));
    rows.push(("files", Some(evidence.files.join(", "))));
    rows
}

pub fn outcome(outcome: &Outcome) -> String {
    let done = outcome.results.iter().filter(|result| result.error.is_none());
    done.filter_map(|result| {
        Some(format!(
            "{} {} {}\n",
            result.id,
            if result.changed { "is now" } else { "was already" },
            result.status?
        ))
    })
    .collect()
}

pub fn undo(Corrected { id, changed }: &Corrected) -> String {
    format!("{id} {} an agent to undo it.\n", if *changed { "now asks" } else { "already asks" })
}

pub fn linked(origin: &str, linked: &Linked) -> String {
    let moved = count(linked.moved as usize, "open annotation", "open annotations");
    format!("{} is linked to {}; {moved} moved there.\n", escape(origin), escape(&place(&linked.project)))
}

pub fn pausing(Pausing { project, paused, changed, open }: &Pausing) -> String {
    let state = match (paused, changed) {
        (true, true) => "is paused until `redline resume`",
        (true, false) => "was already paused",
        (false, true) => "is resumed",
        (false, false) => "was not paused",
    };
    format!(
        "{} {state}; it has {}.\n",
        escape(&project.name),
        count(*open as usize, "open annotation", "open annotations")
    )
}

pub fn pruned(pruned: &Pruned) -> String {
    format!(
        "{} {} in {}.\n",
        if pruned.dry_run { "Would delete" } else { "Deleted" },
        count(pruned.deleted, "closed annotation", "closed annotations"),
        pruned.project.as_ref().map_or("all projects".to_owned(), |project| escape(&project.name))
    )
}

pub fn place(project: &ProjectName) -> String {
    project.root.clone().unwrap_or_else(|| "unlinked; see `redline link --help`".to_owned())
}

fn source(summary: &Summary) -> String {
    summary
        .source
        .as_ref()
        .map_or("-".to_owned(), |source| position(&source.file_name, source.line_number, None))
}

fn labelled((label, value): (&str, Option<String>)) -> Option<Vec<Cell>> {
    Some(vec![(FAINT, label.to_owned()), (PLAIN, value.filter(|value| !value.is_empty())?)])
}

fn status_cell(status: model::Status) -> Cell {
    let style = match status {
        model::Status::Pending => DOUBTFUL,
        model::Status::Acknowledged => CODE,
        model::Status::Resolved => GOOD,
        model::Status::Dismissed => FAINT,
    };
    (style, status.to_string())
}
