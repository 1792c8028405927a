// Where an element stands among its siblings, as the eye reads them. CSS can make that differ from the markup.

import type { Surroundings } from "../pin/find";
import { locateShown, twinsOf } from "../pin/locator";
import { isVisible, type Outline, styleOf } from "../pin/outline";
import type { Pin, Reading, VisualDelta } from "../protocol";
import { labelOf } from "./text";

const LABEL_CHARS = 30;
const SHIFT_TOLERANCE_PX = 4;

export function neighboursOf(element: HTMLElement): Surroundings {
  const order = element.parentElement ? visualOrder(element.parentElement) : [];
  const at = order.indexOf(element);
  return at < 0 ? {} : { previous: order[at - 1], next: order[at + 1] };
}

export function offsetOf(element: Element): [number, number] {
  const [own, parent] = [
    element.getBoundingClientRect(),
    (element.parentElement ?? element).getBoundingClientRect(),
  ];
  return [own.left - parent.left, own.top - parent.top];
}

export function describePlace({ parent, previous, next }: Surroundings): string {
  if (previous && next) return `between ${label(previous)} and ${label(next)}`;
  if (previous) return `after ${label(previous)}`;
  if (next) return `before ${label(next)}`;
  return parent ? `alone in ${label(parent)}` : "elsewhere";
}

/** None if nothing that stood around the new place can be found. `others` have moves of their own. */
export function readPlace(
  element: HTMLElement,
  pin: Pin,
  outline: Outline,
  others: HTMLElement[],
): Reading | undefined {
  const previous = locateShown(pin.previous, outline);
  const next = locateShown(pin.next, outline);
  const anchor = [previous, next].find((one) => one && !others.includes(one)) ?? previous ?? next;
  const isAlone = !pin.previous && !pin.next;
  const parent = isAlone ? locateShown(pin.parent, outline) : anchor?.parentElement;
  if (!parent) return undefined;

  const order = visualOrder(parent).filter(
    (child) => child.contains(element) || child === previous || child === next || !others.includes(child),
  );
  // The agent may have wrapped it.
  const at = order.findIndex((child) => child.contains(element));
  const sides = [
    { wanted: previous, isEdge: !pin.previous, actual: order[at - 1] },
    { wanted: next, isEdge: !pin.next, actual: order[at + 1] },
  ].filter(({ wanted, isEdge }) => wanted || isEdge);
  const right = sides.filter(({ wanted, actual }) => wanted === actual);
  const wrong = sides.filter(
    ({ wanted, actual }) => wanted !== actual && !(wanted && others.includes(wanted)),
  );
  const isThere = at >= 0 && right.length > 0 && wrong.length === 0;

  const asked = describePlace({ parent, previous, next });
  const isCopied = twinsOf(pin.target, outline).length > pin.target.ordinal[1];
  const now = describePlace({ parent: element.parentElement ?? undefined, ...neighboursOf(element) });
  return {
    property: "place",
    asked,
    now: isCopied ? `${now}, with a copy elsewhere` : now,
    isMet: isThere && !isCopied,
  };
}

/** For an element that was dragged, and keeps its neighbours. */
export function readShift(element: HTMLElement, pin: Pin, shift: VisualDelta): Reading {
  const [left, top] = offsetOf(element);
  const [x, y] = [left - pin.offset[0], top - pin.offset[1]];
  const tolerance = Math.min(SHIFT_TOLERANCE_PX, Math.hypot(shift.x, shift.y) / 2);
  const words = (across: number, down: number): string =>
    `moved by x ${Math.round(across)}px, y ${Math.round(down)}px`;
  const isMet = Math.hypot(x - shift.x, y - shift.y) <= tolerance;
  return { property: "place", asked: words(shift.x, shift.y), now: words(x, y), isMet };
}

function visualOrder(parent: Element): HTMLElement[] {
  const direction = styleOf(parent).direction === "rtl" ? -1 : 1;
  const children = ([...parent.children] as HTMLElement[]).filter(
    (child) => isVisible(child) && !child.hasAttribute("data-direct-edit"),
  );
  const placed = children.map((child) => ({ child, box: child.getBoundingClientRect() }));
  placed.sort(({ box: one }, { box: other }) => {
    const sharesRow = one.top < other.bottom - 1 && other.top < one.bottom - 1;
    return sharesRow ? direction * (one.left - other.left) : one.top - other.top;
  });
  return placed.map(({ child }) => child);
}

function label(element: Element): string {
  const text = labelOf(element);
  if (!text) return `<${element.localName}>`;
  return `“${text.length > LABEL_CHARS ? `${text.slice(0, LABEL_CHARS)}…` : text}”`;
}
