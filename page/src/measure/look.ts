// What one page shows of an edit, and which page is believed where two differ.

import type { Still } from "../capture/still";
import type { Outline } from "../pin/outline";
import type { CheckAnswer, Finding, Obstacle } from "../protocol";
import { isAllMet, type Sight } from "./reading";

const MAX_ERRORS = 5;

export interface Look {
  finding: Finding;
  /** Those that the page did not have when the edit was made. */
  errors: string[];
  /** Whether they stop the page from being built, or from running. */
  failure: "build" | "run" | undefined;
  /** The classes of the element and its ancestors, and the words around it. They differ with the page's state. */
  setting?: { classes: string; context: string[] };
  /** Of this page, if a picture is wanted. The answer does not wait for it. */
  still?: () => Promise<Still | undefined>;
}

export interface Circumstances {
  /** The user has clicked or typed in their page, which a fresh load knows nothing of. */
  isUsed: boolean;
  /** The user's page has shown a sign of the new code, or there is none. */
  isUpdated: boolean;
  /** A fresh load had no errors but those in the pin, when the edit was made. */
  knowsAllErrors: boolean;
}

export type Answer = Pick<CheckAnswer, "finding" | "errors"> & Pick<Look, "still">;

export function lookOf(sight: Sight, outline: Outline, errors: Pick<Look, "errors" | "failure">): Look {
  if (sight.is === "lost") return { finding: { is: "lost" }, ...errors };
  if (sight.is !== "measured") return { finding: { is: "unable", obstacle: sight.is }, ...errors };
  const finding: Finding = {
    is: "measured",
    readings: sight.readings,
    alsoChanged: sight.alsoChanged(),
    alikeUnchanged: sight.alikeUnchanged(),
  };
  if (!sight.element) return { finding, ...errors };
  const classes: string[] = [];
  for (
    let node: Element | null = sight.element;
    node && node.localName !== "body";
    node = node.parentElement
  ) {
    classes.push(node.getAttribute("class") ?? "");
  }
  return {
    finding,
    ...errors,
    setting: { classes: classes.join("/"), context: outline.context(sight.element) },
  };
}

export function unable(obstacle: Obstacle): Look {
  return { finding: { is: "unable", obstacle }, errors: [], failure: undefined };
}

/** A fresh load that has the change needs no second opinion, unless the user's state may hide it. */
export function isEnough(fresh: Look, isUsed: boolean): boolean {
  return fresh.failure === "build" || (!fresh.failure && isAllMet(fresh.finding) && !isUsed);
}

/**
 * A fresh load has the newest code, but not the user's state. The user's page, `live`, has that state, but may
 * have missed the code. So the fresh load decides, except where it is seen to be in another state.
 */
export function decide(fresh: Look, live: Look | undefined, circumstances: Circumstances): Answer {
  const believed = live && prefersLive(fresh, live, circumstances) ? live : fresh;
  const errors = [...new Set(believed.errors)].slice(0, MAX_ERRORS);
  if (believed.failure) return { finding: { is: "broken" }, errors };
  // Styles always come with a hot update. Some text is read only when a page loads.
  const lacksText =
    believed.finding.is === "measured" &&
    believed.finding.readings.some((one) => one.property === "text" && !one.isMet);
  if (believed === live && lacksText && !circumstances.isUpdated)
    return { finding: unable("notUpdated").finding, errors };
  return { finding: believed.finding, errors, still: believed.still };
}

function prefersLive(fresh: Look, live: Look, { isUsed, isUpdated, knowsAllErrors }: Circumstances): boolean {
  if (fresh.failure === "build") return false;
  // Some pages cannot be loaded directly, since they need what the page before them left in memory.
  if (fresh.failure) return !knowsAllErrors && isUpdated && !live.failure && live.setting !== undefined;
  if (fresh.finding.is === "unable")
    return fresh.finding.obstacle !== "serverDown" && (!!live.failure || live.finding.is !== "unable");
  if (live.failure || live.finding.is !== "measured") return false;
  // Its data may differ with each load.
  if (fresh.finding.is === "lost") return live.setting !== undefined;
  if (!fresh.setting || !live.setting) return false;

  const isOtherLanguage = live.setting.context.every((words, at) => words !== fresh.setting?.context[at]);
  if (isOtherLanguage) return isUsed;
  if (live.setting.classes === fresh.setting.classes) return false;
  return isAllMet(live.finding) ? !isAllMet(fresh.finding) : isUsed && isUpdated;
}
