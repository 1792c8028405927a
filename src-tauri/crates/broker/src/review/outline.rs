//! The user's view across all projects: the window's lists, and what to do with a choice of their rows.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::Review;
use super::lists::remarks;
use super::project_names::DistinctNames;
use crate::machine::source_path::file_within;
use crate::model::{
    NeedsYou, Outline, PageName, ProjectGroup, ProjectName, SessionGroup, Source, StatusFilter,
};
use crate::render::markdown::{self, Section};
use crate::render::{glance, summary};
use crate::store::{annotations, attention, lists, projects, sessions};
use crate::text::inline;
use crate::{AnnotationId, Caller, Error, Result, SessionId};

const FILE_CHARS: usize = 120;

impl Review {
    /// The annotations that `filter` takes and that have every word of `search`, the group with the newest one first.
    ///
    /// Open ones are in the order that agents get them; closed ones have the newest first.
    pub async fn outline(&self, filter: StatusFilter, search: &str) -> Result<Outline> {
        let words: Vec<String> = search.split_whitespace().map(str::to_lowercase).collect();
        let outline = self.context.store.read(move |db| {
            let search = Search { db, words, names: DistinctNames::among(&projects::with_sessions(db)?) };
            let mut outline = search.list(filter)?;
            if !search.words.is_empty() {
                for other in [StatusFilter::Open, StatusFilter::Resolved, StatusFilter::Dismissed] {
                    let found = if other == filter { length(&outline) } else { length(&search.list(other)?) };
                    outline.matches.insert(other, found);
                }
            }
            Ok(outline)
        });
        outline.await
    }

    /// One annotation as a Markdown section, or several as a document for each run of one project's.
    pub async fn markdown(&self, ids: Vec<AnnotationId>) -> Result<String> {
        let user = Caller::user(&self.agents);
        let markdown = self.context.store.read(move |db| {
            let (mut markdown, mut moves) = (String::new(), 0);
            for chosen in
                annotations::find_all(db, &ids)?.chunk_by(|one, next| one.project_id == next.project_id)
            {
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

fn length(outline: &Outline) -> u32 {
    let sessions = outline.groups.iter().flat_map(|group| &group.sessions);
    (outline.needs_you.len() + sessions.map(|session| session.annotations.len()).sum::<usize>()) as u32
}

struct Search<'a> {
    db: &'a Connection,
    words: Vec<String>,
    names: DistinctNames,
}

impl Search<'_> {
    fn list(&self, filter: StatusFilter) -> Result<Outline> {
        let mut outline = Outline::default();
        let needing_user = if filter == StatusFilter::Open { attention::all(self.db)? } else { Vec::new() };
        for annotation in &needing_user {
            let (project, page) = self.heading(&annotation.session_id)?;
            for id in self.matching(vec![annotation.id.clone()], &project, &page)? {
                outline.needs_you.push(NeedsYou {
                    id,
                    project: project.clone(),
                    is_open: annotation.status.is_open(),
                });
            }
        }
        let listed: HashSet<_> = needing_user.iter().map(|annotation| &annotation.id).collect();
        let mut entries = lists::newest_first(self.db, filter)?;
        entries.retain(|(_, id)| !listed.contains(id));
        for (id, annotations) in by_session(entries) {
            let (project, page) = self.heading(&id)?;
            let mut annotations = self.matching(annotations, &project, &page)?;
            if annotations.is_empty() {
                continue;
            }
            if filter == StatusFilter::Open {
                annotations.reverse();
            }
            let group = SessionGroup { id, page, annotations };
            match outline.groups.iter_mut().find(|listed| listed.project.id == project.id) {
                Some(listed) => listed.sessions.push(group),
                None => outline.groups.push(ProjectGroup { project, sessions: vec![group] }),
            }
        }
        Ok(outline)
    }

    fn heading(&self, session: &SessionId) -> Result<(ProjectName, PageName)> {
        let session = sessions::get(self.db, session)?;
        let project = projects::get(self.db, &session.home.project_id)?.to_name();
        Ok((self.names.of(project), glance::page_name(session.browser.origin, &session.browser.user_agent)))
    }

    /// A word that the heading has counts for every annotation under it.
    fn matching(
        &self,
        ids: Vec<AnnotationId>,
        project: &ProjectName,
        page: &PageName,
    ) -> Result<Vec<AnnotationId>> {
        let heading =
            format!("{} {} {}", project.name, page.origin, page.browser.unwrap_or_default()).to_lowercase();
        let wanted: Vec<&String> = self.words.iter().filter(|word| !heading.contains(*word)).collect();
        if wanted.is_empty() {
            return Ok(ids);
        }
        let mut found = Vec::new();
        for id in ids {
            let content = lists::content(self.db, &id)?;
            let changes: String =
                glance::changes(&content).iter().map(|change| format!("{change} ")).collect();
            let text =
                format!("{} {changes}{}", glance::label(&content), glance::searchable(&content).join(" "));
            let text = text.to_lowercase();
            if wanted.iter().all(|word| text.contains(*word) || *word == id.as_str()) {
                found.push(id);
            }
        }
        Ok(found)
    }
}
