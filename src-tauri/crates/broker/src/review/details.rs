use redline_source::{Snapshot, Tree};
use serde_json::Map;
use tokio::time::{Instant, timeout_at};

use super::Review;
use super::replies_given::ReplyGiven;
use crate::machine::disk::DISK_TIMEOUT;
use crate::model::{Author, Background, Details, Message, Summary};
use crate::render::markdown::Section;
use crate::render::{blocks, glance, summary};
use crate::source_query::{Contexts, SourceQuery};
use crate::store::{annotations, dispatch, history, projects, replies, resolutions, snapshots};
use crate::verify::Roots;
use crate::{Caller, Result};

const MESSAGES_SHOWN: usize = 50;

impl Review {
    /// Everything about one annotation, whole.
    pub async fn details(&self, caller: &Caller, id: String) -> Result<Details> {
        let (details, reply) = self.details_by(caller, id, Instant::now() + DISK_TIMEOUT).await?;
        self.note_replies_given(caller, reply.into_iter().collect()).await;
        Ok(details)
    }

    /// With the user's latest reply that they hold. What the project's files have not said by `deadline` is left out.
    pub(crate) async fn details_by(
        &self,
        caller: &Caller,
        id: String,
        deadline: Instant,
    ) -> Result<(Details, Option<ReplyGiven>)> {
        let caller = caller.clone();
        let read = self.baselines.read_after(deadline, move |db, due| {
            let annotation = caller.annotation(db, &id)?;
            due.note(&annotation);
            let reply = ReplyGiven::of(&annotation);
            let roots = caller.roots(&projects::get(db, &annotation.project_id)?)?;
            let source = roots.zip(SourceQuery::read(db, &annotation)?);
            let snapshot = snapshots::get(db, annotation.number)?;
            let content = annotations::content(db, &annotation)?;
            // What the overlay writes for a move covers its whole batch, and it writes nothing for a deletion.
            let export_markdown = match &content.markdown {
                Some(as_sent) if content.move_intent.is_none() && !content.deleted => as_sent.clone(),
                _ => Section {
                    id: annotation.id.as_str(),
                    content: &content,
                    remarks: vec![],
                    earlier_moves: 0,
                }
                .render(),
            };
            // A list's row holds long paths only in part.
            let summary = Summary {
                source: summary::source(&content, usize::MAX),
                call_site: summary::call_site(&content, usize::MAX),
                ..caller.summarise(annotation.clone())
            };
            let extra: Option<Map<_, _>> = content.extra.and_then(|extra| extra.get().parse().ok());
            let details = Details {
                summary,
                element: content.element,
                react_stack: content.react_stack,
                changes: content.changes,
                text_change: content.text_change,
                move_intent: content.move_intent,
                move_plan: content.move_plan,
                deleted: content.deleted.then_some(true),
                export_markdown,
                comment_text: content.comment_text,
                page: content.page,
                thread: [content.replies, replies::of(db, annotation.number)?].concat(),
                history: history::of(db, annotation.number)?,
                follows: annotation.follows,
                superseded_by: annotation.superseded_by,
                undoes: content.undoes,
                source_context: None,
                call_site_context: None,
                text_context: None,
                evidence: resolutions::evidence(db, annotation.number)?,
                sent_again_at: annotation.sent_again_at,
                extra: extra.filter(|extra| !extra.is_empty()),
                paused: dispatch::get(db, &annotation.project_id)?.is_paused.then_some(true),
                truncated: None,
            };
            Ok((details, reply, source, snapshot))
        });
        let (mut details, reply, source, snapshot) = read.await?;
        if let Some((roots, query)) = source
            && Instant::now() < deadline
        {
            let read = timeout_at(deadline, self.contexts(roots, query, snapshot));
            let Contexts { source, call_site, text } = read.await.ok().flatten().unwrap_or_default();
            (details.source_context, details.call_site_context, details.text_context) =
                (source, call_site, text);
        }
        Ok((details, reply))
    }

    /// From the agent's own worktree, or else from the page's.
    async fn contexts(&self, roots: Roots, query: SourceQuery, snapshot: Snapshot) -> Option<Contexts> {
        let roots: Vec<_> = roots.worktree.into_iter().chain([roots.served]).collect();
        let (folder, marks) = (roots[0].clone(), self.crash_marks.clone());
        let find = move || {
            let mark = marks.begin();
            mark.set(&query.id);
            Ok(roots.iter().find_map(|root| query.contexts(&Tree::on_disk(root), &snapshot)))
        };
        self.context.disk.run(&folder, find).await.ok()?
    }

    pub async fn background(&self, id: String) -> Result<Background> {
        let user = Caller::user(&self.agents);
        let read = self.context.store.read(move |db| {
            let annotation = user.annotation(db, &id)?;
            let content = annotations::content(db, &annotation)?;
            let selection = glance::selection(&content);
            let opening =
                content.comment_text.map(|text| Message::new(Author::User, &text, annotation.created_at));
            let messages =
                [Vec::from_iter(opening), content.replies, replies::of(db, annotation.number)?].concat();
            let earlier = messages.len().saturating_sub(MESSAGES_SHOWN);
            Ok(Background {
                resolution: resolutions::get(db, annotation.number)?,
                messages: messages.into_iter().skip(earlier).map(blocks::shown).collect(),
                before: content.before,
                selection,
            })
        });
        read.await
    }
}
