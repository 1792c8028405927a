// Makes the checks that Redline asks for, one page load at a time, and answers them.

import type { CaptureQueue } from "../capture/queue";
import type { Client } from "../globals";
import { pinEdit } from "../pin/pin";
import { isCurrentAddress } from "../pin/scene";
import type { Previews } from "../preview/previews";
import type { AnnotationId, Check, CheckAnswer, Task } from "../protocol";
import { canLookLive, lookLive } from "./live-look";
import { type Answer, decide, isEnough, type Look, unable } from "./look";
import { lookAtNewest } from "./newest";
import { isAllMet, type Subject } from "./reading";
import { Updates } from "./updates";

/** An older check loads no page but the one that the user has open. */
const RECENT_MS = 30_000;
const RETRY_DELAY_MS = 400;

interface Job extends Check {
  /** 0 if no file was saved. */
  savedAt: number;
  wantsPicture: boolean;
}

type PinnedJob = Job & Subject;

export class Checker {
  readonly #updates: Updates;
  readonly #due = new Map<AnnotationId, Job>();
  /** Those whose element this page does not show now. The user may yet open it. */
  readonly #notShown = new Map<AnnotationId, Job>();
  #open: AnnotationId[] = [];
  #isRunning = false;

  constructor(
    private readonly client: Client,
    private readonly previews: Previews,
    private readonly captures: CaptureQueue,
  ) {
    this.#updates = new Updates(client.history);
    let timer = 0;
    const retrySoon = (): void => {
      clearTimeout(timer);
      if (this.#notShown.size > 0) timer = window.setTimeout(() => this.#retry(), RETRY_DELAY_MS);
    };
    for (const type of ["click", "keyup", "popstate", "resize"]) addEventListener(type, retrySoon, true);
    window.navigation?.addEventListener("currententrychange", retrySoon);
  }

  add({ checks, open, wantsPictures }: Extract<Task, { task: "check" }>): void {
    this.#open = open;
    for (const check of checks) {
      this.#notShown.delete(check.edit.id);
      this.#due.set(check.edit.id, {
        ...check,
        wantsPicture: wantsPictures,
        savedAt: check.savedMsAgo === null ? 0 : Date.now() - check.savedMsAgo,
      });
    }
    void this.#run();
  }

  #retry(): void {
    for (const [id, job] of this.#notShown) {
      const pinned = this.#pinned(job);
      if (!pinned || !this.#isShown(pinned)) continue;
      this.#notShown.delete(id);
      this.#due.set(id, job);
    }
    void this.#run();
  }

  async #run(): Promise<void> {
    if (this.#isRunning) return;
    this.#isRunning = this.captures.isHeld = true;
    try {
      while (this.#due.size > 0) {
        const jobs = [...this.#due.values()];
        this.#due.clear();
        await this.#checkAll(jobs);
      }
    } finally {
      this.#isRunning = this.captures.isHeld = false;
    }
  }

  async #checkAll(jobs: Job[]): Promise<void> {
    const savedAt = Math.max(...jobs.map((job) => job.savedAt));
    await this.#updates.beforeFirstLoad(savedAt);
    // These are looked for in this page first, which may have only just opened.
    if (jobs.some((job) => !job.pin || !isRecent(job))) await this.#updates.untilStarted();
    const byScene = new Map<string, PinnedJob[]>();
    for (const job of jobs) {
      const pinned = this.#pinned(job);
      if (pinned && this.#isWorthLoading(pinned)) {
        const scene = JSON.stringify(pinned.pin.scene);
        byScene.set(scene, [...(byScene.get(scene) ?? []), pinned]);
      } else {
        this.#answer(job, unable("notShown"));
      }
    }
    for (const sameScene of byScene.values()) await this.#checkScene(sameScene, savedAt);
  }

  /** An edit that was sent with no page connected is pinned now, which cannot say how things were before. */
  #pinned(job: Job): PinnedJob | undefined {
    if (job.pin) return { ...job, pin: job.pin };
    const pin = pinEdit(job.edit, this.client.history, this.previews)?.pin;
    if (!pin) return undefined;
    const page = job.edit.page ?? pin.scene.page;
    const prefersDark =
      page.colorScheme === pin.scene.page.colorScheme ? pin.scene.prefersDark : page.colorScheme === "dark";
    return { ...job, pin: { ...pin, census: {}, scene: { ...pin.scene, page, prefersDark } } };
  }

  /** A check may stay due for long, and must not cost every page of the app a second load. */
  #isWorthLoading(job: PinnedJob): boolean {
    if (isRecent(job)) return true;
    const { scene, target } = job.pin;
    return (isCurrentAddress(scene) && target.isFromLoad && !job.awaitsMerge) || this.#isShown(job);
  }

  #isShown(job: PinnedJob): boolean {
    if (!isCurrentAddress(job.pin.scene)) return false;
    const live = lookLive(job, this.previews, this.client.history, job.savedAt);
    return job.awaitsMerge ? isAllMet(live.finding) : live.finding.is !== "unable";
  }

  async #checkScene(jobs: PinnedJob[], savedAt: number): Promise<void> {
    const { history } = this.client;
    const [{ pin }] = jobs as [PinnedJob];
    const fresh = await lookAtNewest(pin.scene, jobs, this.client.origin, this.#updates, savedAt);
    const isUsed = history.beforeUse() !== undefined;
    // Taking a preview back before the update has come would show the old look for a moment.
    if (isCurrentAddress(pin.scene))
      await this.#updates.untilDrawn(
        savedAt,
        fresh.looks.every((look) => isEnough(look, isUsed)),
      );
    for (const job of jobs) {
      if (!job.awaitsMerge) this.previews.clearMove(job.edit.id, this.#open);
    }
    for (const [at, job] of jobs.entries()) {
      const look = fresh.looks[at] ?? unable("notLoaded");
      const needsLive = !isEnough(look, isUsed) && canLookLive(job, fresh.isSameLayout);
      const lookNow = (): Look => lookLive(job, this.previews, history, job.savedAt);
      // A fresh load lacks what is in a dialog, so the verdict then rests on this page having drawn its update.
      if (needsLive && look.finding.is === "unable")
        await this.#updates.untilLatest(job.savedAt, () => isAllMet(lookNow().finding));
      const live = needsLive ? lookNow() : undefined;
      const isUpdated = this.#updates.hasSign(job.savedAt);
      const answer = decide(look, live, { isUsed, isUpdated, knowsAllErrors: job.pin.knowsAllErrors });
      // With no file saved, an element that is missing was never in the code.
      const isChance = job.edit.deleted && job.savedAt === 0 && isAllMet(answer.finding);
      this.#answer(job, isChance ? unable("ambiguous") : answer);
    }
  }

  #answer(job: Job, { finding, errors, still }: Answer): void {
    const readings = finding.is === "measured" ? finding.readings : [];
    const isTextMet = readings.some(({ property, isMet }) => property === "text" && isMet);
    const isOver = !job.awaitsMerge || isAllMet(finding);
    const isForgotten = isOver && this.previews.clear(job.edit.id, this.#open, isTextMet);
    if (finding.is === "unable" && finding.obstacle === "notShown") this.#notShown.set(job.edit.id, job);
    const answer: CheckAnswer = {
      pageId: this.client.pageId,
      number: job.number,
      finding,
      errors,
      isForgotten,
    };
    // The check stays due, and comes again when this page has reconnected.
    this.client.post("check", answer).catch(() => {});
    const { edit, pin, number } = job;
    if (isOver && pin)
      void still?.().then((made) =>
        this.captures.add({ id: edit.id, role: "after", check: number }, made, pin.scene),
      );
  }
}

function isRecent({ isLate, savedAt, awaitsMerge }: Job): boolean {
  return !awaitsMerge && (!isLate || Date.now() - savedAt < RECENT_MS);
}
