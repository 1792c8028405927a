// Chooses what the pill says about a page's state.

import type { AgentState, Closed, PageState, Verdict } from "../protocol";

/** How long an outcome stays on the pill. */
export const NEWS_MS = 60_000;
/** Edits that are closed within this time of each other count as one piece of news. */
const BURST_MS = 10_000;

export interface Look {
  /** Chooses the colour. */
  state: string;
  label: string;
  help?: string;
  /** What the user can copy, to paste to an idle agent. */
  prompt?: string;
  /** A calm pill shrinks to its dot after a moment. */
  isCalm?: boolean;
}

const OUTCOMES: Record<Verdict, string> = {
  matched: "Applied",
  unknown: "Applied, not checked",
  partial: "Partly applied",
  not_found: "Not on the page",
};

const AGENTS: Record<AgentState, { waiting: string; resting: string; help: string }> = {
  working: {
    waiting: "Waiting for an agent · busy",
    resting: "Agent busy",
    help: "It has taken an edit from another page.",
  },
  woken: {
    waiting: "Waiting for an agent · woken",
    resting: "Agent woken",
    help: "If it does not start, paste the prompt to it.",
  },
  listening: {
    waiting: "Waiting for an agent · listening",
    resting: "Agent listening",
    help: "An edit that you send goes to it.",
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
const STUCK = "An agent has left your edit undone. Press Send again, or paste the prompt to an agent.";
const RESUME = "Edits wait for your review. Resume the project in Redline's menu, or with “redline resume”.";

export function lookOf(page: PageState, now: number): Look {
  const { isLinked, isPaused, agent, prompt, waiting, working, stuck, questions, closed } = page;
  const words = AGENTS[agent];
  if (questions.length > 0) return counted("question", "Needs your answer", questions.length);
  if (stuck > 0) return { ...counted("doubtful", "Stuck · needs you", stuck, STUCK), prompt };
  if (working > 0)
    return counted("working", "Agent working", working + waiting, "An agent has taken your edit.");
  if (waiting > 0) {
    if (!isLinked) return counted("waiting", "Waiting for an agent · no project", waiting, LINK);
    if (isPaused) return counted("paused", "Waiting · paused", waiting, RESUME);
    // An agent that listens has been told of the edit already, and may have passed over it.
    return {
      ...counted("waiting", words.waiting, waiting, words.help),
      prompt: agent === "absent" ? "" : prompt,
    };
  }
  const news = newsOf(closed, now);
  if (news) return news;
  if (isPaused) return { state: "paused", label: "Paused", help: RESUME, isCalm: true };
  return {
    state: agent,
    label: words.resting,
    help: words.help,
    prompt: agent === "idle" ? prompt : "",
    isCalm: true,
  };
}

export function troubleLook(isRunning: boolean, origin: string): Look {
  const allow = `If it stays so, run “redline doctor”. This origin may need “redline allow ${origin}”.`;
  const start = "Open Redline, or run “redline serve”. This page connects by itself.";
  const label = isRunning ? "Redline refuses this page" : "Redline not running";
  return { state: "offline", label, help: isRunning ? allow : start, isCalm: true };
}

export function outcomeOf({ status, verdict, isChecking }: Closed): string {
  if (status === "dismissed") return "Dismissed by the agent";
  return isChecking ? "Checking…" : OUTCOMES[verdict ?? "unknown"];
}

/** The worst of the latest outcomes. Only what a page has measured is green. */
function newsOf(closed: Closed[], now: number): Look | undefined {
  if (closed.some(({ isChecking }) => isChecking)) return { state: "working", label: "Checking…" };
  const [last] = closed;
  if (!last || now - Date.parse(last.at) >= NEWS_MS) return undefined;
  const burst = closed.filter(({ at }) => Date.parse(last.at) - Date.parse(at) < BURST_MS);
  const doubtful = burst.find(({ verdict }) => verdict === "partial" || verdict === "not_found");
  if (doubtful) return { state: "doubtful", label: outcomeOf(doubtful) };
  const state = last.status === "resolved" && last.verdict === "matched" ? "applied" : "closed";
  return { state, label: outcomeOf(last), isCalm: true };
}

function counted(state: string, words: string, count: number, help?: string): Look {
  return { state, label: count > 1 ? `${words} (${count})` : words, help };
}
