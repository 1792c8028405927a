//! Lists and exports: a project's annotations in order of arrival.

use std::ops::ControlFlow::{Break, Continue};
use std::slice;
use std::sync::Arc;

use rusqlite::Connection;
use tokio::time::Instant;

use super::{Elsewhere, ReplyGiven, Review};
use crate::caller::{MISPLACED_WARNING, PAUSED_HINT};
use crate::machine::disk::DISK_TIMEOUT;
use crate::model::{Author, Export, List, Surroundings};
use crate::paging::Cursor;
use crate::render::markdown::{self, Section};
use crate::store::annotations::{self, Annotation};
use crate::store::projects::{self, Project};
use crate::store::{dispatch, replies};
use crate::{Actor, Agent, Caller, Filter, Paging, Result, json};

/// A page of the open annotations in the project where an agent last was.
pub struct EarlyList {
    project: Project,
    json_text: String,
    given: Vec<ReplyGiven>,
}

impl Review {
    /// A [`List`], as JSON.
    pub async fn list(
        &self,
        caller: &Caller,
        session: Option<String>,
        filter: Filter,
        paging: Paging,
    ) -> Result<String> {
        let asking = caller.clone();
        let list = self.baselines.read_after(Instant::now() + DISK_TIMEOUT, move |db, due| {
            read_list(db, &asking, session.as_deref(), &filter, &paging, &mut |annotation| {
                due.note(annotation)
            })
        });
        let (list, given) = list.await?;
        self.note_replies_given(caller, given).await;
        Ok(list)
    }

    /// Reads on this thread, while another checks the agent's folder. It changes nothing.
    ///
    /// `None` if it would have to wait. A fault is left for [`Self::list`] to report.
    pub fn read_early(&self, agent: &Arc<Agent>, paging: &Paging) -> Option<EarlyList> {
        let id = agent.project().filter(|_| matches!(paging, Paging::Page { .. }))?;
        let read = self.context.store.try_read(|db| {
            let project = projects::get(db, &id)?;
            let caller = Caller::new(Actor::Agent(Arc::clone(agent)), vec![project.clone()], &self.agents);
            let mut is_due = false;
            let note = &mut |annotation: &Annotation| is_due |= annotation.is_snapshot_due;
            let (json_text, given) = read_list(db, &caller, None, &Filter::OPEN, paging, note)?;
            Ok((!is_due).then_some(EarlyList { project, json_text, given }))
        });
        read.ok()??
    }

    /// The open annotations, as JSON. `early` is used if the caller has turned out to be in its project.
    pub async fn list_open(
        &self,
        caller: &Caller,
        paging: Paging,
        early: Option<EarlyList>,
    ) -> Result<String> {
        match early {
            Some(EarlyList { project, json_text, given }) if caller.projects == slice::from_ref(&project) => {
                self.note_replies_given(caller, given).await;
                Ok(json_text)
            }
            _ => self.list(caller, None, Filter::OPEN, paging).await,
        }
    }

    /// All open annotations as one Markdown document; its pages join up to the whole.
    pub async fn export(&self, caller: &Caller, session: Option<String>, paging: Paging) -> Result<Export> {
        // The cursor also counts the moves so far, which keeps their ids unique across pages.
        let [after, earlier_moves] =
            paging.cursor().map_or(Ok([0, 0]), |cursor| Cursor::Export.read(cursor))?;
        let (asking, caller) = (caller, caller.clone());
        let export = self.baselines.read_after(Instant::now() + DISK_TIMEOUT, move |db, due| {
            let view = caller.view(db, session.as_deref())?;
            let mut markdown = if after == 0 { markdown::preface(&view.project.name) } else { String::new() };
            if after == 0 && dispatch::get(db, &view.project.id)?.is_paused {
                markdown += &format!("{PAUSED_HINT}\n\n");
            }
            let mut given = Vec::new();
            let mut export = Export { markdown, next_cursor: None };
            let mut room = paging.room(json::size(&export));
            let section_bytes = room.bytes;
            let (mut last, mut moves) = (after, earlier_moves);
            let open = Filter::OPEN;
            annotations::scan(db, &view.project.id, view.session.as_ref(), &open, after, |annotation| {
                let content = annotations::content(db, &annotation)?;
                let remarks = remarks(db, &caller, &annotation)?;
                due.note(&annotation);
                let section =
                    Section { id: annotation.id.as_str(), content: &content, remarks, earlier_moves: moves };
                let text = section.render_within(section_bytes);
                if !room.take(json::size(&text)) {
                    export.next_cursor = Some(Cursor::Export.write([last, moves]));
                    return Ok(Break(()));
                }
                export.markdown += &text;
                given.extend(ReplyGiven::in_summary(&annotation));
                last = annotation.number;
                moves = moves.saturating_add(content.move_intent.is_some().into());
                Ok(Continue(()))
            })?;
            if last == 0 {
                let hint = Elsewhere::than(db, &view.project)?.hint(db, &view.project)?;
                export.markdown = format!("# No open annotations\n\n```text\n{hint}\n```\n");
            }
            Ok((export, given))
        });
        let (export, given) = export.await?;
        self.note_replies_given(asking, given).await;
        Ok(export)
    }
}

/// `note` sees each annotation that is read.
fn read_list(
    db: &Connection,
    caller: &Caller,
    session: Option<&str>,
    filter: &Filter,
    paging: &Paging,
    note: &mut dyn FnMut(&Annotation),
) -> Result<(String, Vec<ReplyGiven>)> {
    let [after] = paging.cursor().map_or(Ok([0]), |cursor| Cursor::List.read(cursor))?;
    let view = caller.view(db, session)?;
    let elsewhere = Elsewhere::than(db, &view.project)?;
    let is_paused = dispatch::get(db, &view.project.id)?.is_paused;
    let hint = is_paused.then(|| PAUSED_HINT.to_owned());
    let mut list = List {
        project: view.project.to_name(),
        annotations: Vec::new(),
        next_cursor: None,
        paused: is_paused.then_some(true),
        surroundings: Surroundings { hint, ..elsewhere.without_hint() },
    };
    let mut room = paging.room(json::size(&list));
    let (mut last, mut summaries, mut given) = (after, Vec::new(), Vec::new());
    annotations::scan(db, &view.project.id, view.session.as_ref(), filter, after, |annotation| {
        let (number, reply) = (annotation.number, ReplyGiven::in_summary(&annotation));
        note(&annotation);
        // It must be written to be measured, so the text is kept.
        let summary = json::to_text(&caller.summarise(annotation));
        if !room.take(summary.len() + ",".len()) {
            list.next_cursor = Some(Cursor::List.write([last]));
            return Ok(Break(()));
        }
        summaries.push(summary);
        given.extend(reply);
        last = number;
        Ok(Continue(()))
    })?;
    if summaries.is_empty() && !is_paused {
        list.surroundings.hint = Some(elsewhere.hint(db, &view.project)?);
    }
    Ok((json::fill(&json::to_text(&list), "annotations", &format!("[{}]", summaries.join(","))), given))
}

pub(super) fn remarks(
    db: &Connection,
    caller: &Caller,
    annotation: &Annotation,
) -> Result<Vec<(&'static str, String)>> {
    let remarks = [
        ("status", Some(annotation.status.to_string())),
        ("claimed_by", caller.other_holder(annotation)),
        ("follows", annotation.follows.as_ref().map(ToString::to_string)),
        ("pictures", (!annotation.pictures.is_empty()).then(|| "see get_edit_images".to_owned())),
        ("note", annotation.misplaced.then(|| MISPLACED_WARNING.to_owned())),
    ];
    let said = replies::of(db, annotation.number)?.into_iter().map(|reply| match reply.author {
        Author::Agent => ("agent_said", reply.text),
        Author::User => ("user_replied", reply.text),
    });
    Ok(remarks.into_iter().filter_map(|(key, remark)| Some((key, remark?))).chain(said).collect())
}
