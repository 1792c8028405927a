// Chooses what the pill says about a page's state.

import type { AgentState, PageState, RowState } from "../protocol";

/** How long good news stays on the pill. Bad news stays until it is seen. */
export const NEWS_MS = 60_000;

export interface Look {
  /** Chooses the colour. Only `good` is green. */
  tone: "question" | "bad" | "warning" | "busy" | "waiting" | "plain" | "listening" | "good";
  label: string;
  help?: string;
  /** What the user can copy, to paste to an idle agent. */
  prompt?: string;
  /** A calm pill shrinks to its dot after a moment. */
  isCalm?: boolean;
}

/** Each state's words after a number, and its words when it is all the news. */
type Words = [state: RowState, counted: string, alone: string][];

const OUTCOMES: Words = [
  ["applied", "applied", "Applied"],
  ["unchecked", "not checked", "Resolved, not checked"],
];
const FAULTS: Words = [
  ["failed", "failed", "Not on the page"],
  ["partial", "partly applied", "Partly applied"],
  ["unchanged", "unchanged", "Nothing changed"],
  ["refused", "declined", "Declined by the agent"],
  ["stuck", "stuck", "Stuck · needs you"],
  ["sentAgain", "not sent", "Not sent: it was closed before"],
  ["misplaced", "misplaced", "Wrong project?"],
];
const PROGRESS: Words = [
  ["checking", "being checked", "Checking…"],
  ["working", "working", "Agent working"],
  ["held", "held", "Waiting · paused"],
  ["waiting", "waiting", ""],
];

const AGENTS: Record<AgentState, { waiting: string; resting: string; help: string }> = {
  working: {
    waiting: "Waiting for an agent · busy",
    resting: "Agent busy",
    help: "The agent is at work on other edits.",
  },
  woken: {
    waiting: "Waiting for an agent · woken",
    resting: "Agent woken",
    help: "If the agent does not start, paste the prompt to it.",
  },
  listening: {
    waiting: "Waiting for an agent · listening",
    resting: "Agent listening",
    help: "An agent is listening, and gets each edit that you send.",
  },
  idle: {
    waiting: "Waiting for an agent · idle",
    resting: "Agent connected · idle",
    help: "Paste the prompt to your agent. After “redline setup --wake”, Send starts it.",
  },
  absent: {
    waiting: "Waiting · no agent connected",
    resting: "No agent connected",
    help: "Start your coding agent in this project. “redline setup” connects it.",
  },
};

const LINK = "This page has no project yet. Link it in Redline's menu, or with “redline link”.";
const STUCK = "If asking again does not start the agent, paste the prompt to it.";
const RESUME = "Edits wait for your review. Resume the project in Redline's menu, or with “redline resume”.";

export function lookOf(page: PageState, now: number): Look {
  const { counts, closedAt } = page;
  const present = (words: Words): Words => words.filter(([state]) => counts[state]);
  const [faults, progress] = [present(FAULTS), present(PROGRESS)];
  const hasNews = faults.length > 0 || (closedAt !== null && now - Date.parse(closedAt) < NEWS_MS);
  const outcomes = [...(hasNews ? present(OUTCOMES) : []), ...faults];
  const [first, ...others] = [...outcomes, ...progress];
  const listed = (words: Words): string =>
    words.map(([state, counted]) => `${counts[state]} ${counted}`).join(", ");
  const advice = adviceOf(page);

  if (counts.question) {
    const label = [withCount("Needs your answer", counts.question), listed(faults)]
      .filter(Boolean)
      .join(" · ");
    return { tone: "question", label, ...advice };
  }
  if (!first) return restingLook(page);
  let label = [listed(outcomes), listed(progress)].filter(Boolean).join(" · ");
  if (others.length === 0 && (progress.length > 0 || counts[first[0]] === 1))
    label = withCount(first[2] || waitingWords(page), counts[first[0]]);

  if (faults.length > 0) return { tone: counts.failed ? "bad" : "warning", label, ...advice };
  if (progress.length > 0)
    return { tone: counts.checking || counts.working ? "busy" : "waiting", label, ...advice };
  return { tone: counts.unchecked ? "plain" : "good", label, isCalm: true };
}

export function troubleLook(isRunning: boolean, origin: string): Look {
  const allow = `If it stays so, run “redline doctor”. This origin may need “redline allow ${origin}”.`;
  const start = "Open Redline, or run “redline serve”. This page connects by itself.";
  const label = isRunning ? "Redline refuses this page" : "Redline not running";
  return { tone: "bad", label, help: isRunning ? allow : start, isCalm: true };
}

/** `trouble` is what the pill would say otherwise, if it has no connection. */
export function failedSendLook(status: number, trouble: Look | undefined): Look {
  const again = "Your edit is still on the page. Press Send again";
  if (trouble)
    return { tone: "bad", label: `Not sent · ${trouble.label}`, help: `${trouble.help} ${again} then.` };
  if (status === 413)
    return { tone: "bad", label: "Not sent", help: "It is too large. Select a smaller element." };
  return { tone: "bad", label: "Not sent", help: `${again}. If that fails too, run “redline doctor”.` };
}

/** What holds up the work that waits. */
function adviceOf({ counts, isLinked, isPaused, agent, prompt }: PageState): Pick<Look, "help" | "prompt"> {
  if (!counts.waiting && !counts.held)
    return counts.stuck && agent !== "absent" ? { help: STUCK, prompt } : {};
  if (!isLinked) return { help: LINK };
  if (isPaused) return { help: RESUME };
  if (counts.working) return {};
  // An agent that listens has been told of the edit already, and may have passed over it.
  return { help: AGENTS[agent].help, prompt: agent === "absent" ? "" : prompt };
}

function waitingWords({ isLinked, agent }: PageState): string {
  return isLinked ? AGENTS[agent].waiting : "Waiting for an agent · no project";
}

function restingLook({ isPaused, agent, prompt }: PageState): Look {
  if (isPaused) return { tone: "waiting", label: "Paused", help: RESUME, isCalm: true };
  const { resting, help } = AGENTS[agent];
  const tone = agent === "listening" || agent === "working" ? "listening" : "plain";
  return { tone, label: resting, help, prompt: agent === "idle" ? prompt : "", isCalm: true };
}

function withCount(words: string, count = 0): string {
  return count > 1 ? `${words} (${count})` : words;
}
