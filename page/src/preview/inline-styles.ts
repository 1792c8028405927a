// The overlay previews a style by setting it inline, side by side, and sends it as a shorthand.

import { expand } from "../measure/styles";
import type { Edit } from "../protocol";
import { overlayEditOf } from "./overlay";
import { reactStyle } from "./react";

/** Each longhand with its value. */
export type Longhands = Map<string, string>;

/** The overlay sends equal left and right sides as `-inline`, and top and bottom as `-block`. */
const SIDES: Record<string, string> = {
  "inline-start": "left",
  "inline-end": "right",
  "block-start": "top",
  "block-end": "bottom",
};

export function longhandsOf(styles: Edit["styles"]): Longhands {
  const longhands: Longhands = new Map();
  for (const [name, value] of styles.flatMap(([property, asked]) => expand(property, asked))) {
    longhands.set(name, value);
    longhands.set(
      name.replace(/(inline|block)-(start|end)$/, (side) => SIDES[side] ?? side),
      value,
    );
  }
  return longhands;
}

/** Whether `longhands` hold all that one of the overlay's own declarations sets. */
export function covers(longhands: Longhands, property: string, value: string): boolean {
  return expand(property, value).every(([name, own]) => longhands.get(name) === own);
}

/** Removes those that are inline with that value, and sets the code's own inline values again. */
export function removeStyles(element: HTMLElement, longhands: Longhands): void {
  const { style } = element;
  const previewed = [...longhands].filter(([name, value]) => style.getPropertyValue(name) === value);
  for (const [name] of previewed) style.removeProperty(name);
  const own = ownStyles(element);
  for (const name of own) {
    if (!style.getPropertyValue(name)) style.setProperty(name, own.getPropertyValue(name));
  }
}

function ownStyles(element: HTMLElement): CSSStyleDeclaration {
  const { style } = document.createElement("div");
  const declared = reactStyle(element) ?? overlayEditOf(element)?.originalStyles ?? {};
  for (const [key, value] of Object.entries(declared)) {
    if (typeof value !== "string" && typeof value !== "number") continue;
    const property = key.startsWith("--")
      ? key
      : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    style.setProperty(property, CSS.supports(property, String(value)) ? String(value) : `${value}px`);
  }
  return style;
}
