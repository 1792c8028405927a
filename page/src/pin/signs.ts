// The signs by which an element is known, and how well another element fits them.

import type { Locator } from "../protocol";
import { fileOf, markOf } from "../trail/use";
import type { Outline } from "./outline";

export type Signs = Pick<Locator, "tag" | "names" | "mark" | "classes" | "texts" | "context" | "path">;

const NAMES = ["id", "data-testid", "name", "for", "href", "src", "alt", "aria-label", "placeholder"];
const STATES = [
  "lang",
  "open",
  "data-state",
  "aria-selected",
  "aria-expanded",
  "aria-checked",
  "aria-pressed",
  "aria-current",
];
/** Such ids count renders, and differ in each load. */
const GENERATED_ID = /[:«]|_r_|_R_|^(radix|mui|headlessui|react|rc)[-_]/;
const MAX_CLASSES = 40;
const STRING_CHARS = 200;

const WEIGHTS = {
  text: 4,
  names: 2,
  classes: 3,
  noClasses: 1,
  context: 1.5,
  path: 2,
  depth: 0.5,
  file: 1,
  line: 1,
  column: 0.5,
};

export function signsOf(element: Element, outline: Outline): Signs {
  return {
    tag: element.localName,
    names: namesOf(element),
    mark: markOf(element).slice(-STRING_CHARS),
    classes: [...element.classList].slice(0, MAX_CLASSES).map((name) => name.slice(0, STRING_CHARS)),
    texts: [outline.text(element)],
    context: outline.context(element),
    path: outline.path(element),
  };
}

/** The attributes that say whether it and its ancestors are selected, open or checked. */
export function stateOf(element: Element): string[] {
  const state = new Set<string>();
  for (let node: Element | null = element; node; node = node.parentElement) {
    for (const name of STATES) {
      const value = node.getAttribute(name);
      // Only the element's own state counts when it is off, as an ancestor may be wrapped in something new.
      if (value === null || (node !== element && value === "false")) continue;
      state.add(`${node === element ? "" : "^"}${name}=${value.replace(/\s/g, "").slice(0, 20)}`);
    }
  }
  return [...state];
}

/** It reads the same and has the same names, wherever it stands. */
export function isTwin(signs: Signs, other: Signs): boolean {
  const hasNames = Object.entries(signs.names).every(([name, value]) => other.names[name] === value);
  return signs.tag === other.tag && hasNames && signs.texts.some((text) => other.texts.includes(text));
}

/** It has the same place, and no sibling of it or of an ancestor has come or gone. */
export function hasSamePath({ path }: Signs, other: Signs): boolean {
  if (path.length === 0 || path.length !== other.path.length) return false;
  return path.every(([tag, index, count], depth) => {
    const [otherTag, otherIndex, otherCount] = other.path[depth] ?? [];
    // Dialogs and menus come and go in the body.
    return (
      tag === otherTag &&
      index === otherIndex &&
      (count === otherCount || (depth === 0 && tag === "div" && path.length > 1))
    );
  });
}

/** Highest for `fit(signs, signs)`. Comparing texts is slow, and is left out where even that cannot reach `least`. */
export function fit(signs: Signs, other: Signs, least = 0): number {
  let score = 0;
  for (const [name, value] of Object.entries(signs.names)) {
    if (other.names[name] === value) score += WEIGHTS.names;
  }
  score +=
    (signs.classes.length > 0 ? WEIGHTS.classes : WEIGHTS.noClasses) * overlap(signs.classes, other.classes);
  for (const [place, words] of signs.context.entries()) {
    if (other.context[place] === words) score += WEIGHTS.context;
  }
  if (hasSamePath(signs, other)) score += WEIGHTS.path;
  if (signs.path.length === other.path.length) score += WEIGHTS.depth;
  if (signs.mark && fileOf(signs.mark) === fileOf(other.mark)) {
    score += WEIGHTS.file;
    if (signs.mark === other.mark) score += WEIGHTS.line;
    if (signs.mark.split(":").at(-1) === other.mark.split(":").at(-1)) score += WEIGHTS.column;
  }
  if (score + WEIGHTS.text < least) return score;
  return (
    score + WEIGHTS.text * Math.max(...signs.texts.map((text) => textLikeness(text, other.texts[0] ?? "")))
  );
}

function namesOf(element: Element): Record<string, string> {
  const names: Record<string, string> = {};
  for (const name of NAMES) {
    const value = element.getAttribute(name);
    if (!value || (["id", "for"].includes(name) && GENERATED_ID.test(value))) continue;
    // A query may hold a secret, or the time of a hot update.
    names[name] = (["href", "src"].includes(name) ? value.replace(/\?.*/s, "") : value).slice(
      0,
      STRING_CHARS,
    );
  }
  return names;
}

/** By shared runs of three letters, which needs no spaces and ignores the order of paragraphs. */
function textLikeness(one: string, other: string): number {
  if (one === other) return 1;
  if (one.length < 3 || other.length < 3) return 0;
  const runs = (text: string): string[] =>
    Array.from({ length: text.length - 2 }, (_, at) => text.slice(at, at + 3));
  return overlap(runs(one), runs(other));
}

/** From 0 for lists that share nothing, to 1 for equal ones. */
function overlap(one: string[], other: string[]): number {
  if (one.length === other.length && one.every((item, at) => item === other[at])) return 1;
  const [first, second] = [new Set(one), new Set(other)];
  const shared = [...first].filter((item) => second.has(item)).length;
  return shared / (first.size + second.size - shared);
}
