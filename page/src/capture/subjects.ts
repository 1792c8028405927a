// Chooses what each of an edit's pictures shows. A still that cannot be made is left out.

import { sleep } from "../frame/clock";
import type { Sight, Subject } from "../measure/reading";
import type { Surroundings } from "../pin/find";
import { locateShown } from "../pin/locator";
import type { Outline } from "../pin/outline";
import { overlayEditOf } from "../preview/overlay";
import type { Previews } from "../preview/previews";
import type { Edit } from "../protocol";
import { MAX_SUBJECT, Still } from "./still";

/** The preview is taken out of the copy, and the page keeps it. `former` is where a moved element stood. */
export function stillBefore(
  edit: Edit,
  element: HTMLElement,
  former: Surroundings,
  previews: Previews,
): Still | undefined {
  const originalText = edit.text ? previews.textFromCode(element) : undefined;
  const isMoved = edit.destination !== null && previews.isMoved(element);
  if (isMoved && !former.parent) return undefined;
  const subject = subjectOf(edit, element, isMoved ? former.parent : element.parentElement);
  const also = [element, ...Object.values(former)].filter((one) => one !== undefined);
  const still = previews.withoutStyles(() => attempt(subject, also));
  const copy = still?.copyOf(element);
  if (!still || !copy) return undefined;
  if (originalText !== undefined && originalText !== copy.textContent) copy.textContent = originalText;
  if (isMoved) still.copyOf(former.parent)?.insertBefore(copy, still.copyOf(former.next) ?? null);
  return still;
}

/** Newer overlays take their preview back as they send. */
export function stillAsked(edit: Edit, element: HTMLElement): Still | undefined {
  const isPreviewed = overlayEditOf(element) && (edit.styles.length > 0 || edit.text || edit.destination);
  return isPreviewed ? attempt(subjectOf(edit, element, element.parentElement)) : undefined;
}

/** Gives a way to make the still once the check's answer is on its way. `previews` are those of the user's page. */
export function laterStill(
  subject: Subject,
  sight: Sight,
  outline: Outline,
  previews?: Previews,
): (() => Promise<Still | undefined>) | undefined {
  if (!subject.wantsPicture || sight.is === "notShown" || sight.is === "ambiguous") return undefined;
  const make = (): Still | undefined =>
    stillAfter(subject, sight.is === "measured" ? sight.element : undefined, outline);
  return async () => {
    await sleep(0);
    return previews ? previews.withoutStyles(make) : make();
  };
}

/** With no `element`, it shows the place that the element has left. */
function stillAfter(
  { edit, pin }: Subject,
  element: HTMLElement | undefined,
  outline: Outline,
): Still | undefined {
  if (element) return attempt(subjectOf(edit, element, element.parentElement));
  const [parent, previous, next] = [pin.parent, pin.previous, pin.next].map((one) =>
    locateShown(one, outline),
  );
  const subject = parent && fits(parent) ? parent : (previous ?? next);
  return subject && attempt(subject);
}

/** A move or a deletion shows only among the siblings. */
function subjectOf(edit: Edit, element: HTMLElement, parent: HTMLElement | null | undefined): HTMLElement {
  const isAboutPlace = edit.destination !== null || edit.deleted || edit.restored;
  return isAboutPlace && parent && fits(parent) ? parent : element;
}

function fits(element: HTMLElement): boolean {
  return (
    element.localName !== "html" && element.offsetHeight > 0 && element.offsetHeight <= MAX_SUBJECT.height
  );
}

function attempt(subject: HTMLElement, also?: Element[]): Still | undefined {
  try {
    return new Still(subject, also);
  } catch {
    return undefined;
  }
}
