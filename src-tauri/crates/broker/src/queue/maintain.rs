//! Gives the work of an agent that has gone back to the queue.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::Queue;
use crate::store::{annotations, shelves};
use crate::{AgentId, Event, Result};

const LAPSE: Duration = Duration::from_secs(120);

impl Queue {
    /// Does what no request asks for, until it is dropped: finishes baselines, and lets claims lapse.
    pub async fn maintain(self) {
        let mut events = self.context.events.subscribe();
        let resumed = async {
            self.context
                .store
                .read(shelves::claim_holders)
                .await?
                .into_iter()
                .for_each(|holder| self.agents.miss(holder));
            self.baselines.resume().await
        };
        if let Err(error) = resumed.await {
            tracing::warn!(%error, "the last broker's work was not resumed");
        }
        loop {
            let Some((agent, since)) = self.agents.longest_missed() else {
                let _ = events.recv().await;
                continue;
            };
            sleep_until(since + LAPSE).await;
            if let Err(error) = self.lapse(agent, since).await {
                tracing::warn!(%error, "a claim did not lapse");
            }
        }
    }

    async fn lapse(&self, agent: AgentId, since: Instant) -> Result<()> {
        let agents = self.agents.clone();
        if !agents.stop_missing(&agent, since) {
            return Ok(());
        }
        let lapsed = self.context.store.write(move |change| {
            for annotation in
                annotations::claimed_by(change.db, &agent)?.iter().filter(|_| !agents.is_present(&agent))
            {
                annotations::lapse(change, annotation)?;
                change.publish(Event::Queued(annotation.project_id.clone()));
            }
            Ok(())
        });
        lapsed.await
    }
}
