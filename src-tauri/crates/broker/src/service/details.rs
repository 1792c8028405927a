use serde_json::Map;
use tokio::time::Instant;

use super::evidence::Case;
use super::{Broker, Caller};
use crate::Result;
use crate::model::{Details, Resolution, Summary};
use crate::project::disk::PATIENCE;
use crate::render::markdown::Section;
use crate::render::summary;
use crate::store::{annotations, history, replies, resolutions};

impl Broker {
    /// Everything about one annotation, whole.
    pub async fn details(&self, caller: &Caller, id: String) -> Result<Details> {
        self.details_by(caller, id, Instant::now() + PATIENCE).await
    }

    /// What the project's files have not said by `deadline` is left out.
    pub(super) async fn details_by(&self, caller: &Caller, id: String, deadline: Instant) -> Result<Details> {
        let caller = caller.clone();
        let read = self.read_after_snapshots(deadline, move |db, due| {
            let annotation = caller.annotation(db, &id)?;
            due.note(&annotation);
            let case = Case::read(db, &caller, &annotation)?;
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
                source_context: None,
                evidence: resolutions::get(db, annotation.number)?.map(|resolution| resolution.evidence),
                sent_again_at: annotation.sent_again_at,
                extra: extra.filter(|extra| !extra.is_empty()),
                truncated: None,
            };
            Ok((details, case))
        });
        let (details, case) = read.await?;
        Ok(Details { source_context: self.source_context(case, deadline).await, ..details })
    }

    /// What the agent said and changed, if an agent has resolved it.
    pub async fn resolution(&self, id: String) -> Result<Option<Resolution>> {
        let user = self.user();
        self.0.store.read(move |db| resolutions::get(db, user.annotation(db, &id)?.number)).await
    }
}
