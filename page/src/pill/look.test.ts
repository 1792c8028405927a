import { expect, test } from "vitest";
import { lookOf, NEWS_MS } from "./look";

const NOW = Date.parse("2026-01-01T12:00:00Z");
const IDLE = {
  isLinked: true,
  isPaused: false,
  agent: "idle",
  prompt: "Apply",
  closedAt: new Date(NOW).toISOString(),
};

test.each([
  [{ applied: 1 }, "good", "Applied"],
  [{ applied: 6 }, "good", "6 applied"],
  [{ unchecked: 1 }, "plain", "Resolved, not checked"],
  [{ applied: 2, unchecked: 1 }, "plain", "2 applied, 1 not checked"],
  [{ applied: 2, failed: 1 }, "bad", "2 applied, 1 failed"],
  [{ applied: 1, refused: 1 }, "warning", "1 applied, 1 declined"],
  [{ failed: 1, working: 2 }, "bad", "1 failed · 2 working"],
  [{ applied: 1, checking: 1 }, "busy", "1 applied · 1 being checked"],
  [{ unchanged: 1 }, "warning", "Nothing changed"],
  [{ checking: 1 }, "busy", "Checking…"],
  [{ held: 2 }, "waiting", "Waiting · paused (2)"],
  [{ waiting: 1 }, "waiting", "Waiting for an agent · idle"],
  [{ working: 1, held: 1 }, "busy", "1 working, 1 held"],
  [{ working: 2 }, "busy", "Agent working (2)"],
  [{ stuck: 1 }, "warning", "Stuck · needs you"],
  [{ question: 2, applied: 3, failed: 1 }, "question", "Needs your answer (2) · 1 failed"],
])("%j is shown as %s: %s", (counts, tone, label) => {
  expect(lookOf({ ...IDLE, counts }, NOW)).toMatchObject({ tone, label });
});

test("good news gives way to the agent's state after a while, and bad news does not", () => {
  const later = (counts, more) => lookOf({ ...IDLE, counts, ...more }, NOW + NEWS_MS);
  expect(later({ applied: 1 })).toMatchObject({ label: "Agent connected · idle", prompt: "Apply" });
  expect(later({ applied: 1 }, { agent: "listening" }).tone).not.toBe("good");
  expect(later({ applied: 2, failed: 1 })).toEqual({ tone: "bad", label: "2 applied, 1 failed" });
});
