// @vitest-environment jsdom

import { expect, test } from "vitest";
import { Updates } from "./updates";

// The file was saved at 10,000.
test.each([
  ["the update came before the load", 10_050, { startedAt: 10_060, servedAt: 10_070, isMet: false }, false],
  [
    "another update came during an early load",
    10_200,
    { startedAt: 10_060, servedAt: 10_070, isMet: true },
    true,
  ],
  [
    "the server held the load back while it compiled",
    13_000,
    { startedAt: 11_000, servedAt: 13_100, isMet: false },
    false,
  ],
  [
    "a late load has the change before the user's page",
    13_000,
    { startedAt: 11_000, servedAt: 12_000, isMet: true },
    false,
  ],
  [
    "a late load lacks the change, and an update followed",
    13_000,
    { startedAt: 11_000, servedAt: 12_000, isMet: false },
    true,
  ],
  ["no update has come yet", 0, { startedAt: 11_000, servedAt: 11_010, isMet: false }, true],
  ["no update is going to come", 0, { startedAt: 12_500, servedAt: 12_510, isMet: false }, false],
])("a load may be stale or not when %s", (_, updatedAt, load, expected) => {
  expect(new Updates({ updatedAt }).mayBeStale(10_000, load)).toBe(expected);
});
