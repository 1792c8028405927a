// What has been answered with `ok` is on disk.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { connectAgent, idsOf } from "../support/agent.js";
import { edit, pageIn, sendMany } from "../support/page.js";
import { assertWhole, eventually, ON_LINUX, stop, World } from "../support/world.js";

const KILLS = 25;

test("killed at random moments, it keeps every post and status change exactly once", async (t) => {
  const world = await World.running(t);
  const root = world.project("shop");
  const page = await pageIn(world, root);
  const [expected, unclaimed, counts] = [new Map(), [], { posts: 0, retries: 0 }];
  let isOver = false;

  // In this dialect a repeat of a closed edit would be a new one, so only the key can catch a retry.
  const post = (name) => page.send("edit", edit(name, { rawSource: null }), { "x-idempotency-key": name });
  async function keepPosting() {
    while (!isOver) {
      const name = `b${counts.posts++}`;
      const retried = (error) => {
        if (error instanceof assert.AssertionError) throw error;
        counts.retries++;
        return setTimeout(10).then(() => post(name).catch(retried));
      };
      const id = await post(name).catch(retried);
      expected.set(id, { name, steps: ["pending"] });
      unclaimed.push(id);
    }
  }
  async function keepChanging(agent, lastTool, lastStatus) {
    while (!isOver) {
      const id = await eventually(() => unclaimed.shift() ?? assert.ok(isOver));
      for (const [tool, status] of id
        ? [
            ["acknowledge_edit", "acknowledged"],
            [lastTool, lastStatus],
          ]
        : []) {
        assert.equal((await eventually(() => agent.call(tool, { id }))).results[0].status, status);
        expected.get(id).steps.push(status);
      }
    }
  }
  const agents = [await connectAgent(world, root), await connectAgent(world, root)];
  const work = Promise.all([
    ...Array.from({ length: 6 }, keepPosting),
    keepChanging(agents[0], "resolve_edit", "resolved"),
    keepChanging(agents[1], "dismiss_edit", "dismissed"),
  ]);
  for (const pause of fc.sample(fc.noBias(fc.nat(250)), {
    seed: Number(process.env.SEED ?? 8),
    numRuns: KILLS,
  })) {
    await Promise.race([work, setTimeout(pause)]);
    await world.restart("SIGKILL");
  }
  isOver = true;
  await work;
  await world.restart("SIGKILL");

  const { annotations } = await world.json(["list", "--all"], { cwd: root });
  t.diagnostic(
    `${counts.posts} posts, ${counts.retries} retries, ${expected.size - unclaimed.length} closed`,
  );
  assert.ok(counts.retries > 0 && unclaimed.length < expected.size);
  assert.equal(annotations.length, counts.posts);
  for (const { id, status } of annotations) {
    const { name, steps } = expected.get(id);
    assert.equal(status, steps.at(-1));
    if (steps.length === 1) continue;
    const { history } = await agents[0].call("get_edit_details", { id });
    assert.deepEqual([await post(name), history.map((step) => step.status)], [id, steps]);
  }
  await assertWhole(world, counts.posts);
});

test("each ok follows a flush of the log that holds its annotation", ON_LINUX, async (t) => {
  const world = await World.running(t);
  const root = world.project("shop");
  const page = await pageIn(world, root);
  await stop(world.broker);
  const trace = join(world.home, "trace");
  const calls = "trace=pwrite64,fsync,fdatasync,write,writev,sendto";
  await world.serve({}, ["strace", "-f", "-y", "-s", "5000", "-e", calls, "-o", trace]);
  await sendMany(page, "button", 60);
  const ids = idsOf(await world.json(["list"], { cwd: root }));
  await world.json(["stop"]);
  await eventually(() => assert.equal(world.broker.exitCode, 0));

  const [written, flushed, flushing, answered] = [new Set(), new Set(), new Map(), []];
  for (const line of readFileSync(trace, "latin1").split("\n")) {
    const [thread] = line.split(" ");
    if (/pwrite64\(\d+<.*redline\.db-wal>/.test(line))
      ids.filter((id) => line.includes(id)).forEach((id) => written.add(id));
    // A call that another thread's interrupts ends on a later line.
    if (/sync\(\d+<.*redline\.db-wal>/.test(line)) flushing.set(thread, [...written]);
    if (/^\d+ +(<\.\.\. )?f(data)?sync.* = 0$/.test(line))
      flushing
        .get(thread)
        ?.splice(0)
        .forEach((id) => flushed.add(id));
    const [, id] = line.match(/\{\\"ok\\":true,\\"id\\":\\"(\w+)/) ?? [];
    if (id) answered.push([id, flushed.has(id)]);
  }
  assert.deepEqual(answered.sort(), ids.map((id) => [id, true]).sort());
});
