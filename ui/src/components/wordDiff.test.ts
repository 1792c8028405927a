import { expect, test } from "vitest";
import { wordDiff } from "./wordDiff";

test.each([
  ["Find your plant", "Meet your plant", ["Find"], ["Meet"]],
  ['className="px-5 py-2"', 'className="px-8 py-2"', ["5"], ["8"]],
  ["أضف إلى السلة", "أضف إلى المفضلة", ["السلة"], ["المفضلة"]],
  ["הוסף לסל", "הוסף לעגלה", ["לסל"], ["לעגלה"]],
])("%s to %s marks whole words", (before, after, ...expected) => {
  const marked = wordDiff(before, after).map((side) =>
    side.filter((it) => it.isChanged).map((it) => it.text),
  );
  expect(marked).toEqual(expected);
});
