use super::{Broker, Caller};
use crate::Result;
use crate::model::Details;
use crate::render::markdown::Section;
use crate::store::{annotations, history};

impl Broker {
    /// Everything about one annotation, whole.
    pub async fn details(&self, caller: &Caller, id: String) -> Result<Details> {
        let caller = caller.clone();
        let details = self.0.store.read(move |db| {
            let annotation = caller.annotation(db, &id)?;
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
            Ok(Details {
                element: content.element,
                react_stack: content.react_stack,
                changes: content.changes,
                text_change: content.text_change,
                move_intent: content.move_intent,
                move_plan: content.move_plan,
                deleted: content.deleted.then_some(true),
                export_markdown,
                comment_text: content.comment_text,
                thread: content.replies,
                history: history::of(db, annotation.number)?,
                follows: annotation.follows.clone(),
                superseded_by: annotation.superseded_by.clone(),
                sent_again_at: annotation.sent_again_at,
                extra: Some(content.extra).filter(|extra| !extra.is_empty()),
                truncated: None,
                summary: caller.summarise(annotation),
            })
        });
        details.await
    }
}
