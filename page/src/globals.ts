// What Redline's scripts leave on the page's window for each other, and for the overlay.

import type { AnnotationId, Locator, Task } from "./protocol";

export interface OverlayConfig {
  bootstrapUrl?: string;
  workspaceId?: string;
  projectFingerprint?: { path?: string };
}

export interface LoggedError {
  text: string;
  /** False for a rejected promise, which seldom stops a page from working. */
  isThrown: boolean;
  at: number;
}

/** What the script that loads with every page has seen of it. */
export interface PageHistory {
  errors: LoggedError[];
  /** The log of errors began before the app's code ran. */
  isComplete: boolean;
  /** When the dev server last sent new code, as far as the page's requests show. */
  updatedAt: number;
  /** The elements that there were before the user first clicked or typed at this address. */
  beforeUse(): WeakSet<Element> | undefined;
}

/** What `client.js` gives to `measure.js`. */
export interface Client {
  origin: string;
  pageId: string;
  history: PageHistory;
  post(route: string, body: unknown): Promise<unknown>;
}

/** What `measure.js` gives to `client.js`. */
export interface Tasks {
  run(task: Task): void;
  /** An annotation's element, if this page shows it. */
  find(id: AnnotationId, locator: Locator | null): HTMLElement | undefined;
  /** Takes an edit's preview off the page. Returns whether the overlay had kept the edit. */
  takeBack(id: AnnotationId, open: AnnotationId[]): boolean;
}

export type StartTasks = (client: Client) => Tasks;

/** The name of the frame in which a check loads the page. */
export const FRAME_NAME = "redline-check";

declare global {
  interface Window {
    __MADE_REFINE_CONFIG__?: { mcp?: OverlayConfig };
    __REACT_DEVTOOLS_GLOBAL_HOOK__?: { renderers?: unknown };
    __REDLINE__?: { startTasks?: StartTasks; shownPasswords?: WeakSet<Node> };
    __REDLINE_ERRORS__?: LoggedError[];
    /** It has a `root` while the overlay is Redline's, and not the app's own. */
    __REDLINE_OVERLAY__?: { root?: Element };
    /** By a React element's props: the `file:line:column` at which it is written. */
    __REDLINE_USES__?: WeakMap<object, string>;
  }
}
