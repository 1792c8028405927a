//! The prompts, which most agents offer as slash commands.

use redline_ipc::prompts;
use rmcp::ErrorData;
use rmcp::model::{GetPromptResult, Prompt, PromptMessage, Role};

type Text = fn() -> String;

const PROMPTS: [(&str, &str, Text); 2] = [
    ("apply", "Apply the browser edits that wait, once", prompts::apply),
    ("watch", "Keep applying browser edits as they are sent", prompts::watch),
];

pub(super) fn all() -> Vec<Prompt> {
    PROMPTS.map(|(name, description, _)| Prompt::new(name, Some(description), None)).into()
}

pub(super) fn get(wanted: &str) -> Result<GetPromptResult, ErrorData> {
    let unknown = || ErrorData::invalid_params("Unknown prompt. There are `apply` and `watch`.", None);
    let (_, description, text) =
        PROMPTS.into_iter().find(|(name, ..)| *name == wanted).ok_or_else(unknown)?;
    // One message, because Gemini CLI reads only the first.
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text())]).with_description(description))
}
