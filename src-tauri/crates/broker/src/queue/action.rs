//! What an agent or the user can do to an annotation.

use std::sync::Arc;

use crate::image::Image;

#[derive(Debug, Clone)]
pub enum Action {
    Acknowledge,
    Resolve { message: Option<String> },
    Dismiss { reason: Option<String> },
    Reopen,
    Reply(Reply),
}

impl Action {
    pub fn reply(message: impl Into<String>) -> Self {
        Self::Reply(Reply { message: message.into(), ..Reply::default() })
    }

    /// The argument's name and its text.
    pub(super) fn note(&self) -> Option<(&'static str, &str)> {
        match self {
            Self::Resolve { message } => Some(("message", message.as_deref()?)),
            Self::Dismiss { reason } => Some(("reason", reason.as_deref()?)),
            Self::Reply(reply) => Some(("message", &reply.message)),
            Self::Acknowledge | Self::Reopen => None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Reply {
    pub message: String,
    /// Whether an agent waits for an answer. By default it does, unless it only remarks on a closed annotation.
    pub is_question: Option<bool>,
    pub attachments: Arc<[Image]>,
}
