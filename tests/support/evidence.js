// On a busy machine a page may need longer than `resolve_edit` waits. Its answer is then stored later.

import assert from "node:assert/strict";
import { eventually } from "./world.js";

const isUnanswered = ({ note }) => /has not answered yet/.test(note ?? "");

/** Resolves an edit, and returns its evidence once the page has answered. */
export async function resolveAndWait(agent, id, more) {
  const { results } = await agent.call("resolve_edit", { id, ...more });
  return finalEvidence(agent, results[0]);
}

/** The same for a result that `resolve_edit` has already given. */
export async function finalEvidence(agent, { id, evidence }) {
  if (!isUnanswered(evidence)) return evidence;
  return eventually(async () => {
    const details = await agent.call("get_edit_details", { id });
    assert.ok(!isUnanswered(details.evidence), "The page does not answer.");
    return details.evidence;
  });
}
