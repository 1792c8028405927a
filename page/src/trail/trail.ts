// Reads off an element where its code is: its own mark, and where the components that made it are used.

import { isVisible, type Outline } from "../pin/outline";
import type { Location, Trail } from "../protocol";
import { ReactUses, serverUse } from "./react";
import { recordedPlace, svelteUses, vueUses } from "./templates";
import { markOf, type Use } from "./use";

const MAX_PLACES = 24;
const MAX_TEXTS = 3;
const TEXT_CHARS = 300;
/** This bounds the time that a pin takes. */
const MAX_COUNTED = 3000;

export function trailOf(element: HTMLElement, outline: Outline): Trail {
  const react = new ReactUses(element);
  const usesOf = (node: Element): Use[] => [...react.of(node), ...vueUses(node), ...svelteUses(node)];
  const around: string[] = [];
  for (let node = element.parentElement; node; node = node.parentElement) around.push(markOf(node));
  return {
    mark: locations([markOf(element)])[0] ?? recordedPlace(element) ?? null,
    uses: locations(usesOf(element).map(({ place }) => place)),
    around: locations(around),
    serverComponents: react.serverComponents(element),
    instances: countInstances(element, outline, (node) => usesOf(node)[0] ?? serverUse(node)),
    language: element.closest("[lang]")?.getAttribute("lang") ?? "",
    ownTexts: firstTexts(element),
    texts: outline.sampleTexts(element),
  };
}

function countInstances(
  element: Element,
  outline: Outline,
  useOf: (node: Element) => Use | undefined,
): number | null {
  const mark = markOf(element);
  if (mark) return outline.elements.filter((other) => markOf(other) === mark).length;
  // One use of a library's component may make several elements.
  const own = useOf(element);
  const alike = outline.elements.filter((other) => other.localName === element.localName && !markOf(other));
  if (!own || recordedPlace(element) || alike.length > MAX_COUNTED) return null;
  const uses = alike.map(useOf).filter((use) => use?.place === own.place);
  return new Set(uses.map((use) => use?.instance)).size;
}

/** As they are written, before any style has changed their case. */
function firstTexts(element: Element): string[] {
  const texts: string[] = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && texts.length < MAX_TEXTS; node = walker.nextNode()) {
    const text = node.nodeValue?.trim() ?? "";
    if (/\p{L}/u.test(text) && text.length <= TEXT_CHARS && isShown(node)) texts.push(text);
  }
  return texts;
}

function isShown({ parentElement }: Node): boolean {
  return parentElement !== null && isVisible(parentElement);
}

function locations(places: string[]): Location[] {
  const parsed = places.flatMap((place) => {
    const [, file, line, column] = /^(.+):(\d{1,9}):(\d{1,9})$/.exec(place) ?? [];
    return file ? [{ file, line: Number(line), column: Number(column) }] : [];
  });
  return parsed.slice(0, MAX_PLACES);
}
