//! Tells a cancellation that has crossed its answer from one that a client sends after every call.

use std::collections::VecDeque;

use redline_ipc::REFUSED_BY_ENTRYPOINT;

/// These cancel each call once they have read its answer. Others that do so are known from their second call.
const ALWAYS_CANCELLING: [&str; 1] = ["opencode"];
const CALLS_KEPT: usize = 32;

struct Answered {
    call: String,
    is_cancelled: bool,
}

/// One connection's latest answers, the oldest first.
#[derive(Default)]
pub(super) struct Answers(VecDeque<Answered>);

impl Answers {
    pub fn add(&mut self, call: String) {
        if self.0.len() == CALLS_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(Answered { call, is_cancelled: false });
    }

    /// Notes a cancellation, and returns whether it means that the client lacks the answer.
    pub fn cancel(&mut self, call: &str, reason: Option<&str>, client: &str) -> bool {
        if reason == Some(REFUSED_BY_ENTRYPOINT) {
            return true;
        }
        let Some(place) = self.0.iter().rposition(|answered| answered.call == call) else { return true };
        self.0[place].is_cancelled = true;
        let follows_another = place > 0 && self.0[place - 1].is_cancelled;
        !follows_another && !ALWAYS_CANCELLING.contains(&client)
    }
}
