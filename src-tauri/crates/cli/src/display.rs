//! Results as text for a terminal. Whatever came from a page is escaped on its way here.

use redline_broker::model::{Details, Linked, List, Outcome, ProjectName, Summary};
use redline_broker::position;
use redline_broker::text::{count, escape, is_hazard};
use redline_server::control::Status;

pub fn status(status: &Status) -> String {
    let mut text = format!(
        "Redline {} is running on http://127.0.0.1:{} (process {}, {})\n",
        status.version,
        status.port,
        status.pid,
        escape(&status.home)
    );
    let projects = status.projects.iter().map(|overview| {
        let browsers = count(overview.sessions.len(), "browser session", "browser sessions");
        let ProjectName { id, name, .. } = &overview.project;
        vec![
            id.to_string(),
            name.clone(),
            format!("{} open", overview.open),
            browsers,
            place(&overview.project),
        ]
    });
    text += &section("Projects", projects, Some("none yet; send an edit from your page"));
    let agents = status.agents.iter().map(|agent| {
        let known = status.projects.iter().find(|known| Some(&known.project.id) == agent.project_id.as_ref());
        let project = match (known, &agent.project_id) {
            (Some(known), _) => format!("in {}", known.project.name),
            (None, Some(_)) => "in a project that no page has reached".to_owned(),
            (None, None) => "in no project".to_owned(),
        };
        vec![agent.name.clone(), format!("process {}", agent.pid), project]
    });
    text += &section("Agents", agents, Some("none connected; `redline config` prints what to give one"));
    let refused = status.refused_origins.iter().map(|refused| vec![refused.origin.clone(), refused.fix()]);
    text + &section("Refused origins", refused, None)
}

pub fn list(list: &List) -> String {
    let rows = list.annotations.iter().map(|annotation| {
        vec![
            annotation.id.to_string(),
            annotation.status.to_string(),
            source(annotation),
            annotation.summary.clone(),
        ]
    });
    let mut text = table(rows, "");
    if let Some(hint) = &list.surroundings.hint {
        text += &format!("{}\n", escape(hint));
    }
    let related = list.surroundings.related.iter().flatten();
    let related = related.map(|project| {
        vec![project.project_id.to_string(), format!("{} open", project.open), project.root.clone()]
    });
    text + &section("Related projects", related, None)
}

pub fn details(details: &Details) -> String {
    let summary = &details.summary;
    let components: Vec<&str> = details.react_stack.iter().map(|frame| frame.name.as_str()).collect();
    let facts = [
        ("id", Some(summary.id.to_string())),
        ("status", Some(summary.status.to_string())),
        ("taken by", summary.claimed_by.clone()),
        ("source", Some(source(summary))),
        ("scope", summary.scope.map(|scope| scope.to_string())),
        ("call site", summary.call_site.clone()),
        ("selector", Some(details.element.dom_selector.clone())),
        ("classes", Some(details.element.class_list.join(" "))),
        ("components", Some(components.join(" in "))),
        ("follows", details.follows.as_ref().map(ToString::to_string)),
        ("superseded by", details.superseded_by.as_ref().map(ToString::to_string)),
        ("sent again", details.sent_again_at.map(String::from)),
    ];
    let history = details.history.iter().map(|step| {
        vec![
            step.at.to_string(),
            step.status.to_string(),
            step.by.clone(),
            step.note.clone().unwrap_or_default(),
        ]
    });
    format!(
        "{}\n\n{}{}{}",
        escape(&summary.summary),
        table(facts.into_iter().filter_map(labelled), "  "),
        section("Asked for", request(details).into_iter().filter_map(labelled), None),
        section("History", history, None)
    )
}

fn request(details: &Details) -> Vec<(&str, Option<String>)> {
    let mut rows = vec![("delete", details.deleted.map(|_| "this element".to_owned()))];
    for change in details.changes.iter().filter(|change| !change.css_value.is_empty()) {
        rows.push((&change.css_property, Some(format!("{}  {}", change.css_value, change.tailwind_class))));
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
    rows.extend(details.thread.iter().map(|message| ("reply", Some(message.text.clone()))));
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

pub fn linked(origin: &str, linked: &Linked) -> String {
    let moved = count(linked.moved as usize, "open annotation", "open annotations");
    format!("{} is linked to {}; {moved} moved there.\n", escape(origin), escape(&place(&linked.project)))
}

/// JSON escapes only ASCII's controls; a terminal also obeys the others.
pub fn safe_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        match is_hazard(character) {
            true => {
                safe.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")))
            }
            false => safe.push(character),
        }
    }
    safe + "\n"
}

fn place(project: &ProjectName) -> String {
    project.root.clone().unwrap_or_else(|| "unlinked; see `redline link --help`".to_owned())
}

fn source(summary: &Summary) -> String {
    summary
        .source
        .as_ref()
        .map_or("-".to_owned(), |source| position(&source.file_name, source.line_number, None))
}

fn labelled((label, value): (&str, Option<String>)) -> Option<Vec<String>> {
    Some(vec![label.to_owned(), value.filter(|value| !value.is_empty())?])
}

/// With no rows it shows `when_empty`, or is left out.
fn section(heading: &str, rows: impl Iterator<Item = Vec<String>>, when_empty: Option<&str>) -> String {
    match (table(rows, "  "), when_empty) {
        (body, _) if !body.is_empty() => format!("\n{heading}\n{body}"),
        (_, Some(remark)) => format!("\n{heading}\n  {remark}\n"),
        (_, None) => String::new(),
    }
}

fn table(rows: impl Iterator<Item = Vec<String>>, indent: &str) -> String {
    /// One long cell should not push every other row off the screen.
    const WIDEST_COLUMN: usize = 48;
    let rows: Vec<Vec<String>> = rows.map(|row| row.iter().map(|cell| escape(cell)).collect()).collect();
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST_COLUMN)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<String> =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("{indent}{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
