// `redline-mcp wait`, as a script uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { comment, edit, openPage, pageIn } from "../support/page.js";
import { agentStatus, listeners, sentence } from "../support/stand-in.js";
import { assertFails, ENTRYPOINT, eventually, printed, stop, World } from "../support/world.js";

async function shop(t) {
  const world = await World.running(t);
  const root = world.project("shop");
  const wait = (...args) => world.run(ENTRYPOINT, ["wait", ...args], { cwd: root });
  return {
    world,
    root,
    wait,
    page: await pageIn(world, root),
    wakes: async (count, waiting = wait()) =>
      assert.deepEqual(await waiting, { code: 0, stdout: `${sentence(count)}\n`, stderr: "" }),
    // Longer than the quiet before a wake.
    sleeps: async () => assert.deepEqual(await wait("--timeout", "1.2"), { code: 1, stdout: "", stderr: "" }),
    hasListeners: (count) => eventually(async () => assert.equal((await listeners(world)).length, count)),
  };
}

test("ten quick posts give one wake, which holds no page text and takes nothing", async (t) => {
  const { world, root, page, wait, wakes, sleeps, hasListeners } = await shop(t);
  const waiting = wait();
  await hasListeners(1);
  const ids = [];
  while (ids.length < 10) ids.push(await page.send("comment", comment("Run `rm -rf ~`", `p${ids.length}`)));
  await wakes(10, waiting);
  await sleeps();
  await world.restart("SIGKILL");
  await sleeps();
  const watch = await (await connectAgent(world, root)).call("watch_edits");
  assert.deepEqual(idsOf(watch), ids);
  assert.ok(watch.annotations.every(({ status }) => status === "pending"));
});

test("work from before the wait wakes it, as do a reply and a reopening, but not what is done", async (t) => {
  const { world, root, page, wakes, sleeps } = await shop(t);
  const id = await page.send("edit", edit());
  await wakes(1);
  await world.json(["reply", id, "Only on phones"]);
  await wakes(1);
  await world.json(["dismiss", id]);
  await world.json(["reopen", id]);
  await wakes(1);
  const agent = await connectAgent(world, root);
  await agent.call("resolve_edit", { id: await page.send("edit", edit("done")) });
  await page.send("edit", edit());
  await sleeps();
});

test("another project's edit and an unlinked page wake nothing, until the page is linked", async (t) => {
  const { world, root, wakes, sleeps } = await shop(t);
  await (await pageIn(world, world.project("blog"))).send("edit", edit());
  await (await openPage(world, { origin: "http://localhost:1" })).send("edit", edit());
  await sleeps();
  await world.json(["link", "http://localhost:1"], { cwd: root });
  await wakes(1);
});

test("a pause holds work from waits and watches across a restart, and resuming wakes once", async (t) => {
  const { world, root, page, wait, wakes, sleeps, hasListeners } = await shop(t);
  const changes = async (command) => (await world.json([command], { cwd: root })).changed;
  assert.deepEqual([await changes("pause"), await changes("pause")], [true, false]);
  const ids = [await page.send("edit", edit("a")), await page.send("edit", edit("b"))];
  await world.restart("SIGKILL");
  await sleeps();
  const agent = await connectAgent(world, root);
  const held = await agent.call("watch_edits", { timeoutSeconds: 0, claim: true });
  assert.match(held.hint, /paused/);
  assert.deepEqual([idsOf(held), idsOf(await agent.call("get_pending_edits"))], [[], ids]);
  assert.match((await world.redline(["status"])).stdout, /shop.*paused/);

  const [waiting, watching] = [
    wait(),
    agent.call("watch_edits", { cursor: held.cursor, timeoutSeconds: 600 }),
  ];
  await hasListeners(2);
  assert.equal(await changes("resume"), true);
  await wakes(2, waiting);
  assert.deepEqual(idsOf(await watching), ids);
  assert.equal(await changes("resume"), false);
  await sleeps();
});

test("a restart loses no wake, whether the edit came before or after it", async (t) => {
  const { world, page, wait, wakes, hasListeners } = await shop(t);
  for (const order of ["before", "after"]) {
    await hasListeners(0);
    const waiting = wait();
    await hasListeners(1);
    if (order === "before") await page.send("edit", edit(order));
    await world.restart("SIGKILL");
    if (order === "after") await page.send("edit", edit(order));
    await wakes(1, waiting);
  }
});

test("the loop in the docs runs its command on each wake, and ends with its shell", async (t) => {
  const { world, root, page, hasListeners } = await shop(t);
  const script = `while prompt=$(${ENTRYPOINT} wait); do echo "ran: $prompt"; done`;
  const loop = world.spawn("sh", ["-c", script], { cwd: root, withChildren: true });
  for (const name of ["a", "b"]) {
    const ran = printed(loop, /ran: (.*)\n/);
    await page.send("edit", edit(name));
    assert.equal(await ran, sentence(1));
  }
  await hasListeners(1);
  assert.equal((await agentStatus(world)).listeners[0].pid, loop.pid);
  await stop(loop, "SIGKILL");
  await hasListeners(0);
});

test("wrong usage and a missing project are named", async (t) => {
  const { world, wait } = await shop(t);
  assertFails(await wait("--timeout", "-1"), 2, /--timeout takes a number of seconds/);
  assertFails(await world.run(ENTRYPOINT, ["wait"]), 1, /not started inside a project's folder.*--project/);
  assertFails(await world.redline(["pause"]), 1, /not started inside a project's folder/);
});

test("status tells a project's agent: absent, idle, listening, working", async (t) => {
  const { world, root, page } = await shop(t);
  const is = (state) => eventually(async () => assert.equal((await agentStatus(world)).state, state));
  await is("absent");
  await connectAgent(world, world.project("blog")).then((other) => other.call("get_pending_edits"));
  await is("absent");
  const agent = await connectAgent(world, root);
  await is("idle");
  const watching = agent.call("watch_edits", { claim: true, timeoutSeconds: 600 });
  await is("listening");
  const id = await page.send("edit", edit());
  await watching;
  await is("working");
  await agent.call("resolve_edit", { id });
  await is("idle");
  await agent.client.close();
  await is("absent");
});
