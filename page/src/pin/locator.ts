// Describes an element, and finds it again in another load of the page or after its code has changed.

import type { Locator } from "../protocol";
import { fileOf } from "../trail/use";
import { isVisible, type Outline } from "./outline";
import { fit, hasSamePath, isTwin, type Signs, signsOf, stateOf } from "./signs";

export type Found = HTMLElement | "gone" | "ambiguous";

/** These are seldom there without a click or a hover. */
const OPENED =
  "dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]";
/** The least part of its signs that an element must keep, to be known by them alone. */
const LEAST_FIT = 0.6;

interface Candidate {
  element: HTMLElement;
  signs: Signs;
}

const candidatesByTag = new WeakMap<Outline, Map<string, Candidate[]>>();

/** `changes` replace signs that the edit itself is about to change. */
export function describe(
  element: HTMLElement,
  outline: Outline,
  beforeUse: WeakSet<Element> | undefined,
  changes: Partial<Signs> = {},
): Locator {
  const signs = { ...signsOf(element, outline), ...changes };
  const all = candidates(outline, signs.tag);
  const twins = all.filter((candidate) => isTwin(signs, candidate.signs));
  let rival = 0;
  for (const other of all) {
    if (other.element !== element) rival = Math.max(rival, fit(signs, other.signs, rival));
  }
  return {
    ...signs,
    ordinal: [
      Math.max(
        0,
        twins.findIndex((twin) => twin.element === element),
      ),
      twins.length,
    ],
    rival,
    state: stateOf(element).join(" "),
    isFromLoad: (beforeUse?.has(element) ?? true) && !element.closest(OPENED),
    isVisible: isVisible(element),
  };
}

/** `neighbours` stood next to it, and may have taken its place. */
export function locate(locator: Locator, outline: Outline, neighbours: Locator[] = []): Found {
  const [place, twinsBefore] = locator.ordinal;
  const all = candidates(outline, locator.tag);
  const twins = all.filter(({ signs }) => isTwin(locator, signs));
  // A new text may have been given to another element, and many elements have no text at all.
  const isKnownByText = locator.texts.length === 1 && locator.texts[0] !== "";
  if (isKnownByText && twinsBefore === 1 && twins[0] && twins.length === 1) return twins[0].element;

  const perfect = fit(locator, locator);
  const best = bestOf(locator, all);
  if (best && best.score >= Math.max((locator.rival + perfect) / 2, LEAST_FIT * perfect)) return best.element;

  const inPlace = all.find(
    ({ signs }) =>
      hasSamePath(locator, signs) &&
      fileOf(signs.mark) === fileOf(locator.mark) &&
      (isTwin(locator, signs) || !neighbours.some((neighbour) => isTwin(neighbour, signs))),
  );
  if (twins.length < twinsBefore || twins.length === 0) {
    return inPlace?.element ?? withOtherTag(locator, outline) ?? "gone";
  }
  const sameOrder = twins.length === twinsBefore && locator.path.length > 0 ? twins[place] : undefined;
  return (inPlace ?? bestOf(locator, twins) ?? sameOrder)?.element ?? "ambiguous";
}

/** The element, if it is found and still shows. */
export function locateShown(locator: Locator | null, outline: Outline): HTMLElement | undefined {
  const found = locator && locate(locator, outline);
  return found && typeof found !== "string" && isVisible(found) ? found : undefined;
}

export function twinsOf(locator: Locator, outline: Outline): HTMLElement[] {
  const twins = candidates(outline, locator.tag).filter(({ signs }) => isTwin(locator, signs));
  return twins.map(({ element }) => element);
}

/** A button may have become a link. It then has the same text, between the same words. */
function withOtherTag(locator: Locator, outline: Outline): HTMLElement | undefined {
  const elements = outline.elements.filter((element) => {
    const text = outline.text(element);
    if (!text || element.localName === locator.tag || !locator.texts.includes(text)) return false;
    return outline.context(element).every((words, at) => words === locator.context[at]);
  });
  return bestOf(
    locator,
    elements.map((element) => ({ element, signs: signsOf(element, outline) })),
  )?.element;
}

/** None if the two best fit equally well. */
function bestOf(locator: Locator, among: Candidate[]): { element: HTMLElement; score: number } | undefined {
  let best: { element: HTMLElement; score: number } | undefined;
  let isTied = false;
  for (const { element, signs } of among) {
    const score = fit(locator, signs, best?.score);
    if (score === best?.score) isTied = true;
    if (!best || score > best.score) [best, isTied] = [{ element, score }, false];
  }
  return isTied ? undefined : best;
}

function candidates(outline: Outline, tag: string): Candidate[] {
  const byTag = candidatesByTag.get(outline) ?? new Map<string, Candidate[]>();
  candidatesByTag.set(outline, byTag);
  let found = byTag.get(tag);
  if (!found) {
    const elements = outline.elements.filter((element) => element.localName === tag);
    found = elements.map((element) => ({ element, signs: signsOf(element, outline) }));
    byTag.set(tag, found);
  }
  return found;
}
