import { expect, test } from "vitest";
import { age, duration, reveal } from "./words";

test("hidden characters show, and writing stays as it is", () => {
  expect(reveal("a\u202eb\u{e0041}\u001b")).toBe("a\\u{202e}b\\u{e0041}\\u{1b}");
  expect(reveal("naïve 👩‍👩‍👧 שלום\r\n\tend")).toBe("naïve 👩‍👩‍👧 שלום\n\tend");
});

test.each([
  [-5_000, "now"],
  [59_000, "now"],
  [60_000, "1 minute ago"],
  [7_300_000, "2 hours ago"],
  [15 * 86_400_000, "2 weeks ago"],
])("an age of %i ms reads %s", (elapsed, words) => {
  expect(age(new Date(0).toISOString(), elapsed, "long")).toBe(words);
});

test("a duration changes its unit where rounding would give it another digit", () => {
  expect([0.04, 9.96, 999.6, 600_000].map(duration)).toEqual(["0.0 ms", "10 ms", "1.0 s", "600 s"]);
});
