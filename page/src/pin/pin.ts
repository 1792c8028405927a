// Notes an edit's element, and what the code gives it, so that any page of the app can check the edit later.

import type { PageHistory } from "../globals";
import { takeCensus } from "../measure/census";
import { errorKey, shownErrors } from "../measure/errors";
import { describePlace, neighboursOf, offsetOf } from "../measure/place";
import { displayStyle } from "../measure/styles";
import { plainText } from "../measure/text";
import { overlayEditOf } from "../preview/overlay";
import type { Previews } from "../preview/previews";
import { reactPlace } from "../preview/react";
import type { Edit, Locator, Pin } from "../protocol";
import { findDestination, findElement, type Surroundings } from "./find";
import { describe } from "./locator";
import { Outline, squeeze } from "./outline";
import { currentScene } from "./scene";
import type { Signs } from "./signs";

const VALUE_CHARS = 200;

/** `null` if this page does not have the element. */
export function pinEdit(edit: Edit, history: PageHistory, previews: Previews): Pin | null {
  if (edit.page && edit.page.path !== location.pathname) return null;
  const outline = new Outline(document);
  const element = findElement(edit, outline);
  if (!element) return null;
  previews.remember(edit, element);

  // A moved element and its neighbours trade places, so their paths say nothing.
  const placeless = edit.destination ? { path: [] } : {};
  const locatorOf = (node: HTMLElement | undefined, changes: Partial<Signs> = {}): Locator | null =>
    node ? describe(node, outline, history.beforeUse(), changes) : null;
  const texts = edit.text ? { texts: [squeeze(edit.text.newText), squeeze(edit.text.originalText)] } : {};
  const { parent, previous, next } = surroundings(edit, element, outline);
  const locators = {
    target: describe(element, outline, history.beforeUse(), { ...placeless, ...texts }),
    parent: locatorOf(parent),
    previous: locatorOf(previous, placeless),
    next: locatorOf(next, placeless),
  };
  const scene = currentScene();
  const errors = [...history.errors.map(({ text }) => text), ...shownErrors(document)];
  const [load] = performance.getEntriesByType("navigation");
  return previews.withoutStyles(() => ({
    ...locators,
    offset: offsetOf(element),
    before: valuesBefore(edit, element),
    census: takeCensus(edit, element, outline),
    scene,
    errors: errors.map(errorKey),
    knowsAllErrors: history.isComplete && load?.name === location.href,
  }));
}

function surroundings(edit: Edit, element: HTMLElement, outline: Outline): Surroundings {
  const isPreviewed = !!overlayEditOf(element)?.move;
  if (edit.destination && !isPreviewed) return findDestination(edit.destination, element, outline);
  const parent = element.parentElement ?? undefined;
  return { parent: parent && outline.has(parent) ? parent : undefined, ...neighboursOf(element) };
}

function valuesBefore(edit: Edit, element: HTMLElement): Record<string, string> {
  const before: [string, string][] = edit.styles.map(([property]) => [
    property,
    displayStyle(element, property),
  ]);
  if (edit.text) before.push(["text", plainText(edit.text.originalText)]);
  if (edit.destination) before.push(["place", describePlace(reactPlace(element) ?? {})]);
  if (edit.deleted) before.push(["presence", "shown"]);
  return Object.fromEntries(before.map(([property, value]) => [property, value.slice(0, VALUE_CHARS)]));
}
