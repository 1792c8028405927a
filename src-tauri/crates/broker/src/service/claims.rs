//! Gives the work of an agent that has gone back to the queue.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::{Broker, Event};
use crate::store::{annotations, shelves};
use crate::{AgentId, Result};

const LAPSE: Duration = Duration::from_secs(120);

impl Broker {
    /// Does what no request asks for, until it is dropped: finishes baselines, and lets claims lapse.
    pub async fn keep_up(self) {
        let mut events = self.subscribe();
        let resumed = async {
            self.0
                .store
                .read(shelves::claim_holders)
                .await?
                .into_iter()
                .for_each(|holder| self.0.agents.miss(holder));
            self.resume_baselines().await
        };
        if let Err(error) = resumed.await {
            tracing::warn!(%error, "the last broker's work was not resumed");
        }
        loop {
            let Some((agent, since)) = self.0.agents.longest_missed() else {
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
        let agents = self.0.agents.clone();
        if !agents.stop_missing(&agent, since) {
            return Ok(());
        }
        let lapsed = self.0.store.write(move |change| {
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
