//! Does what no request asks for: finishes baselines, and ends claims and wakes that have run out.

use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::Queue;
use super::turns::{AGENT_GONE, end_wake, give_back};
use crate::agents::LONGEST_TURN;
use crate::events::next_event;
use crate::store::{claims, dispatch};
use crate::{AgentId, Event, Result};

const TIME_TO_RETURN: Duration = Duration::from_secs(120);
/// An agent that closes nothing for this long has stopped, though it may have no hook to say so.
const LONGEST_CLAIM: Duration = Duration::from_secs(15 * 60);
const STORE_RETRY: Duration = Duration::from_secs(60);

impl Queue {
    /// Runs until it is dropped.
    pub async fn maintain(self) {
        let resumed = async {
            for holder in self.context.store.read(claims::holders).await? {
                self.agents.miss(holder);
            }
            self.baselines.resume().await
        };
        if let Err(error) = resumed.await {
            tracing::warn!(%error, "the last broker's work was not resumed");
        }
        tokio::join!(self.follow_missing_agents(), self.follow_deadlines());
    }

    async fn follow_missing_agents(&self) {
        let mut events = self.context.events.subscribe();
        loop {
            let Some((agent, since)) = self.agents.longest_missed() else {
                next_event(&mut events, |event| *event == Event::AgentLeft).await;
                continue;
            };
            sleep_until(since + TIME_TO_RETURN).await;
            if let Err(error) = self.free_claims(agent, since).await {
                tracing::warn!(%error, "a claim did not lapse");
            }
        }
    }

    async fn free_claims(&self, agent: AgentId, since: Instant) -> Result<()> {
        let agents = self.agents.clone();
        if !agents.stop_missing(&agent, since) {
            return Ok(());
        }
        let freed = self.context.store.write(move |change| {
            if agents.is_present(&agent) {
                return Ok(());
            }
            claims::held_by(change.db, &agent)?
                .iter()
                .try_for_each(|annotation| give_back(change, annotation, AGENT_GONE))
        });
        freed.await
    }

    async fn follow_deadlines(&self) {
        loop {
            let ended = match self.time_to_deadline().await {
                Ok(Some(Duration::ZERO)) => self.end_overdue().await,
                Ok(time) => {
                    let _ = timeout(time.unwrap_or(Duration::MAX), self.deadline_added.notified()).await;
                    Ok(())
                }
                Err(error) => Err(error),
            };
            if let Err(error) = ended {
                tracing::warn!(%error, "a claim or a wake did not end");
                sleep(STORE_RETRY).await;
            }
        }
    }

    async fn time_to_deadline(&self) -> Result<Option<Duration>> {
        let (claim, wake) =
            self.context.store.read(|db| Ok((claims::oldest(db)?, dispatch::oldest_wake(db)?))).await?;
        let now = self.context.now();
        let claim = claim.map(|at| LONGEST_CLAIM.saturating_sub(now.since(at)));
        let wake = wake.map(|at| LONGEST_TURN.saturating_sub(now.since(at)));
        Ok(claim.into_iter().chain(wake).min())
    }

    async fn end_overdue(&self) -> Result<()> {
        let ended = self.context.store.write(|change| {
            for project in dispatch::release_woken_by(change.db, change.now.minus(LONGEST_TURN))? {
                end_wake(change, project)?;
            }
            for annotation in claims::untouched_since(change.db, change.now.minus(LONGEST_CLAIM))? {
                give_back(change, &annotation, "its agent has closed nothing for 15 minutes")?;
            }
            Ok(())
        });
        ended.await
    }
}
