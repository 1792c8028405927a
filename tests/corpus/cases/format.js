// The words in which cases are written. README.md describes the fields.

export const PHONE = { width: 420, height: 860 };

/** `old` must stand once in the file. */
export const replace = (file, old, text) => ({ file, old, text });
export const create = (file, text) => ({ file, text });

export const right = (name, changes, options) => ({
  name,
  intent: "right",
  changes: [changes].flat(),
  ...options,
});
export const wrong = (name, changes, options) => ({ ...right(name, changes, options), intent: "wrong" });

/** One case for each attempt at each ask. */
export function casesOf(prefix, asks) {
  return asks.flatMap(({ name, attempts, ...setting }) =>
    attempts.map((attempt) => ({ ...setting, ...attempt, name: `${prefix}/${name}/${attempt.name}` })),
  );
}
