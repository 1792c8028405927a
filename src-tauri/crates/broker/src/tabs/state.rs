//! What a tab's pill shows: its own annotations, and those that need the user in the app's closed tabs.

use std::collections::BTreeMap;

use rusqlite::Connection;

use super::Tabs;
use crate::model::{APPLY_PROMPT, PageRow, PageState, Row, RowState};
use crate::projects::session_of;
use crate::render::blocks;
use crate::store::annotations::{self, Annotation};
use crate::store::sessions::Session;
use crate::store::{attention, pins, projects, queue, replies};
use crate::{ProjectId, Result, SessionId, ids};

const MAX_NEEDING_USER: u32 = 50;
const MAX_OPEN: u32 = 30;
const MAX_CLOSED: u32 = 30;
const MAX_MESSAGES: usize = 8;

impl Tabs {
    pub(super) fn state(&self, db: &Connection, session: &SessionId) -> Result<(ProjectId, PageState)> {
        let session = session_of(db, session)?;
        let project = projects::get(db, &session.home.project_id)?;
        let agent_status = self.agent_statuses.of_project(db, &project)?;
        let listed = self.listed(db, &session)?;

        let mut counts = BTreeMap::new();
        for (holder, count) in queue::count_by_holder(db, &project.id, &session.id)? {
            let state = match holder {
                Some(holder) if self.agents.is_present(&holder) => RowState::Working,
                _ if agent_status.paused => RowState::Held,
                _ => RowState::Waiting,
            };
            *counts.entry(state).or_default() += count;
        }
        // The latest outcomes are those that came while an unseen one, or the last one, was under way.
        let last_closed = listed.iter().filter(|one| one.closed_at.is_some()).max_by_key(|one| one.closed_at);
        let is_own_failure =
            |one: &&Annotation| one.needs_user && one.closed_at.is_some() && one.session_id == session.id;
        let since = listed.iter().filter(is_own_failure).chain(last_closed).map(|one| one.created_at).min();
        let mut signs = Vec::new();
        for annotation in &listed {
            let state = self.review.state(db, annotation)?;
            let is_counted = match state {
                RowState::Working | RowState::Held | RowState::Waiting => false,
                RowState::Question | RowState::Stuck | RowState::Misplaced | RowState::Checking => true,
                RowState::Applied | RowState::Unchecked => annotation.closed_at >= since,
                _ => annotation.needs_user,
            };
            if is_counted {
                *counts.entry(state).or_default() += 1;
            }
            let Annotation { id, needs_user, brief, .. } = annotation;
            signs.push((id, state, needs_user, &brief.line, replies::count(db, annotation.number)?));
        }
        let state = PageState {
            is_linked: project.root.is_some(),
            is_paused: agent_status.paused,
            agent: agent_status.state,
            prompt: APPLY_PROMPT,
            counts,
            needs_you: listed.iter().any(|annotation| annotation.needs_user),
            closed_at: last_closed.and_then(|annotation| annotation.closed_at),
            revision: ids::derived(&signs),
        };
        Ok((project.id, state))
    }

    /// What needs the user comes first, and then the worst news.
    pub(super) fn page_rows(&self, db: &Connection, session: &Session) -> Result<Vec<PageRow>> {
        let mut rows = Vec::new();
        for annotation in self.listed(db, session)? {
            let (pin, thread) = (pins::get(db, annotation.number)?, replies::of(db, annotation.number)?);
            let earlier = thread.len().saturating_sub(MAX_MESSAGES);
            rows.push(PageRow {
                messages: thread.into_iter().skip(earlier).map(blocks::shown).collect(),
                path: pin.as_ref().map(|pin| pin.scene.page.path.clone()),
                locator: pin.map(|pin| pin.target),
                is_from_closed_tab: annotation.session_id != session.id,
                row: self.review.row(db, annotation)?,
            });
        }
        // What is closed and seen keeps its order, the latest first.
        let is_current = |row: &Row| row.needs_you || row.status.is_open() || row.state == RowState::Checking;
        rows.sort_by_key(|PageRow { row, .. }| {
            (!row.needs_you, !is_current(row), is_current(row).then_some(row.state))
        });
        Ok(rows)
    }

    /// Whether a page of `session` may read it and act on it.
    pub(super) fn reaches(
        &self,
        db: &Connection,
        session: &Session,
        annotation: &Annotation,
    ) -> Result<bool> {
        if annotation.session_id == session.id {
            return Ok(true);
        }
        let is_left_behind = annotation.needs_user && !self.verifier.has_page(&annotation.session_id);
        Ok(is_left_behind && session_of(db, &annotation.session_id)?.is_same_app(session))
    }

    fn listed(&self, db: &Connection, session: &Session) -> Result<Vec<Annotation>> {
        let mut listed = Vec::new();
        for annotation in attention::in_app_of(db, session, MAX_NEEDING_USER)? {
            if self.reaches(db, session, &annotation)? {
                listed.push(annotation);
            }
        }
        let open = annotations::newest_open(db, session, MAX_OPEN)?.into_iter().rev();
        let closed = annotations::closed_last(db, &session.id, MAX_CLOSED)?;
        listed.extend(open.chain(closed).filter(|annotation| !annotation.needs_user));
        Ok(listed)
    }
}
