import { expect, test } from "vitest";
import { lookOf, NEWS_MS } from "./look";

const NOW = Date.parse("2026-01-01T12:00:00Z");
const closed = (verdict, more) => ({
  status: "resolved",
  verdict,
  isChecking: false,
  at: new Date(NOW).toISOString(),
  ...more,
});
const IDLE = {
  isLinked: true,
  isPaused: false,
  agent: "idle",
  prompt: "Apply",
  waiting: 0,
  working: 0,
  stuck: 0,
  questions: [],
  closed: [],
};

test.each([
  [{ closed: [closed("matched")] }, "applied", "Applied"],
  [{ closed: [closed("unknown")] }, "closed", "Applied, not checked"],
  [{ closed: [closed("unknown", { isChecking: true })] }, "working", "Checking…"],
  [{ closed: [closed("matched"), closed("not_found")] }, "doubtful", "Not on the page"],
  [{ closed: [closed(null, { status: "dismissed" })] }, "closed", "Dismissed by the agent"],
  [{ waiting: 2, isPaused: true }, "paused", "Waiting · paused (2)"],
  [{ waiting: 1, isLinked: false }, "waiting", "Waiting for an agent · no project"],
  [{ waiting: 1, working: 1 }, "working", "Agent working (2)"],
  [{ working: 1, stuck: 2 }, "doubtful", "Stuck · needs you (2)"],
  [{ working: 1, questions: [{}] }, "question", "Needs your answer"],
])("%j is shown as %s: %s", (page, state, label) => {
  expect(lookOf({ ...IDLE, ...page }, NOW)).toMatchObject({ state, label });
});

test("an outcome gives way to the agent's state after a while", () => {
  const look = lookOf({ ...IDLE, closed: [closed("matched")] }, NOW + NEWS_MS);
  expect(look).toMatchObject({ label: "Agent connected · idle", prompt: "Apply" });
});
