// Compares computed CSS values by what they draw, since one look has many spellings.

import {
  converter,
  formatHex,
  formatHex8,
  modeLab,
  modeLch,
  modeLrgb,
  modeOklab,
  modeOklch,
  modeP3,
  modeRgb,
  type Rgb,
  useMode,
} from "culori/fn";

for (const mode of [modeRgb, modeLrgb, modeLab, modeLch, modeOklab, modeOklch, modeP3])
  useMode(mode as typeof modeRgb);
const toRgb = converter("rgb");

const COLOUR = /\b(?:rgba?|color|oklch|oklab|lch|lab)\([^()]*\)/g;
const PART = new RegExp(`${COLOUR.source}|[^\\s,]+`, "g");
const LENGTH = /^(-?[\d.]+(?:e[+-]?\d+)?)px$/;
/** Rounding through another colour space moves a channel by about one step of 255. */
const CHANNEL_TOLERANCE = 1.5 / 255;
const ALPHA_TOLERANCE = 0.01;
/** From here up, every radius draws the same pill. */
const FULL_RADIUS = 999;
/** Tailwind's `rounded-full`. WebKit computes it without the `calc`, which is then no valid length. */
const INFINITE_LENGTH = /calc\(infinity \* 1px\)|infinity \* 1px/g;

/** Values that draw the same as the one that they stand for, in a left-to-right text. */
const SYNONYMS: Record<string, Record<string, string>> = {
  "text-align": { start: "left", end: "right" },
  "justify-content": { normal: "flex-start", start: "flex-start", end: "flex-end" },
  "align-items": { normal: "stretch", start: "flex-start", end: "flex-end" },
  "letter-spacing": { normal: "0px" },
  "row-gap": { normal: "0px" },
  "column-gap": { normal: "0px" },
};

export function isSameValue(property: string, one: string, other: string, isRightToLeft = false): boolean {
  if (one === other) return true;
  const [first, second] = [partsOf(property, one, isRightToLeft), partsOf(property, other, isRightToLeft)];
  return (
    first.length === second.length && first.every((part, at) => isSamePart(property, part, second[at] ?? ""))
  );
}

/** As a person would write it: colours in hex, lengths rounded, and no layers that draw nothing. */
export function displayValue(property: string, value: string): string {
  const visible = property.endsWith("shadow") ? visibleLayers(value) : value;
  return withFiniteLengths(visible)
    .replace(COLOUR, (text) => {
      const colour = toRgb(text);
      if (!colour) return text;
      const alpha = colour.alpha ?? 1;
      return alpha === 0 ? "transparent" : (alpha < 1 ? formatHex8(colour) : formatHex(colour)).toUpperCase();
    })
    .replace(
      /-?(\d+\.\d+(e\+\d+)?|\d{8,})px/g,
      (length) => `${Number(Math.min(parseFloat(length), 9999).toFixed(2))}px`,
    );
}

export function withFiniteLengths(css: string): string {
  return css.replace(INFINITE_LENGTH, "9999px");
}

export function pixels(value: string): number | undefined {
  const number = LENGTH.exec(value)?.[1];
  return number === undefined ? undefined : Number(number);
}

function partsOf(property: string, value: string, isRightToLeft: boolean): string[] {
  if (property === "font-family")
    return [(value.split(",")[0] ?? "").replace(/["']/g, "").trim().toLowerCase()];
  if (property === "text-align" && isRightToLeft) return [{ start: "right", end: "left" }[value] ?? value];
  const plain = property.endsWith("shadow") ? visibleLayers(value) : (SYNONYMS[property]?.[value] ?? value);
  return withFiniteLengths(plain).match(PART) ?? [];
}

/** Tailwind puts empty layers before its shadows. */
function visibleLayers(shadow: string): string {
  const layers = shadow.split(/,\s*(?![^(]*\))/).filter((layer) => {
    const [colour] = layer.match(COLOUR) ?? [];
    const hasSize = layer.split(/\s+/).some((part) => pixels(part));
    return hasSize && (!colour || toRgb(colour)?.alpha !== 0);
  });
  return layers.join(", ") || "none";
}

function isSamePart(property: string, one: string, other: string): boolean {
  if (one === other) return true;
  const [first, second] = [pixels(one), pixels(other)];
  if (first !== undefined && second !== undefined) {
    if (property.endsWith("radius") && Math.min(first, second) >= FULL_RADIUS) return true;
    // Layout works in fractions of a pixel.
    return Math.abs(first - second) <= (["width", "height"].includes(property) ? 0.5 : 0.05);
  }
  const [firstColour, secondColour] = [toRgb(one), toRgb(other)];
  return one.endsWith(")") && !!firstColour && !!secondColour && isSameColour(firstColour, secondColour);
}

function isSameColour(one: Rgb, other: Rgb): boolean {
  const [alpha, otherAlpha] = [one.alpha ?? 1, other.alpha ?? 1];
  if (alpha === 0 && otherAlpha === 0) return true;
  const clip = (channel: number): number => Math.min(1, Math.max(0, channel || 0));
  const isNear = (channel: "r" | "g" | "b"): boolean =>
    Math.abs(clip(one[channel]) - clip(other[channel])) <= CHANNEL_TOLERANCE;
  return Math.abs(alpha - otherAlpha) <= ALPHA_TOLERANCE && isNear("r") && isNear("g") && isNear("b");
}
