// A disk or a store that fails gives a clear error and never `ok`, and Redline recovers without a restart.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { edit, openPage } from "../support/page.js";
import { assertFails, assertWhole, eventually, printed, stop, World } from "../support/world.js";

const IN_NAMESPACE = {
  skip: spawnSync("unshare", ["-rm", "true"]).status !== 0 && "it needs user namespaces",
};

async function shop(world) {
  const root = world.project("shop");
  // From inside a user namespace, no dev server's folder can be seen.
  const page = await openPage(world, { origin: "http://localhost:1", path: root });
  const ids = [];
  let posts = 0;
  const post = () => page.post("/v1/annotations/edit", edit(`b${posts++}`));
  const accepts = async () => ids.push(await page.send("edit", edit(`b${posts++}`)));
  await accepts();
  return {
    root,
    page,
    ids,
    accepts,
    async refuses(cause) {
      for (const { status, body } of await Promise.all([post(), post(), post()])) {
        assert.deepEqual([status, body.ok, body.error?.code], [503, false, "store_failed"]);
        assert.match(body.error.message, cause);
      }
    },
    async keepsAllThroughAKill() {
      await world.restart("SIGKILL");
      assert.deepEqual(idsOf(await world.json(["list"], { cwd: root })), ids);
      await assertWhole(world, ids.length);
    },
  };
}

/** Another program, which has run `sql` in the store. It commits when it reads a line. */
async function inStore(world, sql) {
  const script = `import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.executescript(sys.argv[2]); print("ran"); input(); db.commit()`;
  const program = world.spawn("python3", ["-uc", script, join(world.redlineHome, "redline.db"), sql]);
  await printed(program, /(ran)/);
  return program;
}

test("a full disk", IN_NAMESPACE, async (t) => {
  const world = World.stopped(t);
  mkdirSync(world.redlineHome);
  const mounted = 'mount -t tmpfs -o size=4m,mode=700 none "$REDLINE_HOME" && exec "$@"';
  await world.serve({}, ["unshare", "-rm", "sh", "-c", mounted, "sh"]);
  const { accepts, refuses, ids } = await shop(world);
  const disk = `/proc/${world.broker.pid}/root${world.redlineHome}`;
  assert.throws(() => writeFileSync(join(disk, "filler"), Buffer.alloc(5 << 20)), /ENOSPC/);
  await refuses(/disk is full.*Free some space/);
  rmSync(join(disk, "filler"));
  await accepts();

  for (const name of ["redline.db", "redline.db-wal"])
    copyFileSync(join(disk, name), join(world.redlineHome, name));
  await assertWhole(world, ids.length);
});

// No disk can be made read-only while a file on it is open, so its errors are put into the system calls.
for (const [name, calls, error] of [
  ["a read-only disk", "pwrite64", "EROFS"],
  ["a disk that fails to flush", "fsync,fdatasync", "EIO"],
]) {
  test(name, IN_NAMESPACE, async (t) => {
    const world = World.stopped(t);
    // Anyone may trace what runs in their own namespace.
    await world.serve({}, ["unshare", "-r"]);
    const { root, ids, accepts, refuses, keepsAllThroughAKill } = await shop(world);
    const agent = await connectAgent(world, root);
    await agent.call("get_pending_edits");
    const fault = ["-e", `trace=${calls}`, "-e", `inject=${calls}:error=${error}`, "-o", "/dev/null"];
    const tracer = world.spawn("strace", ["-f", ...fault, "-p", world.broker.pid]);
    assert.match(String(await once(tracer.stderr, "data")), /attached/);
    await refuses(/read-only, full or failing/);
    assert.match(await agent.refusal("dismiss_edit", { ids }), /read-only, full or failing/);
    assert.deepEqual(idsOf(await agent.call("get_pending_edits")), ids);
    await stop(tracer);
    await accepts();
    await keepsAllThroughAKill();
  });
}

test("a store that another program has locked", async (t) => {
  const world = await World.running(t);
  const { accepts, refuses, keepsAllThroughAKill } = await shop(world);
  const locker = await inStore(world, "BEGIN IMMEDIATE");
  await refuses(/another program has locked it/);
  await stop(locker);
  await accepts();
  await keepsAllThroughAKill();
});

test("a fault at one id fails the whole call, and changes none of the others", async (t) => {
  const world = await World.running(t);
  const { root, page, ids, accepts } = await shop(world);
  await accepts();
  const agent = await connectAgent(world, root);
  await agent.call("get_pending_edits");
  const damage = (status) =>
    inStore(world, `UPDATE annotations SET status = '${status}' WHERE id = '${ids[1]}'`);
  await damage("damaged");
  for (const tool of ["acknowledge_edit", "resolve_edit", "dismiss_edit"]) {
    assert.match(await agent.refusal(tool, { ids }), /^Redline's store failed.*nothing was changed/, tool);
  }
  assertFails(await world.redline(["dismiss", ...ids], { cwd: root }), 1, /store failed/);
  const { status, body } = await page.reply(ids[1], "Smaller");
  assert.deepEqual([status, body.ok, body.error.code], [503, false, "store_failed"]);

  await damage("pending");
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), ids);
  assert.equal((await world.json(["show", ids[0]])).status, "pending");
});

test("a page's reply to an annotation that goes before the reply is stored gets no ok", async (t) => {
  const world = await World.running(t);
  const { root, page, ids } = await shop(world);
  await (await connectAgent(world, root)).call("get_pending_edits");
  const remover = await inStore(world, "BEGIN IMMEDIATE; UPDATE annotations SET id = 'gone'");
  const reply = page.reply(ids[0], "Smaller");
  // By then the reply has found its annotation, and waits for the lock.
  await world.json(["status"]);
  remover.stdin.write("\n");
  const { body } = await reply;
  assert.equal(body.ok, false);
  assert.match(body.error.message, /no annotation .* id/i);
});

for (const deleted of [[".db"], [".db-wal"], [".db-shm"], [".db", ".db-wal", ".db-shm"]]) {
  test(`with ${deleted.join(" and ")} deleted, the store is whole again by the next ok`, async (t) => {
    const world = await World.running(t);
    const { root, ids, accepts, keepsAllThroughAKill } = await shop(world);
    const agent = await connectAgent(world, root);
    for (let round = 0; round < 2; round++) {
      for (const suffix of deleted) rmSync(join(world.redlineHome, `redline${suffix}`), { force: true });
      await accepts();
      assert.deepEqual(idsOf(await agent.call("get_pending_edits")), ids);
    }
    await keepsAllThroughAKill();
  });
}

test("a store that is replaced is not overwritten, and a deleted home is not made again", async (t) => {
  const world = await World.running(t);
  const { refuses } = await shop(world);
  const store = join(world.redlineHome, "redline.db");
  renameSync(join(world.folder("other", { file: "Another" }), "file"), store);
  await refuses(/another file has taken its place.*Restart/);
  assert.equal(readFileSync(store, "utf8"), "Another");
  await eventually(() => rmSync(world.redlineHome, { recursive: true }));
  await refuses(/its folder has been deleted.*Restart/);
});

test("a store with a damaged page, or cut short, is reported and keeps its bytes", async (t) => {
  const world = await World.running(t);
  await shop(world);
  await stop(world.broker);
  const store = join(world.redlineHome, "redline.db");
  const whole = readFileSync(store);
  for (const damaged of [
    Buffer.from(whole).fill("damage", 4096 * 4, 4096 * 7),
    whole.subarray(0, 4096 * 5),
  ]) {
    writeFileSync(store, damaged);
    assertFails(
      await world.redline(["serve"], { env: { REDLINE_PORT: "0" } }),
      1,
      /redline\.db.*damaged.*backup/,
    );
    assert.ok(readFileSync(store).equals(damaged));
  }
});

test("a stale socket, and a lock that names a living process, do not block a start", async (t) => {
  const world = await World.running(t);
  await stop(world.broker, "SIGKILL");
  writeFileSync(join(world.redlineHome, "redline.lock"), JSON.stringify({ pid: process.pid }));
  await world.serve();
  assert.equal((await world.json(["status"])).pid, world.broker.pid);
});
