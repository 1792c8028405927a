//! Decides what an arrival means beside the newest annotation on the same subject.
//!
//! The published overlay keeps what it has sent, and sends it again under a new idempotency key,
//! alone or grown by later work. Only what is asked for is compared, not the HTML around it.

use std::collections::BTreeMap;

use crate::model::{Content, MoveIntent, Status, VisualDelta};

/// Tailwind's. An edit on another side of one may be meant for that width alone.
const BREAKPOINTS: [u32; 4] = [640, 768, 1024, 1280];

pub(crate) fn has_same_layout(one: &Content, other: &Content) -> bool {
    let passed = |content: &Content| {
        let width = content.page.as_ref()?.viewport.width;
        Some(BREAKPOINTS.iter().filter(|breakpoint| width >= **breakpoint).count())
    };
    passed(one).zip(passed(other)).is_none_or(|(one, other)| one == other)
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// Nothing new: it gets the earlier one's id.
    Repeats,
    /// It replaces the earlier one.
    Supersedes,
    /// Both stand.
    Follows,
}

/// `kept_by_overlay`: the same page load sent the earlier one, from an overlay that resends.
pub(crate) fn relate(
    arrival: &Content,
    earlier: &Content,
    status: Status,
    kept_by_overlay: bool,
) -> Relation {
    let (new, old) = (Request::of(arrival), Request::of(earlier));
    let is_same_layout = has_same_layout(arrival, earlier);
    let may_repeat = if status.is_open() { is_same_layout } else { kept_by_overlay };
    if new == old && may_repeat {
        Relation::Repeats
    } else if status == Status::Pending && is_same_layout && earlier.asks_for_something() && new.covers(&old)
    {
        Relation::Supersedes
    } else {
        Relation::Follows
    }
}

#[derive(PartialEq)]
struct Request<'a> {
    styles: BTreeMap<&'a str, &'a str>,
    new_text: Option<&'a str>,
    destination: Option<Destination<'a>>,
    deleted: bool,
    replies: Vec<&'a str>,
    /// Only for a bare selection, which says everything there.
    markdown: Option<&'a str>,
}

impl<'a> Request<'a> {
    fn of(content: &'a Content) -> Self {
        Self {
            styles: content
                .styles()
                .map(|change| (change.css_property.as_str(), change.css_value.trim()))
                .collect(),
            new_text: content.text_change.as_ref().map(|change| change.new_text.as_str()),
            destination: content.move_intent.as_ref().map(Destination::of),
            deleted: content.deleted,
            replies: content.replies.iter().map(|reply| reply.text.as_str()).collect(),
            markdown: content.markdown.as_deref().filter(|_| !content.asks_for_something()),
        }
    }

    fn covers(&self, older: &Self) -> bool {
        older.styles.keys().all(|property| self.styles.contains_key(property))
            && (self.new_text.is_some() || older.new_text.is_none())
            && (self.destination.is_some() || older.destination.is_none())
            && (self.deleted || !older.deleted)
            && self.replies.starts_with(&older.replies)
    }
}

#[derive(PartialEq)]
struct Destination<'a> {
    parent: &'a str,
    neighbours: [Option<&'a str>; 2],
    /// Only where no neighbour pins the place down.
    description: Option<&'a str>,
    delta: Option<&'a VisualDelta>,
}

impl<'a> Destination<'a> {
    fn of(intent: &'a MoveIntent) -> Self {
        let placement = &intent.to.placement;
        let neighbours = [&placement.before, &placement.after].map(|anchor| Some(anchor.as_ref()?.label()));
        Self {
            parent: intent.to.parent.label(),
            neighbours,
            description: (neighbours == [None, None]).then_some(&placement.description),
            delta: intent.meant_delta(),
        }
    }
}
