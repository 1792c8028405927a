import { expect, test } from "vitest";
import { decide, unable } from "./look";

const SETTING = { classes: "tab", context: ["Shop", "Tea", "Cake"] };
const measured = (isMet, setting = {}, property = "color") => ({
  finding: {
    is: "measured",
    readings: [{ property, asked: "a", now: isMet ? "a" : "b", isMet }],
    alsoChanged: 0,
  },
  errors: [],
  setting: { ...SETTING, ...setting },
});
const lost = { finding: { is: "lost" }, errors: [] };
const failed = (failure) => ({ ...lost, errors: ["x is not defined"], failure });
const ACTIVE = { classes: "tab active" };
const FRENCH = { context: ["Boutique", "Thé", "Gâteau"] };

function outcome(fresh, live, circumstances) {
  const { finding } = decide(fresh, live, {
    isUsed: true,
    isUpdated: true,
    knowsAllErrors: true,
    ...circumstances,
  });
  if (finding.is === "measured") return finding.readings[0].isMet ? "met" : "unmet";
  return finding.obstacle ?? finding.is;
}

test.each([
  ["a style that only lingers in the user's page", measured(false), measured(true), {}, "unmet"],
  [
    "a user's page that has missed the update",
    measured(true, ACTIVE),
    measured(false),
    { isUpdated: false },
    "met",
  ],
  ["a tab that the user has selected", measured(false), measured(true, ACTIVE), {}, "met"],
  ["a change to the tabs that are not selected", measured(true), measured(false, ACTIVE), {}, "unmet"],
  [
    "a text given to another language",
    measured(true, {}, "text"),
    measured(false, FRENCH, "text"),
    {},
    "unmet",
  ],
  [
    "a text that is read only at load",
    measured(false, {}, "text"),
    measured(false, FRENCH, "text"),
    { isUpdated: false },
    "notUpdated",
  ],
  ["an open dialog", unable("notShown"), measured(true), {}, "met"],
  ["a closed dialog", unable("notShown"), unable("notShown"), {}, "notShown"],
  ["a dialog that now crashes", unable("notShown"), failed("run"), {}, "broken"],
  ["data that differs with each load", lost, measured(true), {}, "met"],
  ["an element that both have lost", lost, lost, {}, "lost"],
  ["a build that fails, though the user's page works on", failed("build"), measured(true), {}, "broken"],
  ["a page that crashes when it is loaded", failed("run"), measured(true), {}, "broken"],
  [
    "a page that never could be loaded directly",
    failed("run"),
    measured(true),
    { knowsAllErrors: false },
    "met",
  ],
  ["a dev server that has stopped", unable("serverDown"), measured(true), {}, "serverDown"],
])("%s", (_, fresh, live, circumstances, expected) => {
  expect(outcome(fresh, live, circumstances)).toBe(expected);
});
