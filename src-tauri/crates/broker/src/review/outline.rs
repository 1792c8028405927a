//! The user's view across all projects: what is on a shelf, its rows, and what to do with a choice of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::Review;
use super::lists::remarks;
use crate::machine::source_path::file_within;
use crate::model::{ProjectGroup, Row, SessionGroup, Shelf, Source, Status};
use crate::render::markdown::{self, Section};
use crate::render::{glance, summary};
use crate::store::annotations::{self, Annotation};
use crate::store::{projects, resolutions, sessions, shelves};
use crate::text::{clip, inline};
use crate::{AnnotationId, Caller, Error, Result, SessionId};

const FILE_CHARS: usize = 120;
const MESSAGE_CHARS: usize = 240;

impl Review {
    /// The annotations on `shelf` that have every word of `search`, the group with the newest one first.
    ///
    /// Open ones are in the order that agents get them; closed ones have the newest first.
    pub async fn outline(&self, shelf: Shelf, search: &str) -> Result<Vec<ProjectGroup>> {
        let words: Vec<String> = search.split_whitespace().map(str::to_lowercase).collect();
        let outline = self.context.store.read(move |db| {
            let mut outline: Vec<ProjectGroup> = Vec::new();
            for (id, mut annotations) in by_session(shelves::newest_first(db, shelf)?) {
                let session = sessions::get(db, &id)?;
                let project = projects::get(db, &session.home.project_id)?.to_name();
                let page = glance::page_name(session.browser);
                let heading =
                    format!("{} {} {}", project.name, page.origin, page.browser.unwrap_or_default());
                annotations = matching(db, annotations, &words, &heading.to_lowercase())?;
                if annotations.is_empty() {
                    continue;
                }
                if shelf == Shelf::Open {
                    annotations.reverse();
                }
                let group = SessionGroup { id, page, annotations };
                match outline.iter_mut().find(|listed| listed.project.id == project.id) {
                    Some(listed) => listed.sessions.push(group),
                    None => outline.push(ProjectGroup { project, sessions: vec![group] }),
                }
            }
            Ok(outline)
        });
        outline.await
    }

    /// Leaves out an id that is no longer stored.
    pub async fn rows(&self, ids: Vec<AnnotationId>) -> Result<Vec<Row>> {
        let user = Caller::user(&self.agents);
        let rows = self.context.store.read(move |db| {
            stored(db, &ids)?.into_iter().map(|annotation| row(db, &user, annotation)).collect()
        });
        rows.await
    }

    /// One annotation as a Markdown section, or several as a document for each run of one project's.
    pub async fn markdown(&self, ids: Vec<AnnotationId>) -> Result<String> {
        let user = Caller::user(&self.agents);
        let markdown = self.context.store.read(move |db| {
            let (mut markdown, mut moves) = (String::new(), 0);
            for chosen in stored(db, &ids)?.chunk_by(|one, next| one.project_id == next.project_id) {
                if ids.len() > 1 {
                    markdown += &markdown::preface(&projects::get(db, &chosen[0].project_id)?.name);
                }
                for annotation in chosen {
                    let (id, content) = (annotation.id.as_str(), &annotations::content(db, annotation)?);
                    let remarks = remarks(db, &user, annotation)?;
                    markdown += &Section { id, content, remarks, earlier_moves: moves }.render();
                    moves += i64::from(content.move_intent.is_some());
                }
            }
            Ok(markdown)
        });
        markdown.await
    }

    /// The annotation's source file on disk. A page names it, so only a file inside the project counts.
    pub async fn source_file(&self, id: String) -> Result<(PathBuf, Source)> {
        let user = Caller::user(&self.agents);
        let named = self.context.store.read(move |db| {
            let annotation = user.annotation(db, &id)?;
            let source = summary::source(&annotations::content(db, &annotation)?, usize::MAX);
            Ok((projects::get(db, &annotation.project_id)?.root, source))
        });
        let missing = |why: &str| Error::NotFound(why.to_owned());
        let (root, source) = named.await?;
        let source = source.ok_or_else(|| missing("The page did not say which file this is in."))?;
        let root =
            root.ok_or_else(|| missing("This page has no project yet. Link it to its folder first."))?;
        let inside = PathBuf::from(&root);
        let find = move || match file_within(&inside, &inside.join(&source.file_name)) {
            Some(file) => Ok((file, source)),
            None => Err(Error::NotFound(format!(
                "The project has no file {}. It may have been moved or deleted.",
                inline(&source.file_name, FILE_CHARS)
            ))),
        };
        self.context.disk.run_briefly(Path::new(&root), find).await
    }
}

/// Keeps the order, both of the sessions' first entries and within each.
fn by_session(entries: Vec<(SessionId, AnnotationId)>) -> Vec<(SessionId, Vec<AnnotationId>)> {
    let mut groups: Vec<(SessionId, Vec<AnnotationId>)> = Vec::new();
    let mut places = HashMap::new();
    for (session, annotation) in entries {
        let place = *places.entry(session).or_insert_with_key(|session| {
            groups.push((session.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(annotation);
    }
    groups
}

/// A word that the group's `heading` has counts for every annotation under it.
fn matching(
    db: &Connection,
    ids: Vec<AnnotationId>,
    words: &[String],
    heading: &str,
) -> Result<Vec<AnnotationId>> {
    let wanted: Vec<&String> = words.iter().filter(|word| !heading.contains(*word)).collect();
    if wanted.is_empty() {
        return Ok(ids);
    }
    let mut found = Vec::new();
    for id in ids {
        let content = shelves::content(db, &id)?;
        let text = format!("{} {}", glance::change(&content).1, glance::searchable(&content).join(" "));
        let text = text.to_lowercase();
        if wanted.iter().all(|word| text.contains(*word) || *word == id.as_str()) {
            found.push(id);
        }
    }
    Ok(found)
}

fn stored(db: &Connection, ids: &[AnnotationId]) -> Result<Vec<Annotation>> {
    ids.iter().filter_map(|id| annotations::find(db, id.as_str()).transpose()).collect()
}

fn row(db: &Connection, user: &Caller, annotation: Annotation) -> Result<Row> {
    let content = annotations::content(db, &annotation)?;
    let (topic, change) = glance::change(&content);
    let resolution =
        resolutions::get(db, annotation.number)?.filter(|_| annotation.status == Status::Resolved);
    Ok(Row {
        claimed_by: user.other_holder(&annotation).filter(|_| !annotation.awaits_answer),
        id: annotation.id,
        status: annotation.status,
        created_at: annotation.created_at,
        component: glance::component(&content),
        topic,
        change,
        source: annotation.brief.source,
        verdict: resolution.as_ref().map(|resolution| resolution.evidence.verdict),
        is_from_source: resolution.as_ref().is_some_and(|resolution| resolution.evidence.observed.is_none()),
        message: resolution.and_then(|resolution| Some(clip(&resolution.message?, MESSAGE_CHARS))),
        question: annotation.last_reply.filter(|_| annotation.awaits_answer).map(|question| question.text),
        is_stuck: annotation.is_stuck,
        sent_again: annotation.sent_again_at.is_some(),
        superseded: annotation.superseded_by.is_some(),
        misplaced: annotation.misplaced,
    })
}
