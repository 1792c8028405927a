// Send wakes the real Codex thread that the user sees, and no other.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { User } from "./user.js";

const READY = /default ·/;

async function opened(t, args) {
  const user = await User.of(t, "codex", ["--wake"]);
  user.open(args);
  await user.sees(/Trust all and continue/);
  await user.press("2");
  await user.press("Enter");
  await user.sees(READY);
  return user;
}

async function listening(t, args) {
  const user = await opened(t, args);
  await user.greet();
  return user;
}

async function clear(user) {
  await user.type("/clear");
  await user.sees(/^(?![^]*hello)/);
}

async function openAgain(user) {
  user.open();
  await user.sees(READY);
}

/** The edit outlasts the thread's waiter, and wakes only the thread that the user then prompts. */
async function assertWaitsForNextThread(user, id, openNext) {
  await user.hasWaiters(0);
  assert.deepEqual(user.model.wakes, []);
  await openNext?.(user);
  await user.type("hello");
  await user.editIs(id, "resolved");
  await user.sees(/Apply my Redline edits/);
  assert.equal(user.model.wakes.length, 1);
}

test("Codex is woken again and again, also after a restart of Redline", async (t) => {
  const user = await listening(t);
  for (let round = 0; round < 3; round++) await user.sendAndSeeItDone();
  await user.world.restart("SIGKILL");
  await user.sendAndSeeItDone();
  await user.sees(/Apply my Redline edits/);
  await user.hasWaiters(1);
});

test("a Codex thread that was cleared away is not woken", async (t) => {
  const user = await listening(t);
  await clear(user);
  await assertWaitsForNextThread(user, await user.send());
});

test("a Codex thread that was quit is not woken", async (t) => {
  const user = await listening(t);
  await user.quit();
  await assertWaitsForNextThread(user, await user.send(), openAgain);
});

test("an edit sent during a turn wakes Codex when that ends", async (t) => {
  const user = await listening(t);
  const endTurn = await user.startLongTurn();
  const id = await user.send();
  await user.agentIs("idle");
  endTurn();
  await user.editIs(id, "resolved");
  await user.hasWaiters(1);
});

test("an edit sent during a turn does not wake a Codex thread that is quit before the turn ends", async (t) => {
  const user = await listening(t);
  const endTurn = await user.startLongTurn();
  const id = await user.send();
  await user.quit();
  endTurn();
  await assertWaitsForNextThread(user, id, openAgain);
});

test("Codex listens after Esc, and so does the next Codex", async (t) => {
  const user = await listening(t);
  await user.interruptBothWakes();
  await user.sendAndSeeItDone();
  await user.hasWaiters(1);

  await user.interruptBothWakes();
  await user.quit();
  await openAgain(user);
  await user.greet();
  await user.sendAndSeeItDone();
  await user.sees(/Apply my Redline edits/);
});

test("Codex listens after Esc in a thread's first turn", async (t) => {
  const user = await opened(t);
  await user.startLongTurn();
  await user.press("Escape");
  await user.sendAndSeeItDone();
});

test("after Esc, a Codex with no daemon gives its claim back, and gets it after the next prompt", async (t) => {
  const user = await listening(t, ["--no-daemon"]);
  user.model.holdNext("claim");
  const id = await user.send();
  await user.modelHolds();
  await user.agentIs("working");
  await user.press("Escape");
  await user.editIs(id, "pending");
  await user.agentIs("idle");
  user.model.prompts = [];
  await assertWaitsForNextThread(user, id);
});

test("a Codex with no daemon is woken, but not in a thread that was cleared away", async (t) => {
  const user = await listening(t, ["--no-daemon"]);
  await user.sendAndSeeItDone();
  user.model.prompts = [];
  await clear(user);
  const id = await user.send();
  // Codex unloads the thread after a minute, which is longer than a test waits for anything.
  await sleep(40_000);
  await assertWaitsForNextThread(user, id);
});
