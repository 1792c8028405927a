//! Makes checks due, hands them to pages, and stores the verdicts.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rusqlite::Connection;
use tokio::time::{Instant, timeout_at};

use super::files::Changes;
use super::pages::{Assignment, SECOND_PAGE_DELAY};
use super::{Verifier, edit, verdict};
use crate::model::{
    Check, CheckAnswer, Content, Evidence, Finding, Kind, PictureRole, Resolution, Task, Verdict,
};
use crate::store::annotations::{self, Annotation};
use crate::store::checks::{self, DueCheck};
use crate::store::pins::{self, Pinned};
use crate::store::sessions::{self, Session};
use crate::store::{Change, attention, pictures, resolutions};
use crate::{Error, Event, Result, SessionId, Time, json};

/// As many as one call can resolve.
const MAX_OFFERED: u32 = 200;
const MAX_OTHER_EDITS: u32 = 50;
/// Each check of a task repeats the other edits' locators, so one of an absurd size is left out.
const MAX_OTHER_LOCATOR_BYTES: usize = 8 * 1024;
const MAX_LATER_EDITS: u32 = 10;

/// Stores an agent's resolution as unchecked. Returns the number of the check to make now, if there is one.
pub(crate) fn begin(
    change: &mut Change<'_>,
    annotation: &Annotation,
    changes: Option<&Arc<Changes>>,
    message: Option<&str>,
    connected: &ConnectedPages,
) -> Result<Option<i64>> {
    let unread = Changes::unread(false);
    let changes = changes.map_or(&unread, Arc::as_ref);
    let is_measurable = !edit::asks(&annotations::content(change.db, annotation)?).is_empty();
    let note = if !is_measurable {
        verdict::NOTHING_TO_MEASURE
    } else if changes.is_in_other_worktree {
        verdict::OTHER_WORKTREE
    } else if connected.showing(&sessions::get(change.db, &annotation.session_id)?).is_empty() {
        verdict::NO_PAGE
    } else {
        verdict::NO_ANSWER
    };
    let evidence = Evidence { files: changes.files.clone(), ..verdict::unknown(note) };
    let resolution =
        Resolution { message: message.map(str::to_owned), evidence, diffs: changes.diffs.clone() };
    resolutions::put(change.db, annotation.number, &resolution, changes.is_unchanged)?;
    pictures::forget_after(change.db, annotation.number)?;
    change.publish(Event::Changed(annotation.project_id.clone()));
    if changes.is_unchanged {
        attention::raise(change, &annotation.id)?;
    }
    // A comment has nothing to measure, and the page only takes a picture of what became of it.
    let is_pictured = annotation.kind == Kind::Comment && annotation.pictures.contains(&PictureRole::Before);
    if !is_measurable && (!is_pictured || changes.is_unchanged || changes.is_in_other_worktree) {
        return Ok(None);
    }
    let number = checks::add(change.db, annotation.number, changes.saved_at, changes.is_in_other_worktree)?;
    Ok(if changes.is_in_other_worktree { None } else { Some(number) })
}

/// Each connected page's session, by the page's key.
pub(crate) struct ConnectedPages(HashMap<u64, Session>);

impl ConnectedPages {
    /// The keys of those that show the same app as `own`.
    fn showing(&self, own: &Session) -> Vec<u64> {
        self.0.iter().filter(|(_, session)| session.is_same_app(own)).map(|(page, _)| *page).collect()
    }
}

impl Verifier {
    pub fn connected_pages(&self, db: &Connection) -> Result<ConnectedPages> {
        let mut connected = HashMap::new();
        for (page, session) in self.pages.sessions() {
            connected.extend(sessions::find(db, session.as_str())?.map(|session| (page, session)));
        }
        Ok(ConnectedPages(connected))
    }

    /// Returns once each check is made or no page can make it, and at `deadline` at the latest.
    pub async fn check(&self, numbers: Vec<i64>, deadline: Instant) -> Result<()> {
        let mut changes = self.pages.changes();
        loop {
            let wanted = numbers.clone();
            let still_due = move |db: &Connection| {
                wanted.iter().filter_map(|number| checks::find(db, *number).transpose()).collect()
            };
            let mut under_way = self.offer(still_due, false).await?;
            under_way.retain(|check| check.is_measured);
            if under_way.is_empty() {
                return Ok(());
            }
            if Instant::now() >= deadline {
                return self.note_no_answer(under_way).await;
            }
            let _ = timeout_at(deadline.min(Instant::now() + SECOND_PAGE_DELAY), changes.changed()).await;
        }
    }

    /// Offers all that is due in the app that `session` shows.
    pub(super) async fn offer_all_due(&self, session: SessionId) {
        let due = move |db: &Connection| match sessions::find(db, session.as_str())? {
            Some(session) => checks::for_app_of(db, &session, MAX_OFFERED),
            None => Ok(Vec::new()),
        };
        if let Err(error) = self.offer(due, true).await {
            tracing::warn!(%error, "checks stay due");
        }
    }

    /// Sends each check to a page, unless one is at it already. Returns those that are now under way.
    async fn offer(
        &self,
        due: impl FnOnce(&Connection) -> Result<Vec<DueCheck>> + Send + 'static,
        is_late: bool,
    ) -> Result<Vec<DueCheck>> {
        let verifier = self.clone();
        let offered = self.store.read(move |db| {
            let Self { pages, events, .. } = &verifier;
            let connected = verifier.connected_pages(db)?;
            let (mut under_way, mut by_page) = (Vec::new(), HashMap::<u64, Vec<Check>>::new());
            let mut pinned = HashMap::new();
            for check in due(db)? {
                let own = sessions::get(db, &check.session)?;
                match pages.assign(&check, &connected.showing(&own)) {
                    Assignment::New { page, is_first } => {
                        if !pinned.contains_key(&own.id) {
                            pinned.insert(own.id.clone(), other_edits(db, &own.id)?);
                        }
                        let task = for_page(db, &check, &pinned[&own.id], is_late || !is_first)?;
                        by_page.entry(page).or_default().extend(task);
                        under_way.push(check);
                    }
                    Assignment::UnderWay => under_way.push(check),
                    Assignment::NoPage => {}
                }
            }
            for (page, checks) in by_page {
                let session = &connected.0[&page];
                let open = annotations::open_ids(db, &session.id, MAX_OFFERED)?;
                pages.send(page, Task::Check { checks, open, wants_pictures: (verifier.takes_pictures)() });
                let _ = events.send(Event::Changed(session.home.project_id.clone()));
            }
            Ok(under_way)
        });
        offered.await
    }

    async fn note_no_answer(&self, unanswered: Vec<DueCheck>) -> Result<()> {
        let noted = self.store.write(move |change| {
            for check in unanswered {
                if let Some((_, annotation)) = find_due(change.db, check.number)? {
                    keep_evidence(change, &annotation, verdict::unknown(verdict::NO_ANSWER))?;
                }
            }
            Ok(())
        });
        noted.await
    }

    /// An answer to a check that is no longer due is dropped.
    pub async fn keep_answer(&self, sender: Session, answer: CheckAnswer) -> Result<()> {
        let (number, page_id, own) = (answer.number, answer.page_id.clone(), sender.clone());
        let is_due = self.store.write(move |change| {
            let Some((check, annotation)) = find_due(change.db, number)? else { return Ok(false) };
            if !sessions::get(change.db, &check.session)?.is_same_app(&sender) {
                return Err(Error::NotFound("This page's app has no check with that number.".to_owned()));
            }
            if !check.is_measured {
                return checks::remove(change.db, number).map(|()| false);
            }
            let content = annotations::content(change.db, &annotation)?;
            let replaced = replaced_properties(change.db, &annotation, &content)?;
            let evidence = verdict::judge(&content, &answer.finding, &answer.errors, &replaced);
            // Until the merge, a page that lacks the change says nothing about the agent's work.
            if check.awaits_merge && evidence.verdict != Verdict::Matched {
                return Ok(true);
            }
            if answer.is_forgotten && !evidence.verdict.is_doubtful() {
                annotations::expect_no_resend(change.db, &annotation)?;
            }
            keep_evidence(change, &annotation, evidence)?;
            if matches!(answer.finding, Finding::Unable { .. }) {
                return Ok(true);
            }
            checks::remove(change.db, number).map(|()| false)
        });
        if is_due.await? {
            self.pages.note_unable(&page_id, number);
            self.offer(move |db| Ok(Vec::from_iter(checks::find(db, number)?)), true).await?;
        } else {
            self.pages.note_done(number);
        }
        // The pill says whether a check is under way, which the store does not hold.
        let _ = self.events.send(Event::Changed(own.home.project_id));
        Ok(())
    }
}

fn find_due(db: &Connection, number: i64) -> Result<Option<(DueCheck, Annotation)>> {
    let Some(check) = checks::find(db, number)? else { return Ok(None) };
    Ok(annotations::find(db, check.annotation.as_str())?.map(|annotation| (check, annotation)))
}

/// The files stay those of the moment at which the agent resolved.
fn keep_evidence(change: &mut Change<'_>, annotation: &Annotation, evidence: Evidence) -> Result<()> {
    let earlier = resolutions::evidence(change.db, annotation.number)?;
    let is_news = earlier.as_ref().is_none_or(|earlier| earlier.note != evidence.note);
    let evidence = Evidence { files: earlier.map(|earlier| earlier.files).unwrap_or_default(), ..evidence };
    resolutions::set_evidence(change.db, annotation.number, &evidence)?;
    change.publish(Event::Changed(annotation.project_id.clone()));
    if evidence.verdict.is_doubtful() {
        attention::raise(change, &annotation.id)?;
    } else if evidence.verdict == Verdict::Unknown && annotation.needs_user && is_news {
        // It was not announced while it was being checked.
        change.publish(Event::NeedsUser(annotation.id.clone()));
    }
    Ok(())
}

fn other_edits(db: &Connection, session: &SessionId) -> Result<Vec<Pinned>> {
    let mut pinned = pins::newest(db, session, MAX_OTHER_EDITS)?;
    pinned.retain(|other| json::size(&other.pin.target) <= MAX_OTHER_LOCATOR_BYTES);
    Ok(pinned)
}

/// `pinned` are the latest edits of the same tab.
fn for_page(db: &Connection, check: &DueCheck, pinned: &[Pinned], is_late: bool) -> Result<Option<Check>> {
    let Some(annotation) = annotations::find(db, check.annotation.as_str())? else { return Ok(None) };
    let content = annotations::content(db, &annotation)?;
    let asks = edit::asks(&content);
    let others = pinned.iter().filter(|other| {
        other.annotation != annotation.number
            && other.closed_at.is_none_or(|closed_at| closed_at >= annotation.created_at)
            && asks.iter().any(|(property, _)| other.pin.before.contains_key(*property))
    });
    Ok(Some(Check {
        number: check.number,
        pin: pins::get(db, annotation.number)?,
        saved_ms_ago: check
            .saved_at
            .map(|saved_at| (Time::now().epoch_ms() - saved_at.epoch_ms()).max(0) as f64),
        is_late,
        awaits_merge: check.awaits_merge,
        others: others.map(|other| other.pin.target.clone()).collect(),
        edit: edit::for_page(annotation.id, &content),
    }))
}

/// What later edits of the same element, which an agent has taken, ask to have otherwise.
fn replaced_properties(db: &Connection, annotation: &Annotation, content: &Content) -> Result<Vec<String>> {
    let (own, mut replaced) = (HashSet::<_>::from_iter(edit::asks(content)), Vec::new());
    for later in annotations::taken_later_on_subject(db, annotation, MAX_LATER_EDITS)? {
        let later = annotations::content(db, &later)?;
        let differing = edit::asks(&later).into_iter().filter(|ask| !own.contains(ask));
        replaced.extend(differing.map(|(property, _)| property.to_owned()));
    }
    Ok(replaced)
}
