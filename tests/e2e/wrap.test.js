// `wrap` between a client and a server: the flags, the hint, and the server's process.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { Conversation, call, cancel, initialize, request, SLOPPY_SERVER } from "../support/rpc.js";
import { ENTRYPOINT, World, assertFails, eventually, stateOf } from "../support/world.js";

const wrapping = (t, command, flags = []) =>
  new Conversation(World.stopped(t), ["wrap", ...flags, "--", ...command]);
const shell = (script) => ["sh", "-c", script];

/** A process that has ended may wait for a long time to be collected. */
const hasEnded = (pid) => assert.match(stateOf(pid), /^(Z|$)/);

test("the official client rejects a server that omits structuredContent, and accepts it through wrap", async (t) => {
  const world = World.stopped(t);
  const [command, ...args] = SLOPPY_SERVER;
  const direct = await connectAgent(world, world.home, { command, args });
  await assert.rejects(
    direct.callTool("build", {}),
    /has an output schema but did not return structured content/,
  );

  const env = await world.allowLaunch();
  const wrapped = await connectAgent(world, world.home, { args: ["wrap", "--", ...SLOPPY_SERVER], env });
  assert.deepEqual(wrapped.tools, direct.tools);
  assert.deepEqual((await wrapped.callTool("build", {})).structuredContent, { built: true });
  await wrapped.client.close();
  assert.ok(!existsSync(world.redlineHome), "with no broker it starts nothing, and writes nothing");
});

test("--drop-output-schema takes only that out of a tool list", async (t) => {
  const wrap = wrapping(t, SLOPPY_SERVER, ["--drop-output-schema"]);
  const { result } = await wrap.ask(request(1, "tools/list"));
  assert.deepEqual(result, {
    tools: ["build", "plain"].map((name) => ({ name, inputSchema: { type: "object" } })),
  });
  assert.deepEqual((await wrap.ask(call(2, "build"))).result.structuredContent, { built: true });
});

test("--repair-schemas declares choices of strings as strings, wherever a schema stands", async (t) => {
  const choices = { enum: ["move", "copy"], description: "What to do" };
  const wrong = {
    properties: { rawValue: { type: "string" } },
    type: "object",
    ...choices,
    required: ["rawValue"],
  };
  const list = (choice) => {
    const properties = {
      enum: choice,
      list: { type: "array", items: { anyOf: [choice, { type: "null" }] } },
      objects: { type: "object", enum: [{ a: 1 }, "b"], default: wrong },
    };
    const schema = { type: "object", properties, required: ["enum"], $defs: { choice } };
    return JSON.stringify({
      id: 1,
      result: { tools: [{ name: "mv", inputSchema: schema, outputSchema: schema }] },
    });
  };
  const [repairing, plain] = [wrapping(t, ["cat"], ["--repair-schemas"]), wrapping(t, ["cat"])];
  const deep = `{"result":{"tools":[{"inputSchema":${'{"items":'.repeat(20_000)}{}${"}".repeat(20_000)}}]}}`;
  [repairing, plain].forEach((wrap) => wrap.send(list(wrong), deep));
  assert.equal(await repairing.line(0), list({ type: "string", ...choices }));
  assert.equal(await repairing.line(1), deep);
  assert.equal(await plain.line(0), list(wrong));
});

test("--integer-ids maps string ids there and back, and never onto the client's own", async (t) => {
  const wrap = wrapping(t, SLOPPY_SERVER, ["--integer-ids"]);
  const firstLent = 2 ** 30;
  const ids = [firstLent, "a", firstLent + 1, "1", 1, 'q"\ud83c'];
  wrap.send(...ids.map((id) => call(id, "build", { delayMs: 50, asked: id })));
  for (const id of ids) assert.equal((await wrap.answer(id)).result.asked, id);

  wrap.send(call("slow", "build", { never: true }), cancel("slow"));
  assert.equal(JSON.parse(await wrap.line(ids.length)).params.data.requestId, firstLent + 5);
});

test("the default command is Xcode's bridge, and a missing one is named", async (t) => {
  const world = World.stopped(t);
  const env = { PATH: world.folder("bin") };
  const wrap = (...args) => world.run(ENTRYPOINT, ["wrap", ...args], { env });
  assertFails(await wrap(), 127, /cannot run `xcrun` \(there is no such command\); it comes with Xcode/);
  assertFails(await wrap("--", "no-such-server", "--flag"), 127, /cannot run `no-such-server`/);
  assertFails(await wrap("--", world.home), 126, /Permission denied/);
  assertFails(await wrap("--web-ui"), 2, /--web-ui/);
  writeFileSync(join(env.PATH, "xcrun"), '#!/bin/sh\necho "$@"', { mode: 0o755 });
  assert.deepEqual(await wrap(), { code: 0, stdout: "mcpbridge\n", stderr: "" });
});

test("a line is passed on while the next is still half written", async (t) => {
  const wrap = wrapping(t, ["cat"]);
  wrap.child.stdin.write("whole\nhal");
  assert.equal(await wrap.line(0), "whole");
  wrap.send("f");
  assert.equal(await wrap.line(1), "half");
});

test("last answers, stderr and the exit status pass through", async (t) => {
  const wrap = wrapping(t, shell("cat >/dev/null; sleep 1; echo last; echo complaint >&2; exit 7"));
  assert.deepEqual([await wrap.end(), wrap.lines, wrap.stderr], [[7, null], ["last"], "complaint\n"]);
  assert.deepEqual(await wrapping(t, shell("kill -s TERM $$")).ended, [null, "SIGTERM"]);
});

test("a server that closes its stdout and lives on ends the client's stream", async (t) => {
  const wrap = wrapping(t, shell("read -r _; echo last; exec >&-; read -r _; exit 4"));
  wrap.send(call(1, "build"));
  await once(wrap.child.stdout, "end");
  wrap.send("now");
  assert.deepEqual([await wrap.ended, wrap.lines], [[4, null], ["last"]]);
});

test("signals reach the server", async (t) => {
  for (const name of ["TERM", "INT", "HUP", "USR1"]) {
    const wrap = wrapping(t, shell(`trap 'echo got ${name}; exit 3' ${name}; echo ready; sleep 600 & wait`));
    await wrap.line(0);
    wrap.child.kill(`SIG${name}`);
    assert.deepEqual([await wrap.ended, wrap.lines[1]], [[3, null], `got ${name}`]);
  }
});

describe("what has to be waited out", { concurrency: true }, () => {
  const stubborn = shell(
    "trap '' TERM; sleep 600 & echo $$ $!; read -r _ && exit; while :; do echo; sleep 6; done",
  );
  for (const [ending, end] of Object.entries({
    "SIGTERM, which it ignores": (wrap) => wrap.child.kill("SIGTERM"),
    "SIGKILL of wrap": (wrap) => wrap.child.kill("SIGKILL"),
    "closed stdin, which it ignores": (wrap) => wrap.child.stdin.end(),
    "closed stdout": (wrap) => (wrap.child.stdout.destroy(), wrap.child.stdin.end()),
    "its own exit": (wrap) => wrap.send("exit"),
  })) {
    test(`the server and its children are gone after ${ending}`, async (t) => {
      const wrap = wrapping(t, stubborn);
      const pids = (await wrap.line(0)).split(" ");
      end(wrap);
      await wrap.ended;
      await eventually(() => pids.forEach(hasEnded));
    });
  }

  test("a slow answer still arrives after stdin has closed", async (t) => {
    const wrap = wrapping(t, SLOPPY_SERVER);
    wrap.send(call(1, "build", { delayMs: 7000 }));
    assert.deepEqual([await wrap.end(), wrap.messages.length], [[0, null], 1]);
  });

  const long = call(1, "build", { text: "x".repeat(300_000) });
  for (const [server, script, lines] of [
    ["does not read a short request", "exec sleep 600", [call(1, "build")]],
    ["has stopped reading, with much sent behind", "exec sleep 600", Array(30).fill(long)],
    [
      "reads all and keeps talking, but never answers",
      "cat >/dev/null; while :; do echo; sleep 1; done",
      [long],
    ],
  ]) {
    test(`closing stdin ends a server that ${server}`, async (t) => {
      const wrap = wrapping(t, shell(script));
      wrap.send(...lines);
      assert.deepEqual(await wrap.end(), [null, "SIGTERM"]);
    });
  }

  test("a server that pauses its reading loses nothing", async (t) => {
    const wrap = wrapping(t, shell("sleep 3; cat"));
    const lines = Array.from({ length: 3000 }, (_, number) => `${number} ${"x".repeat(1000)}`);
    wrap.send(...lines);
    assert.deepEqual([await wrap.end(), wrap.lines], [[0, null], lines]);
  });

  test("a held tool list gets the hint, also after the client has given up on it", async (t) => {
    const journal = join(World.stopped(t).folder("bridge", { "journal.hold": "" }), "journal");
    const wrap = wrapping(t, [...SLOPPY_SERVER, journal]);
    wrap.send(initialize(1), request(2, "tools/list"), cancel(2));
    await eventually(() => assert.match(wrap.stderr, /has not answered tools\/list.*approval/));
  });

  test("only a stalled handshake gets the hint", async (t) => {
    const [answered, stalled] = [
      wrapping(t, SLOPPY_SERVER),
      wrapping(t, SLOPPY_SERVER, ["--name", "bridge"]),
    ];
    await answered.ask(initialize(1));
    stalled.send(initialize("one"));
    await eventually(() => assert.match(stalled.stderr, /bridge has not answered.*approval.*--integer-ids/));
    assert.deepEqual([answered.stderr, stalled.lines], ["", []]);
  });
});
