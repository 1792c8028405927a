//! Makes the annotation that asks for a resolved one to be undone.

use std::mem::swap;

use serde_json::Number;

use crate::model::{Content, Evidence, PLACE, PictureRole, Pin, StyleChange, Undoes};
use crate::store::annotations::{self, Annotation, Encoded, NewAnnotation};
use crate::store::{Change, attention, pictures, pins, resolutions};
use crate::text::quote;
use crate::{AnnotationId, Event, Result};

const QUOTED_CHARS: usize = 200;

/// It takes over what a page noted about the element, so it can be checked though no page is open now.
pub(super) fn add(change: &mut Change<'_>, original: &Annotation) -> Result<AnnotationId> {
    let db = change.db;
    let (made, resolution) = (annotations::content(db, original)?, resolutions::get(db, original.number)?);
    let mut content = reverse(&made, resolution.as_ref().map(|resolution| &resolution.evidence));
    let diffs = resolution.map(|resolution| resolution.diffs).unwrap_or_default();
    content.undoes = Some(Undoes { id: original.id.clone(), diffs });
    let new = NewAnnotation {
        project_id: &original.project_id,
        session_id: &original.session_id,
        // No overlay has sent it, so none can send it again.
        bootstrap: &String::new().into(),
        encoded: &Encoded::of(&content),
        raw: &[],
        misplaced: false,
        follows: Some(&original.id),
    };
    let (id, number) = annotations::insert(change, &new)?;
    if let Some(pin) = pins::get(db, original.number)? {
        pins::put(db, number, &reverse_pin(pin, &made, &content))?;
    }
    for picture in pictures::of(db, original.number)? {
        match picture.role {
            PictureRole::After => pictures::copy(db, picture.id, number, PictureRole::Before)?,
            PictureRole::Before => pictures::copy(db, picture.id, number, PictureRole::Asked)?,
            PictureRole::Asked | PictureRole::Attachment => {}
        }
    }
    pictures::forget_oldest_captures(db)?;
    annotations::set_undone_by(db, original, &id)?;
    attention::set_seen(db, &original.id, true)?;
    change.publish(Event::Queued(original.project_id.clone()));
    Ok(id)
}

/// Asks for the values from before. Where one of those is not known, only the diff can say what to do.
fn reverse(made: &Content, evidence: Option<&Evidence>) -> Content {
    let subject = Content {
        element: made.element.clone(),
        label: made.label.clone(),
        source: made.source.clone(),
        source_project: made.source_project.clone(),
        call_site: made.call_site.clone(),
        react_stack: made.react_stack.clone(),
        page: made.page.clone(),
        query_hash: made.query_hash.clone(),
        ..Content::default()
    };
    let styles = made.styles().map(|style| {
        Some(StyleChange {
            css_property: style.css_property.clone(),
            css_value: made.before.get(&style.css_property)?.clone(),
            tailwind_class: String::new(),
            token: None,
        })
    });
    let is_measurable = made.asks_for_something() && made.comment_text.is_none();
    let Some(changes) = styles.collect::<Option<Vec<_>>>().filter(|_| is_measurable) else {
        let comment = match &made.comment_text {
            Some(comment) => format!("Undo what you changed for {}", quote(comment, QUOTED_CHARS)),
            None => "Undo what you changed on this element".to_owned(),
        };
        return Content { comment_text: Some(comment), ..subject };
    };
    let observed = evidence.iter().flat_map(|evidence| evidence.observed.iter().flatten());
    let mut content = Content {
        changes,
        text_change: made.text_change.clone(),
        move_intent: made.move_intent.clone(),
        deleted: made.restored,
        restored: made.deleted,
        before: observed.map(|observed| (observed.property.clone(), observed.now.clone())).collect(),
        asked_place: made.before.get(PLACE).cloned(),
        ..subject
    };
    if let Some(text) = &mut content.text_change {
        swap(&mut text.original_text, &mut text.new_text);
    }
    if let Some(intent) = &mut content.move_intent {
        swap(&mut intent.from, &mut intent.to);
        intent.layout_prescription = None;
        for pixels in intent.visual_delta.iter_mut().flat_map(|delta| [&mut delta.x, &mut delta.y]) {
            *pixels = Number::from(-pixels.as_f64().unwrap_or_default().round() as i64);
        }
    }
    content
}

fn reverse_pin(mut pin: Pin, made: &Content, undo: &Content) -> Pin {
    if let Some(former) = &mut pin.former_place {
        swap(&mut pin.parent, &mut former.parent);
        swap(&mut pin.previous, &mut former.previous);
        swap(&mut pin.next, &mut former.next);
    }
    if let Some(delta) = made.move_intent.as_ref().and_then(|intent| intent.meant_delta()) {
        pin.offset.0 += delta.x.as_f64().unwrap_or_default();
        pin.offset.1 += delta.y.as_f64().unwrap_or_default();
    }
    // It counted the elements that had the other value.
    pin.census.clear();
    Pin { before: undo.before.clone(), asked_place: undo.asked_place.clone(), ..pin }
}
