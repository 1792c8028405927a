import { test } from "node:test";
import { assertWorksWhenNew } from "../support/frameworks.js";

// The others are in tests/slow.
for (const name of ["Vue", "Svelte"]) {
  test(`a new ${name} app goes from init to a matched edit, and builds as before`, (t) =>
    assertWorksWhenNew(t, name));
}
