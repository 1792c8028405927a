// Reads off an element where its code is: its own mark, and where the components that made it are used.

import type { Outline } from "../pin/outline";
import type { Location, Trail } from "../protocol";
import { ReactUses } from "./react";
import { svelteUses, vueUses } from "./templates";
import { markOf, type Use } from "./use";

const MAX_PLACES = 24;
/** This bounds the time that a pin takes. */
const MAX_COUNTED = 3000;

export function trailOf(element: HTMLElement, outline: Outline): Trail {
  const react = new ReactUses(element);
  const usesOf = (node: Element): Use[] => [...react.of(node), ...vueUses(node), ...svelteUses(node)];
  const around: string[] = [];
  for (let node = element.parentElement; node; node = node.parentElement) around.push(markOf(node));
  return {
    mark: locations([markOf(element)])[0] ?? null,
    uses: locations(usesOf(element).map(({ place }) => place)),
    around: locations(around),
    serverComponents: react.serverComponents(element),
    instances: countInstances(element, outline, usesOf),
    language: element.closest("[lang]")?.getAttribute("lang") ?? "",
    texts: outline.sampleTexts(element),
  };
}

function countInstances(element: Element, outline: Outline, usesOf: (node: Element) => Use[]): number | null {
  const mark = markOf(element);
  if (mark) return outline.elements.filter((other) => markOf(other) === mark).length;
  // One use of a library's component may make several elements.
  const [own] = usesOf(element);
  const alike = outline.elements.filter((other) => other.localName === element.localName && !markOf(other));
  if (!own || alike.length > MAX_COUNTED) return null;
  const uses = alike.map((other) => usesOf(other)[0]).filter((use) => use?.place === own.place);
  return new Set(uses.map((use) => use?.instance)).size;
}

function locations(places: string[]): Location[] {
  const parsed = places.flatMap((place) => {
    const [, file, line, column] = /^(.+):(\d{1,9}):(\d{1,9})$/.exec(place) ?? [];
    return file ? [{ file, line: Number(line), column: Number(column) }] : [];
  });
  return parsed.slice(0, MAX_PLACES);
}
