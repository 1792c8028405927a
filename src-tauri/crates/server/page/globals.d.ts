interface OverlayConfig {
  bootstrapUrl?: string;
  workspaceId?: string;
  projectFingerprint?: { path?: string };
}

interface Window {
  __MADE_REFINE_CONFIG__?: { mcp?: OverlayConfig };
  __REDLINE__?: true;
}

// As the broker's model/page.rs writes them.

interface Question {
  id: string;
  about: string;
  text: string;
}

interface Closed {
  about: string;
  status: "resolved" | "dismissed";
  verdict: "matched" | "partial" | "not_found" | "unknown" | null;
  at: string;
}

interface PageState {
  isLinked: boolean;
  isPaused: boolean;
  agent: "working" | "woken" | "listening" | "idle" | "absent";
  prompt: string;
  waiting: number;
  working: number;
  questions: Question[];
  closed: Closed[];
}

/** What the pill shows. A calm one shrinks to its dot after a moment. */
interface Look {
  state: string;
  label: string;
  help?: string;
  /** What the user can copy, to paste to an idle agent. */
  prompt?: string;
  isCalm?: boolean;
}
