import { expect, test } from "vitest";
import { displayValue, isSameValue } from "./values";

const SHADOW = "rgba(0, 0, 0, 0.1) 0px 4px 6px -1px";
const EMPTY_LAYER = "rgba(0, 0, 0, 0) 0px 0px 0px 0px";

test.each([
  ["color", "rgb(43, 127, 255)", "oklch(0.623 0.214 259.815)"],
  ["color", "rgba(0, 0, 0, 0.5)", "color(srgb 0 0 0 / 0.502)"],
  ["background-color", "rgba(0, 0, 0, 0)", "rgba(255, 255, 255, 0)"],
  ["line-height", "36px", "35.9999px"],
  ["width", "200px", "200.4px"],
  ["border-top-left-radius", "9999px", "3.35544e+07px"],
  ["box-shadow", SHADOW, `${EMPTY_LAYER}, ${EMPTY_LAYER}, ${SHADOW}`],
  ["box-shadow", "none", EMPTY_LAYER],
  ["font-family", "Georgia, serif", '"georgia", Cambria, serif'],
  ["text-align", "left", "start"],
  ["column-gap", "0px", "normal"],
])("%s: %s draws the same as %s", (property, one, other) => {
  expect(isSameValue(property, one, other)).toBe(true);
});

test.each([
  ["color", "rgb(59, 130, 246)", "oklch(0.623 0.214 259.815)"],
  ["color", "rgb(0, 0, 0)", "rgba(0, 0, 0, 0.9)"],
  ["letter-spacing", "0.32px", "0.4px"],
  ["border-top-left-radius", "12px", "14px"],
  ["font-weight", "600", "700"],
  ["font-weight", "100", "101"],
  ["box-shadow", SHADOW, `${SHADOW} inset`],
  ["font-family", "Georgia, serif", "ui-serif, Georgia"],
  ["width", "100px", "auto"],
])("%s: %s differs from %s", (property, one, other) => {
  expect(isSameValue(property, one, other)).toBe(false);
});

test("`start` is the right side in a right-to-left text", () => {
  expect([
    isSameValue("text-align", "start", "right", true),
    isSameValue("text-align", "start", "left", true),
  ]).toEqual([true, false]);
});

test.each([
  ["color", "oklch(0.623 0.214 259.815)", "#2B7FFF"],
  ["background-color", "rgba(0, 0, 0, 0)", "transparent"],
  ["line-height", "35.9999px", "36px"],
  ["border-radius", "3.35544e+07px", "9999px"],
  ["box-shadow", `${EMPTY_LAYER}, ${SHADOW}`, "#0000001A 0px 4px 6px -1px"],
])("%s: %s is shown as %s", (property, value, shown) => {
  expect(displayValue(property, value)).toBe(shown);
});

test.each(["infinity * 1px", "calc(infinity * 1px)", "340282001837565597733306976381245063168px"])(
  "a radius of %s is a full one",
  (radius) => {
    expect(isSameValue("border-top-left-radius", radius, "9999px")).toBe(true);
    expect(isSameValue("border-top-left-radius", radius, "8px")).toBe(false);
    expect(displayValue("border-radius", `${radius} 0px`)).toBe("9999px 0px");
  },
);
