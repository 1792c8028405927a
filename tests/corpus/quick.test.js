import assert from "node:assert/strict";
import { test } from "node:test";
import { APPS } from "./apps.js";
import { report, shortfalls } from "./report.js";
import { runCases } from "./runner.js";

test("Redline's verdicts on the quick cases agree with a fresh load", { timeout: 900_000 }, async () => {
  const cases = APPS.vite.cases.filter(({ quick }) => quick);
  const results = await runCases(APPS.vite, cases, { allowsLate: true });
  assert.deepEqual(shortfalls(results), [], report(results));
  assert.deepEqual(new Set(results.map(({ label }) => label)), new Set(["right", "wrong"]));
});
