// Reads an element's styles, and lets the browser say what an asked value computes to.

import { styleOf } from "../pin/outline";
import type { Edit, Reading } from "../protocol";
import { withTrialStyles } from "./inline";
import { displayValue, isSameValue, pixels } from "./values";

export interface WantedStyle {
  property: string;
  asked: string;
  /** Each longhand, with the value that it has on the element once the edit is made. */
  longhands: [string, string][];
}

/** Leaves out what this browser cannot parse. */
export function wantedStyles(element: HTMLElement, styles: Edit["styles"]): WantedStyle[] {
  if (styles.length === 0) return [];
  return withTrialStyles([element], () => {
    for (const [property, value] of styles) element.style.setProperty(property, value, "important");
    const computed = styleOf(element);
    const wanted = styles.map(([property, asked]) => {
      const longhands = expand(property, asked).map(([name, specified]): [string, string] => {
        const value = computed.getPropertyValue(name);
        // A limit such as `max-width` must not pass for the size that was asked for.
        const isHeldBack =
          /(width|height)$/.test(name) && Math.abs((pixels(specified) ?? NaN) - (pixels(value) ?? NaN)) >= 1;
        return [name, isHeldBack ? specified : value];
      });
      return { property, asked, longhands };
    });
    return wanted.filter(
      ({ longhands }) => longhands.length > 0 && longhands.every(([, value]) => value !== ""),
    );
  });
}

export function readStyles(element: HTMLElement, styles: Edit["styles"]): Reading[] {
  const wanted = wantedStyles(element, styles);
  return withTrialStyles([element], () =>
    wanted.map((style) => ({
      property: style.property,
      asked: style.asked,
      now: displayStyle(element, style.property),
      isMet: hasStyle(element, style),
    })),
  );
}

export function hasStyle(element: Element, { longhands }: WantedStyle): boolean {
  const computed = styleOf(element);
  const isRightToLeft = computed.direction === "rtl";
  return longhands.every(([name, value]) =>
    isSameValue(name, computed.getPropertyValue(name), value, isRightToLeft),
  );
}

export function displayStyle(element: Element, property: string): string {
  const computed = styleOf(element);
  const sides = (): string[] => expand(property, "initial").map(([name]) => computed.getPropertyValue(name));
  return displayValue(property, computed.getPropertyValue(property) || [...new Set(sides())].join(" "));
}

/** The longhands that a declaration sets, with their values as written. */
export function expand(property: string, value: string): [string, string][] {
  const { style } = document.createElement("div");
  style.setProperty(property, value);
  return [...style].map((name) => [name, style.getPropertyValue(name)]);
}
