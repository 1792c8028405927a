// Fields of about `bytes` bytes for an edit, each in a shape that costs a reader the most in one way.

function many(bytes, item) {
  const items = [];
  for (let used = 0; used < bytes; used += JSON.stringify(items.at(-1)).length + 1)
    items.push(item(items.length));
  return items;
}

export const HARD_FIELDS = {
  changes: (bytes) => ({ changes: many(bytes, (n) => ({ cssProperty: `--p${n}`, cssValue: "1px" })) }),
  classes: (bytes) => ({ element: { tagName: "p", classList: many(bytes, (n) => `c${n}`) } }),
  frames: (bytes) => ({ reactStack: many(bytes, (n) => ({ name: "A", file: `/src/${n}.tsx` })) }),
  keys: (bytes) => Object.fromEntries(many(bytes, (n) => [`k${n}`, 0])),
  numbers: (bytes) => ({ unknown: many(bytes, () => 0) }),
  nests: (bytes) => ({ unknown: many(bytes, () => JSON.parse(`${"[".repeat(62)}${"]".repeat(62)}`)) }),
  escapes: (bytes) => ({ textChange: { originalText: "", newText: "\ud83c\u001b".repeat(bytes / 12) } }),
};
