// Notes an edit's element, and what the code gives it, so that any page of the app can check the edit later.

import type { PageHistory } from "../globals";
import { takeCensus } from "../measure/census";
import { errorKey, shownErrors } from "../measure/errors";
import { describePlace, neighboursOf, offsetOf } from "../measure/place";
import { displayStyle } from "../measure/styles";
import { labelOf, plainText } from "../measure/text";
import { codePlace } from "../preview/code-place";
import { overlayEditOf } from "../preview/overlay";
import type { Previews } from "../preview/previews";
import type { Edit, Locator, Neighbours, Pin, Trail } from "../protocol";
import { trailOf } from "../trail/trail";
import { findDestination, findElement, type Surroundings } from "./find";
import { describe } from "./locator";
import { Outline, squeeze } from "./outline";
import { currentScene } from "./scene";
import type { Signs } from "./signs";

const VALUE_CHARS = 200;

export interface Pinned {
  pin: Pin;
  trail: Trail;
  element: HTMLElement;
  /** Where a moved element stood. */
  former: Surroundings;
}

/** None if this page does not have the element. */
export function pinEdit(edit: Edit, history: PageHistory, previews: Previews): Pinned | undefined {
  if (edit.page && edit.page.path !== location.pathname) return undefined;
  const outline = new Outline(document);
  const element = findElement(edit, outline);
  if (!element) return undefined;
  previews.remember(edit, element);

  // A moved element and its neighbours trade places, so their paths say nothing.
  const placeless = edit.destination ? { path: [] } : {};
  const locatorOf = (node: HTMLElement | undefined, changes: Partial<Signs> = {}): Locator | null =>
    node ? describe(node, outline, history.beforeUse(), changes) : null;
  const texts = edit.text ? { texts: [squeeze(edit.text.newText), squeeze(edit.text.originalText)] } : {};
  const locatorsOf = ({ parent, previous, next }: Surroundings): Neighbours => ({
    parent: locatorOf(parent),
    previous: locatorOf(previous, placeless),
    next: locatorOf(next, placeless),
  });
  const around = surroundings(edit, element, outline);
  const former = edit.destination ? formerPlace(element, outline) : {};
  const locators = {
    target: describe(element, outline, history.beforeUse(), { ...placeless, ...texts }),
    label: labelOf(element),
    ...locatorsOf(around),
    formerPlace: edit.destination && locatorsOf(former),
    askedPlace: edit.destination && describePlace(around),
  };
  const scene = currentScene();
  const errors = [...history.errors.map(({ text }) => text), ...shownErrors(document)];
  const [load] = performance.getEntriesByType("navigation");
  const pin = previews.withoutStyles(() => ({
    ...locators,
    offset: offsetOf(element),
    before: valuesBefore(edit, element, former),
    census: takeCensus(edit, element, outline),
    scene,
    errors: errors.map(errorKey),
    knowsAllErrors: history.isComplete && load?.name === location.href,
  }));
  return { pin, trail: trailOf(element, outline), element, former };
}

/** While the preview shows the move, only the framework still knows. */
function formerPlace(element: HTMLElement, outline: Outline): Surroundings {
  if (!overlayEditOf(element)?.move) return placeOf(element, outline);
  const { parent, previous, next } = codePlace(element) ?? {};
  return { parent, previous, next };
}

function surroundings(edit: Edit, element: HTMLElement, outline: Outline): Surroundings {
  const isPreviewed = !!overlayEditOf(element)?.move;
  if (edit.destination && !isPreviewed) return findDestination(edit.destination, element, outline);
  return placeOf(element, outline);
}

function placeOf(element: HTMLElement, outline: Outline): Surroundings {
  const parent = element.parentElement ?? undefined;
  return { parent: parent && outline.has(parent) ? parent : undefined, ...neighboursOf(element) };
}

function valuesBefore(edit: Edit, element: HTMLElement, former: Surroundings): Record<string, string> {
  const before: [string, string][] = edit.styles.map(([property]) => [
    property,
    displayStyle(element, property),
  ]);
  if (edit.text) before.push(["text", plainText(edit.text.originalText)]);
  if (edit.destination) before.push(["place", describePlace(former)]);
  if (edit.deleted) before.push(["presence", "shown"]);
  return Object.fromEntries(before.map(([property, value]) => [property, value.slice(0, VALUE_CHARS)]));
}
