// Finds the elements that an edit names by the overlay's selectors, which hold classes and places.

import { overlayEdits } from "../preview/overlay";
import type { Destination, Edit } from "../protocol";
import { type Outline, squeeze } from "./outline";

const CLASS = /\.(?:\\[\da-f]{1,6} ?|\\.|[\w-]|[^\0-\x7f])+/gi;

export interface Surroundings {
  parent?: HTMLElement;
  previous?: HTMLElement;
  next?: HTMLElement;
}

export function findElement(edit: Edit, outline: Outline): HTMLElement | undefined {
  const ofTag = (elements: HTMLElement[]): HTMLElement[] =>
    elements.filter((element) => element.localName.toLowerCase() === edit.tag && outline.has(element));
  const selected = ofTag(select(edit.selector, outline));
  // "Send all" gives the selector that an element had when it was last selected.
  const remembered = overlayEdits().filter(({ locator }) => locator?.domSelector === edit.selector);
  const searches = [
    () => ofTag(remembered.map(({ element }) => element)),
    () => selected,
    () => ofTag(select(edit.selector.replace(CLASS, ""), outline)),
    () => (edit.textPreview ? ofTag(outline.elements) : []),
  ];
  for (const search of searches) {
    const found = search().filter((element) => hasText(element, edit));
    if (found.length === 1) return found[0];
  }
  // Its text may change by itself, but a place alone may be another element's by now.
  const isNamed = /^(#|[\w-]+\[)/.test(edit.selector) && !edit.selector.includes(" > ");
  const isPreviewed = overlayEdits().some(({ element }) => element === selected[0]);
  return selected.length === 1 && (isNamed || isPreviewed) ? selected[0] : undefined;
}

/** The selectors count `moved` as standing there, though its preview may have been taken back. */
export function findDestination(
  destination: Destination,
  moved: HTMLElement,
  outline: Outline,
): Surroundings {
  const [parent] = [
    ...select(destination.parent, outline),
    ...select(destination.parent.replace(CLASS, ""), outline),
  ];
  const sibling = (selector: string | null, isAfter: boolean): HTMLElement | undefined => {
    if (!selector || !parent) return undefined;
    const step = selector.split(" > ").at(-1) ?? "";
    const [, tag, place] = /^([\w-]+).*:nth-of-type\((\d+)\)$/.exec(step) ?? [];
    const children = [...parent.children].filter((child) => child !== moved) as HTMLElement[];
    if (!tag) return select(selector, outline).find((element) => children.includes(element));
    const skipped = isAfter && tag === moved.localName ? 2 : 1;
    return children.filter((child) => child.localName === tag)[Number(place) - skipped];
  };
  return { parent, previous: sibling(destination.previous, false), next: sibling(destination.next, true) };
}

function select(selector: string, outline: Outline): HTMLElement[] {
  try {
    return [...outline.document.querySelectorAll<HTMLElement>(selector)];
  } catch {
    return [];
  }
}

function hasText(element: HTMLElement, { textPreview, text }: Edit): boolean {
  const plain = (words: string): string => squeeze(words.toLowerCase());
  const shown = [plain(element.textContent ?? ""), plain(element.innerText ?? "")];
  if (text) return shown.includes(plain(text.newText)) || shown.includes(plain(text.originalText));
  if (shown.includes(plain(textPreview))) return true;
  // The cut may have split a character.
  return (
    textPreview.endsWith("...") && shown.some((words) => words.startsWith(plain(textPreview.slice(0, -4))))
  );
}
