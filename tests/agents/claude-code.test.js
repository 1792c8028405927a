// Send wakes the real Claude Code, whatever the user has done in its terminal.

import assert from "node:assert/strict";
import { test } from "node:test";
import { User } from "./user.js";

async function open(user) {
  user.open();
  await user.sees(/❯/);
}

async function listening(t) {
  const user = await User.of(t, "claude-code", ["--wake"]);
  await open(user);
  await user.greet();
  return user;
}

test("Claude Code is woken again and again, also after a restart of Redline, and not as an error", async (t) => {
  const user = await listening(t);
  for (let round = 0; round < 3; round++) await user.sendAndSeeItDone();
  await user.world.restart("SIGKILL");
  await user.sendAndSeeItDone();
  await user.hasWaiters(1);
  await user.sees(/Redline has new edits/);
  assert.match(user.model.wakes[0], /Redline hook reports new work: Apply my/);
  assert.doesNotMatch(user.model.wakes[0] + user.screen(), /blocking error|Stop hook/);
});

test("Claude Code is woken after /clear, each time", async (t) => {
  const user = await listening(t);
  await user.type("/clear");
  await user.sees(/^(?![^]*hello)/);
  for (let round = 0; round < 3; round++) await user.sendAndSeeItDone();
  await user.hasWaiters(1);
});

test("Claude Code listens after Esc", async (t) => {
  const user = await listening(t);
  await user.interruptAWake();
  await user.editIs(await user.send(), "resolved");
  await user.hasWaiters(1);
});

test("Claude Code leaves no waiter when it quits, and the next one gets what waits", async (t) => {
  const user = await listening(t);
  await user.quit();
  await user.hasWaiters(0);
  const id = await user.send();
  await open(user);
  await user.type("hello");
  await user.editIs(id, "resolved");
});
