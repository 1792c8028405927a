// Loads a page anew, and reads edits in it once it has settled.

import type { Still } from "../capture/still";
import { laterStill } from "../capture/subjects";
import { cachedFiles } from "../frame/cache";
import { sleep } from "../frame/clock";
import { Frame } from "../frame/frame";
import { mediaLists } from "../frame/scheme";
import { Outline } from "../pin/outline";
import { UNNAMED_BOUNDARY_ERROR } from "../preview/react";
import type { Scene } from "../protocol";
import { hasStarted } from "../started";
import { buildErrors, errorKey, isFailure, shownErrors } from "./errors";
import { type Look, lookOf } from "./look";
import { isAllMet, read, type Sight, type Subject } from "./reading";

/** How long a page must rest before a reading counts. React holds back what was suspended for 300 ms. */
const QUIET_MS = { met: 60, unmet: 400, missing: 1200, blank: 3000 };
/** For a page that never rests, a reading counts once it has held for this much longer. */
const RESTLESS_MS = 1000;
/** The same for a page with a request that stays open. */
const LOADING_MS = 3000;
const START_TIMEOUT_MS = 4000;
const SETTLE_TIMEOUT_MS = 20_000;
const TICK_MS = 25;

export interface FreshLooks {
  looks: Look[];
  /** The frame's size and scheme make each of the page's media queries come out as in the user's window. */
  isSameLayout: boolean;
  cachedFiles: string[];
  servedAt: number;
}

interface Glance {
  subject: Subject;
  sight: Sight;
  errors: Pick<Look, "errors" | "failure">;
}

export async function lookFresh(
  address: string,
  scene: Scene,
  subjects: Subject[],
  redline: string,
): Promise<FreshLooks | "serverDown" | "notLoaded" | "left"> {
  const frame = await Frame.open(address, scene, redline);
  if (typeof frame === "string") return frame;
  let stills = Promise.resolve<Still | undefined>(undefined);
  try {
    const settled = await settle(frame, scene, subjects);
    // One after another, and each after the page has had its turn. The frame stays until they are made.
    for (const look of typeof settled === "string" ? [] : settled.looks) {
      if (!look.still) continue;
      const still = stills.then(look.still).catch(() => undefined);
      look.still = () => still;
      stills = still;
    }
    return settled;
  } finally {
    void stills.then(() => frame.close());
  }
}

async function settle(
  frame: Frame,
  scene: Scene,
  subjects: Subject[],
): Promise<FreshLooks | "notLoaded" | "left"> {
  const startedAt = Date.now();
  let [summary, heldSince] = ["", startedAt];
  while (Date.now() - startedAt < SETTLE_TIMEOUT_MS) {
    const lookedAt = Date.now();
    const page = frame.document;
    if (!page) return "left";
    const outline = new Outline(page);
    const glances = subjects.map((subject) => glance(frame, subject, outline));
    const latest = JSON.stringify(
      glances.map(({ sight, errors }) => [sight.is, isAllMet(sight), errors.failure]),
    );
    if (latest !== summary) [summary, heldSince] = [latest, Date.now()];

    const needed = Math.max(...glances.map(quietNeeded));
    const { isLoading, quietMs } = frame.activity;
    const heldMs = Date.now() - heldSince;
    const hasRested = isLoading
      ? heldMs >= needed + LOADING_MS
      : quietMs >= needed || heldMs >= needed + RESTLESS_MS;
    const isRunning = hasStarted(page) || glances.every(({ errors }) => errors.failure);
    if (hasRested && (isRunning || Date.now() - startedAt > START_TIMEOUT_MS)) {
      const isElsewhere = page.location.pathname !== scene.page.path;
      const looks = glances.map(({ subject, sight, errors }) => {
        if (isElsewhere) return lookOf({ is: "notShown" }, outline, errors);
        return { ...lookOf(sight, outline, errors), still: laterStill(subject, sight, outline) };
      });
      return {
        looks,
        isSameLayout: hasSameLayout(page),
        cachedFiles: cachedFiles(page),
        servedAt: frame.servedAt,
      };
    }
    // The page needs the processor more than this does.
    await sleep(Math.max(TICK_MS, 3 * (Date.now() - lookedAt)));
  }
  return "notLoaded";
}

function glance(frame: Frame, subject: Subject, outline: Outline): Glance {
  const { pin } = subject;
  const page = outline.document;
  const sight = read(subject, outline);
  const isNew = (text: string): boolean => !pin.errors.includes(errorKey(text));
  const status = frame.status >= 500 ? [`The server answered with status ${frame.status}.`] : [];
  const built = buildErrors(page).filter(isNew);
  const shown = shownErrors(page).filter(isNew);
  const named = shown.flatMap((text) =>
    text === UNNAMED_BOUNDARY_ERROR ? [...frame.reported.slice(-1), text] : text,
  );

  // The app's own log starts at the same point as that of the page which made the pin.
  const comparable = (pin.knowsAllErrors && page.defaultView?.__REDLINE_ERRORS__) || [];
  const isMissing = sight.is !== "measured" || !sight.element;
  const logged = (isMissing && !isAllMet(sight) ? frame.errors : comparable).filter(({ text }) =>
    isNew(text),
  );
  const isThrown = logged.some(isFailure);

  const errors = [...named, ...logged.map(({ text }) => text), ...status];
  if (built.length > 0 || status.length > 0) return { subject, sight, errors: { errors, failure: "build" } };
  return { subject, sight, errors: { errors, failure: shown.length > 0 || isThrown ? "run" : undefined } };
}

function quietNeeded({ sight, errors }: Glance): number {
  // The dev server's own words follow a script that did not load.
  if (errors.failure)
    return errors.errors.every((text) => /did not load|status 5/.test(text))
      ? QUIET_MS.missing
      : QUIET_MS.unmet;
  if (sight.is === "lost") return sight.hasSurroundings ? QUIET_MS.missing : QUIET_MS.blank;
  if (sight.is !== "measured") return QUIET_MS.unmet;
  return isAllMet(sight) && sight.element ? QUIET_MS.met : QUIET_MS.unmet;
}

function hasSameLayout(page: Document): boolean {
  const frame = page.defaultView;
  if (!frame) return false;
  if (frame.innerWidth === innerWidth && frame.innerHeight === innerHeight) return true;
  const queries = new Set(mediaLists(document).map(({ mediaText }) => mediaText));
  return [...queries].every((query) => frame.matchMedia(query).matches === matchMedia(query).matches);
}
