// The entrypoint while its broker is killed, frozen or absent. Launching is off, so each test starts its own.

import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ERAS, connectAgent, idsOf } from "../support/agent.js";
import { edit, pageIn } from "../support/page.js";
import { Conversation, call, cancel, initialize, request } from "../support/rpc.js";
import { World, eventually, freeze, stop } from "../support/world.js";

const HOW_TO_START = /open the Redline app or run `redline serve`/;

for (const era of ERAS) {
  test(`a ${era} client keeps working through SIGKILLs, mid-call and mid-watch`, async (t) => {
    const world = await World.running(t);
    const root = world.project("shop");
    const page = await pageIn(world, root);
    // It is found by its roots, so each new broker has to ask the client again.
    const agent = await connectAgent(world, world.home, { era, roots: [root] });
    const errors = [];
    agent.client.onerror = (error) => errors.push(error);

    for (let round = 0; round < 6; round++) {
      // With no cursor, so it must also remember what earlier brokers returned.
      const watch = agent.call("watch_edits", { timeoutSeconds: 600 });
      await agent.call("get_pending_edits");
      // Frozen first in some rounds, so that the calls are certain to be open.
      if (round % 2) await freeze(world.broker.pid);
      const calls = Array.from({ length: 10 }, () => agent.call("get_pending_edits"));
      await setTimeout(round * 3);
      await world.restart("SIGKILL");
      for (const list of await Promise.all(calls)) assert.equal(list.annotations.length, round);
      const id = await page.send("edit", edit(`button${round}`));
      assert.deepEqual(idsOf(await watch), [id]);
    }
    assert.deepEqual(errors, []);

    await world.restart("SIGTERM");
    const names = async () => (await world.json(["status"])).agents.map(({ name }) => name);
    await eventually(async () => assert.deepEqual(await names(), ["test-agent"]));
  });

  test(`with no broker a ${era} client connects, is told how to start it, and then recovers`, async (t) => {
    const world = World.stopped(t);
    const root = world.project("shop");
    const entry = (await world.json(["config"])).mcpServers["made-refine"];
    const offline = await connectAgent(world, root, { era, ...entry });
    assert.match(await offline.refusal("get_pending_edits"), HOW_TO_START);

    await world.serve();
    assert.equal((await offline.call("get_pending_edits")).project.name, "shop");
    assert.deepEqual(offline.tools, (await connectAgent(world, root, { era })).tools);
  });
}

test("the answers given for an absent broker are the broker's own", async (t) => {
  const world = await World.running(t);
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const legacy = (version) => [
    initialize("a", version),
    ...["tools/list", "ping", "resources/list", "resources/templates/list", "tasks/list"].map((method, id) =>
      request(id, method),
    ),
  ];
  const scripts = [
    ...["2024-11-05", "2025-11-25", "2026-07-28", "nonsense"].map(legacy),
    ["server/discover", "tools/list", "resources/list"].map((method, id) => request(id, method, { _meta })),
  ];
  const play = async (script) => {
    const conversation = new Conversation(world);
    const answers = [];
    for (const line of script) answers.push(await conversation.ask(line));
    return answers;
  };
  const live = await Promise.all(scripts.map(play));
  await stop(world.broker);
  assert.deepEqual(await Promise.all(scripts.map(play)), live);
});

test("with no broker and a missing or damaged file, the handshake says how to start Redline", async (t) => {
  const answers = [undefined, '{"programs":'].map(async (content) => {
    const world = World.stopped(t);
    if (content) writeFileSync(join(world.folder("rl"), "entrypoint.json"), content);
    return new Conversation(world).ask(initialize(1));
  });
  for (const { error } of await Promise.all(answers)) assert.match(error.message, HOW_TO_START);
});

test("a new broker hears the handshake and the open requests, and the agent one whole answer to each", async (t) => {
  const world = World.stopped(t);
  const connections = [];
  const broker = createServer((socket) => {
    const heard = [];
    createInterface(socket).on("line", (line) => heard.push(JSON.parse(line)));
    connections.push({ socket, heard });
  }).listen(join(world.folder("rl"), "redline.sock"));
  await once(broker, "listening");
  world.onClose(() => broker.close());
  const methods = (number) => connections[number].heard.slice(1).map(({ method }) => method);
  const answer = (id) => `${JSON.stringify({ jsonrpc: "2.0", id, result: {} })}\n`;

  const agent = new Conversation(world);
  const initialized = request(undefined, "notifications/initialized");
  agent.send(
    initialize(1),
    initialized,
    call(2, "answered"),
    call(3, "cancelled"),
    call("3", "open"),
    cancel(3),
  );
  await eventually(() => assert.ok(methods(0).includes("notifications/cancelled")));
  connections[0].socket.end(`${answer(1)}${answer(2)}${answer(2)}${answer(3)}${answer("3").slice(0, 20)}`);

  await eventually(() => assert.ok(methods(1).includes("notifications/initialized")));
  assert.deepEqual(methods(1).slice(0, 4), ["ping", "initialize", "tools/call", "notifications/initialized"]);
  const [greeting, ...resent] = connections[1].heard;
  assert.equal(greeting.agentId, connections[0].heard[0].agentId);
  assert.deepEqual(resent[2], JSON.parse(call("3", "open")));
  connections[1].socket.write(resent.slice(0, 3).reduce((lines, { id }) => lines + answer(id), ""));
  await agent.answer("3");
  assert.deepEqual(await agent.end(), [0, null]);
  assert.deepEqual(
    agent.lines,
    [1, 2, "3"].map(answer).map((line) => line.trim()),
  );
});

test("a watch's timeout runs on through restarts", async (t) => {
  const world = await World.running(t);
  const agent = await connectAgent(world, world.project("shop"));
  let answer;
  const watch = agent.call("watch_edits", { timeoutSeconds: 3 }).then((result) => (answer = result));
  // No broker lasts for the whole timeout, so one that restarted would never end.
  for (let restarts = 0; !answer; restarts++) {
    assert.ok(restarts < 20);
    await world.restart("SIGKILL");
    await setTimeout(500);
  }
  assert.equal((await watch).timedOut, true);
});

test("after a restart, what was returned is not new, but what is reopened or in a new store is", async (t) => {
  const world = await World.running(t);
  const root = world.project("shop");
  const agent = await connectAgent(world, root);
  const look = async () => idsOf(await agent.call("watch_edits", { timeoutSeconds: 0 }));
  const id = await (await pageIn(world, root)).send("edit", edit());
  const first = await agent.callTool("watch_edits", {});
  assert.deepEqual([idsOf(first.structuredContent), first._meta], [[id], undefined]);
  await world.restart("SIGKILL");
  assert.deepEqual(await look(), []);
  await world.json(["dismiss", id]);
  await world.json(["reopen", id]);
  await world.restart("SIGKILL");
  assert.deepEqual(await look(), [id]);

  await stop(world.broker);
  for (const end of ["", "-wal", "-shm"])
    rmSync(join(world.redlineHome, `redline.db${end}`), { force: true });
  await world.serve();
  const fresh = await (await pageIn(world, root)).send("edit", edit());
  assert.deepEqual(await look(), [fresh]);
});

test("an agent that is slow to redial keeps its claim, and one that has ended does not", async (t) => {
  const world = await World.running(t);
  const root = world.project("shop");
  const page = await pageIn(world, root);
  const [slow, ended, quick] = await Promise.all(
    ["slow", "ended", "quick"].map((name) => connectAgent(world, root, { name })),
  );
  const ids = [await page.send("edit", edit("kept")), await page.send("edit", edit("freed"))];
  await slow.call("acknowledge_edit", { id: ids[0] });
  await ended.call("acknowledge_edit", { id: ids[1] });
  await ended.client.close();

  await freeze(slow.client.transport.pid);
  await world.restart("SIGKILL");
  const { results } = await quick
    .call("acknowledge_edit", { ids })
    .finally(() => process.kill(slow.client.transport.pid, "SIGCONT"));
  assert.deepEqual(
    results.map(({ changed, claimedBy }) => [changed, claimedBy]),
    [
      [false, "slow"],
      [true, undefined],
    ],
  );
});

test("a frozen broker gives a tool error, and a watch that it refused loses nothing", async (t) => {
  const world = await World.running(t);
  const root = world.project("shop");
  const id = await (await pageIn(world, root)).send("edit", edit());
  const agent = await connectAgent(world, root);
  // A broker that is still busy with the handshake never gets as far as the watch.
  await agent.call("list_projects");
  await freeze(world.broker.pid);
  const [sentence, newcomer] = await Promise.all([agent.refusal("watch_edits"), connectAgent(world, root)]);
  assert.match(sentence, /does not answer/);
  assert.deepEqual(newcomer.tools, agent.tools);
  world.broker.kill("SIGCONT");
  await agent.call("list_projects");
  assert.deepEqual(idsOf(await agent.call("watch_edits", { timeoutSeconds: 5 })), [id]);
});

test("when its input ends with no broker, each request still gets its answer", async (t) => {
  const world = World.stopped(t);
  await world.json(["config"]);
  const agent = new Conversation(world);
  agent.send(initialize(1), call(2, "get_pending_edits"));
  await agent.answer(1);
  assert.deepEqual([await agent.end(), agent.stderr], [[0, null], ""]);
  assert.match((await agent.answer(2)).result.content[0].text, HOW_TO_START);
});
