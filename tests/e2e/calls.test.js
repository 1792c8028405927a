// Records of native and wrapped calls: `redline stats` and `redline audit`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { Conversation, call, cancel, initialize, SLOPPY_SERVER } from "../support/rpc.js";
import { World, assertFails, eventually, filesIn, freeze, stop } from "../support/world.js";

async function audit(world, ...args) {
  const { stdout } = await world.redline(["audit", "--json", ...args]);
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

const counts = async (world, ...args) =>
  (await world.json(["stats", ...args])).tools.map(({ server, tool, calls, errors }) => [
    server,
    tool,
    calls,
    errors,
  ]);

test("native and wrapped calls are counted and listed, without their arguments, across restarts", async (t) => {
  const world = await World.running(t);
  assert.deepEqual([await world.json(["stats"]), await audit(world)], [{ tools: [] }, []]);
  const agent = await connectAgent(world, world.project("shop"), { era: "stateless" });
  await agent.call("get_pending_edits");
  await agent.refusal("get_pending_edits", { sessionId: "SECRET" });

  const wrap = new Conversation(world, ["wrap", "--", ...SLOPPY_SERVER]);
  await wrap.ask(initialize(0));
  for (const [id, args] of [
    { password: "SECRET" },
    { isError: true },
    { error: { code: 1, message: "SECRET" } },
  ].entries()) {
    await wrap.ask(call(id + 1, "build", args));
  }
  wrap.send(call(4, "plain", { never: true }), cancel(4), call(5, "plain", { never: true }));
  await wrap.end();

  const expected = [
    ["sloppy", "build", 3, 2],
    ["redline", "get_pending_edits", 2, 1],
    ["sloppy", "plain", 2, 1],
  ];
  assert.deepEqual(await counts(world, "--period", "Hour"), expected);
  await world.restart();
  assert.deepEqual(await counts(world), expected);
  assert.match((await world.redline(["stats"])).stdout, /^sloppy +build +3 +2 +[\d.]+ m?s +[\d.]+ m?s$/m);

  await stop(world.broker);
  assertFails(await world.redline(["stats"]), 1, /not running/);
  const log = await audit(world);
  assert.deepEqual(Object.keys(log[0]), ["time", "server", "client", "tool", "durationMs", "outcome"]);
  assert.deepEqual(
    log.map(({ client, outcome }) => `${client} ${outcome}`),
    [
      "test-agent ok",
      "test-agent error",
      "script ok",
      "script error",
      "script error",
      "script cancelled",
      "script error",
    ],
  );
  assert.deepEqual(await audit(world, "--limit", "2"), log.slice(-2));
  assert.ok(!Object.values(filesIn(world.redlineHome)).join().includes("SECRET"));
});

test("a cancelled native call is no error, and an unknown tool's name has no power", async (t) => {
  const world = await World.running(t);
  const agent = new Conversation(world, [], { cwd: world.project("shop") });
  await agent.ask(initialize(0));
  agent.send(call(1, "watch_edits"));
  await agent.ask(call(2, `a\n{"tool":"forged"}\u001b[2J\u202e${"x".repeat(9999)}`));
  agent.send(cancel(1));
  await eventually(async () =>
    assert.deepEqual(
      (await audit(world)).map(({ outcome }) => outcome),
      ["error", "cancelled"],
    ),
  );
  for (const command of ["audit", "stats"]) {
    const { stdout } = await world.redline([command]);
    assert.match(stdout, /a\\n\{"tool":"forged"\}\\u\{1b\}\[2J\\u\{202e\}x+…/);
    assert.doesNotMatch(stdout.replaceAll("\n", ""), /[\p{Cc}\p{Cf}]/u);
  }
});

test("wrap records with whichever broker runs, and a frozen one holds up nothing", async (t) => {
  const world = World.stopped(t);
  const wrap = new Conversation(world, ["wrap", "--name", "mine", "--", ...SLOPPY_SERVER]);
  await wrap.ask(initialize(0));
  await wrap.ask(call(1, "unrecorded"));
  for (const calls of [1, 2]) {
    await (calls === 1 ? world.serve() : world.restart("SIGKILL"));
    await wrap.ask(call(1 + calls, "build"));
    await eventually(async () => assert.deepEqual(await counts(world), [["mine", "build", calls, 0]]));
  }

  await freeze(world.broker.pid);
  // Far more than the socket and the queue hold.
  wrap.send(...Array.from({ length: 30_000 }, (_, number) => call(10 + number, "build")));
  assert.deepEqual([await wrap.end(), wrap.lines.length], [[0, null], 30_004]);
});
