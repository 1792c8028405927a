import { expect, test } from "vitest";
import { axisOf, isFarEnough, isFlick } from "./gesture";

test.each([
  [3, -3, undefined],
  [-9, 2, "sideways"],
  [8, 8, "vertical"],
  [2, -30, "vertical"],
])("a movement of %i, %i is %s", (dx, dy, axis) => {
  expect(axisOf(dx, dy)).toBe(axis);
});

test("far enough is past 40% of the width, either way", () => {
  expect([160, 161, -160, -161].map((offset) => isFarEnough(offset, 400))).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

// Each path is offsets by time, and ends with the release.
test.each([
  ["a quick throw", { 0: 0, 30: 40, 60: 90 }, true],
  ["a quick throw to the left", { 0: 0, 30: -40, 60: -90 }, true],
  ["a throw after a slow start", { 0: 0, 900: 20, 950: 60, 990: 110 }, true],
  ["a slow drag", { 0: 0, 300: 60, 600: 120 }, false],
  ["a jerk", { 0: 0, 5: 40 }, false],
  ["a throw that stops before the release", { 0: 0, 40: 120, 300: 120 }, false],
  ["a throw back toward the start", { 0: 0, 500: 300, 540: 200, 590: 100 }, false],
])("%s", (_, path, flicks) => {
  const samples = Object.entries(path).map(([atMs, offset]) => ({ atMs: Number(atMs), offset }));
  expect(isFlick(samples.slice(0, -1), samples.at(-1)!)).toBe(flicks);
});
