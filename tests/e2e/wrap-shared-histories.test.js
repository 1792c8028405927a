// Seeded random histories on one shared server: no answer is lost, doubled or given to another client.
// `SEED` and `RUNS` choose others.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { cancel, request } from "../support/rpc.js";
import { isRunning, SharedServer } from "../support/shared-server.js";
import { eventually } from "../support/world.js";

const CLIENTS = 4;
const step = (kind, fields = {}) =>
  fc.record({ kind: fc.constant(kind), client: fc.nat(CLIENTS - 1), ...fields });
const steps = fc.array(
  fc.oneof(
    {
      weight: 40,
      arbitrary: step("call", {
        delayMs: fc.nat(30),
        isText: fc.boolean(),
        bytes: fc.constantFrom(0, 0, 200_000),
      }),
    },
    { weight: 6, arbitrary: step("cancel") },
    { weight: 3, arbitrary: step("sendBadLine") },
    { weight: 8, arbitrary: step("pause", { ms: fc.nat(25) }) },
    { weight: 3, arbitrary: step("toggleReading") },
    { weight: 2, arbitrary: step("killClient") },
    { weight: 1, arbitrary: step("killServer", { isHost: fc.boolean() }) },
  ),
  { minLength: 60, maxLength: 120 },
);

/** Every client counts its ids and tokens from 0, so they collide all the time. */
class History {
  #clients = [];
  #killed = [];
  #lastTag = 0;
  #hasKilledServer = false;

  constructor(server) {
    this.server = server;
  }

  async start() {
    this.#clients = await Promise.all(Array.from({ length: CLIENTS }, () => this.#connect()));
  }

  async #connect() {
    return { wrap: await this.server.client(), sent: new Map() };
  }

  play({ kind, client, ...details }) {
    return this[kind](this.#clients[client], details, client);
  }

  call({ wrap, sent }, { delayMs, isText, bytes }) {
    const [id, tag] = [isText ? String(sent.size) : sent.size, `tag ${++this.#lastTag}`];
    const params = {
      name: "plain",
      arguments: { tag, progress: tag, delayMs, bytes },
      _meta: { progressToken: id },
    };
    sent.set(id, { tag });
    wrap.send(request(id, "tools/call", params));
  }

  cancel({ wrap, sent }) {
    const [id, latest] = [...sent].at(-1) ?? [];
    if (latest) latest.isCancelled = true;
    wrap.send(cancel(id));
  }

  sendBadLine({ wrap, sent }) {
    wrap.send(`{"method":"tools/call","params":{"x":NaN},"id":${sent.size}}`);
    sent.set(sent.size, { isBad: true });
  }

  pause(_, { ms }) {
    return setTimeout(ms);
  }

  toggleReading({ wrap: { child } }) {
    if (child.stdout.isPaused()) child.stdout.resume();
    else child.stdout.pause();
  }

  async killClient(client, _, place) {
    client.wrap.child.kill("SIGKILL");
    this.#killed.push(client);
    this.#clients[place] = await this.#connect();
  }

  async killServer(_, { isHost }) {
    await this.#reachServer();
    const { pid, hostPid } = this.server;
    this.#hasKilledServer = true;
    process.kill(isHost ? hostPid : pid, "SIGKILL");
    await eventually(() => assert.ok(!isRunning(pid) && !isRunning(hostPid)));
  }

  /** The one before may have been killed, with no call since. */
  async #reachServer() {
    await (await this.server.client()).end();
  }

  async check() {
    for (const { wrap } of this.#clients) wrap.child.stdout.resume();
    for (const client of this.#clients) {
      assert.deepEqual(await client.wrap.end(), [0, null]);
      const answered = this.#checkLines(client.wrap.lines, client.sent);
      for (const [id, { isCancelled }] of client.sent)
        assert.ok(answered.has(id) || isCancelled, `${id} is lost`);
    }
    // A kill may cut the last line short.
    for (const { wrap, sent } of this.#killed) this.#checkLines(wrap.lines.slice(0, -1), sent);

    const handshakes = this.server.heard("initialize").map(({ pid }) => pid);
    assert.deepEqual(handshakes, [...new Set(handshakes)]);
    const tags = this.server.heard("tools/call").map(({ params }) => params.arguments.tag);
    assert.equal(tags.length, new Set(tags).size, "no call is carried out twice");
    assert.ok(this.#hasKilledServer || this.server.pids.length === 1);
  }

  #checkLines(lines, sent) {
    const answered = new Set();
    for (const { id, method, params, result, error } of lines.map((line) => JSON.parse(line))) {
      if (method === "notifications/progress")
        assert.equal(params.message, sent.get(params.progressToken).tag);
      if (method || id === "hello") continue;
      assert.ok(sent.has(id) && !answered.has(id), `${id} is doubled, or another's`);
      answered.add(id);
      if (sent.get(id).isBad) assert.equal(error.code, -32700);
      else if (!error || !this.#hasKilledServer) assert.equal(result?.tag, sent.get(id).tag);
    }
    return answered;
  }
}

test("each request gets its own answer once, whoever stalls or is killed", async (t) => {
  const property = fc.asyncProperty(steps, async (played) => {
    const history = new History(new SharedServer(t));
    try {
      await history.start();
      for (const one of played) await history.play(one);
      await history.check();
    } finally {
      await history.server.world.close();
    }
  });
  const [seed, numRuns] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 10)];
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
});
