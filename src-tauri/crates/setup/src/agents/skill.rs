//! The skill that teaches the loop to an agent with no MCP prompts.

use redline_ipc::prompts;

use super::edited::Edited;
use super::receipt::Receipt;

pub(super) const FILE: &str = ".agents/skills/redline/SKILL.md";
const MARK: &str = "<!-- `redline setup` rewrites this file while it has this line. -->";
const FRONT_MATTER: &str = "---
name: redline
description: Apply the edits and comments that the user made in the browser with the made-refine overlay. Use when \
asked to apply or watch for Redline, made-refine or browser edits.
---";

pub(super) fn with_skill(text: &str, receipt: Option<Receipt>) -> Edited {
    let meets_namesake = !text.trim().is_empty() && !text.contains(MARK);
    let own = format!(
        "{FRONT_MATTER}\n{MARK}\n\n{}\n\nIf I ask you to keep watching, give timeoutSeconds 50 and call again each time.\n",
        prompts::apply()
    );
    Edited { text: if meets_namesake { text.to_owned() } else { own }, receipt, meets_namesake }
}

pub(super) fn without_skill(text: &str, receipt: Option<Receipt>) -> Edited {
    Edited { text: if text.contains(MARK) { "" } else { text }.to_owned(), receipt, meets_namesake: false }
}
