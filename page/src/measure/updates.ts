// An agent may resolve the instant it has saved, before the dev server has noticed. This knows when it has.

import { Activity } from "../frame/activity";
import { sleep, waitFor } from "../frame/clock";
import type { PageHistory } from "../globals";
import { overlayHost } from "../overlay-host";

/** Files that are saved together reach the dev server one after another. */
const LEAST_WAIT_MS = 60;
const FIRST_WAIT_MS = 1000;
/** By then a dev server has seen any change. One that sends no update for it has none to send. */
const LONGEST_WAIT_MS = 2500;
/** A hot update is drawn a moment after its code has come. */
const DRAWN_MS = 120;
const DRAWN_TIMEOUT_MS = 800;
const START_MS = 2000;
/** React holds back what was suspended for 300 ms. */
const SUSPENSE_MS = 350;

/** `savedAt` is the time of the last save, and 0 if there was none. */
export class Updates {
  readonly #activity = new Activity();

  constructor(private readonly history: PageHistory) {
    this.#activity.watchChanges(document);
  }

  /** The page has fetched new code, or has changed, which is the only sign that Turbopack gives. */
  hasSign(savedAt: number): boolean {
    return Math.max(this.history.updatedAt, this.#activity.changedAt) >= savedAt;
  }

  /** Whether a load may have been given older code than there is. A dev server that is compiling serves late. */
  mayBeStale(savedAt: number, load: { startedAt: number; servedAt: number; isMet: boolean }): boolean {
    const { updatedAt } = this.history;
    // Such a server has long noticed the save, and sends the user's page its update after the load's own code.
    const hasWaited = load.startedAt >= savedAt + FIRST_WAIT_MS;
    if (updatedAt > load.servedAt) return !(load.isMet && hasWaited);
    return !load.isMet && updatedAt < savedAt && load.servedAt < savedAt + LONGEST_WAIT_MS;
  }

  async beforeFirstLoad(savedAt: number): Promise<void> {
    await waitFor(
      () => Date.now() >= savedAt + LEAST_WAIT_MS && this.hasSign(savedAt),
      savedAt + FIRST_WAIT_MS,
    );
  }

  async beforeLastLoad(savedAt: number): Promise<void> {
    await waitFor(() => this.history.updatedAt >= savedAt, savedAt + LONGEST_WAIT_MS);
  }

  /** Until `isDrawn`, or else for as long as a busy page may take over an update. */
  async untilLatest(savedAt: number, isDrawn: () => boolean): Promise<void> {
    const deadline = Math.max(savedAt, this.history.updatedAt) + LONGEST_WAIT_MS;
    while (savedAt > 0 && Date.now() < deadline && !isDrawn()) await sleep(DRAWN_MS);
  }

  /** Until a page that has just been opened shows its app. */
  async untilStarted(): Promise<void> {
    const startedAt = Date.now();
    const isStarted = (): boolean =>
      document.readyState !== "loading" &&
      (overlayHost() !== null || Date.now() - performance.timeOrigin > START_MS) &&
      Math.min(this.#activity.quietMs, Date.now() - startedAt) >= SUSPENSE_MS;
    await waitFor(isStarted, startedAt + START_MS);
  }

  /** Until the user's page shows the new code, if it is going to. `isKnown` says that a fresh load has it. */
  async untilDrawn(savedAt: number, isKnown: boolean): Promise<void> {
    await waitFor(() => this.hasSign(savedAt), savedAt + (isKnown ? FIRST_WAIT_MS : LONGEST_WAIT_MS));
    const isDrawn = (): boolean =>
      Math.min(this.#activity.quietMs, Date.now() - this.history.updatedAt) >= DRAWN_MS;
    await waitFor(isDrawn, Date.now() + DRAWN_TIMEOUT_MS);
  }
}
