import { test } from "node:test";
import { assertWorksWhenNew, FRAMEWORKS } from "../support/frameworks.js";

for (const name of Object.keys(FRAMEWORKS).filter((name) => !["Vue", "Svelte"].includes(name))) {
  test(`a new app goes from init to a matched edit, and builds as before: ${name}`, (t) =>
    assertWorksWhenNew(t, name));
}
