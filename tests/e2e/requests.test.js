// Every line that an agent may send gets one answer, and none harms the relay or the broker.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import fc from "fast-check";
import { connectAgent, ERAS, idsOf } from "../support/agent.js";
import { edit, pageIn } from "../support/page.js";
import { Conversation, call, initialize, request } from "../support/rpc.js";
import { eventually, freeze, memoryMb, ON_LINUX, World } from "../support/world.js";

const withId = (id, rest = '"method":"tools/list"') => `{"jsonrpc":"2.0",${rest},"id":${id}}`;
const withParams = (params) => withId(7, `"method":"tools/list","params":${params}`);

async function connected(world, options) {
  const agent = new Conversation(world, [], options);
  await agent.ask(initialize("hello"));
  return agent;
}

/** Answers each request, but drops the connection at a message for which `isFatal(message, connectionNumber)`. */
async function fragileBroker(world, isFatal) {
  const broker = { connections: 0 };
  const server = createServer((socket) => {
    const number = ++broker.connections;
    socket.on("error", () => {});
    createInterface(socket)
      .on("error", () => {})
      .on("line", (line) => {
        const message = JSON.parse(line);
        const { id } = message;
        if (isFatal(message, number)) socket.destroy();
        else if (id) socket.write(`${JSON.stringify({ jsonrpc: "2.0", id, result: {} })}\n`);
      });
  }).listen(join(world.folder("rl"), "redline.sock"));
  await once(server, "listening");
  world.onClose(() => server.close());
  return broker;
}

test("each odd line gets one answer that names its fault, under its id where it has one", async (t) => {
  const agent = await connected(await World.running(t));
  const cases = [
    [withId("7.0"), "7.0", /"tools"/],
    [withId("7e1"), "7e1", /"tools"/],
    [withId('"\\ud83c"'), '"\\ud83c"', /"tools"/],
    [`\ufeff${withId(7)}\r`, "7", /"tools"/],
    [withParams("null"), "7", /"tools"/],
    ...["1.5", "null", "true", "99999999999999999999", `"${"a".repeat(300)}"`].map((id) => [
      withId(id),
      id,
      /id must be/,
    ]),
    [Buffer.from(withParams('{"x":"café"}'), "latin1"), "7", /not valid JSON in UTF-8/],
    [withParams('{"x":NaN}'), "7", /not valid JSON/],
    ['{"jsonrpc":"2.0","id":7,"method":"tools/li', "7", /not valid JSON/],
    [withParams("[]"), "7", /`params` must be an object/],
    [withParams('{"x":1e999}'), "7", /number out of range/],
    [withParams(`{"x":${"[".repeat(200)}${"]".repeat(200)}}`), "7", /nests too deep/],
    [withParams(`{"x":[${"0,".repeat(5000)}0]}`), "7", /over 5000 values/],
    [withParams(`{"x":"${"x".repeat(70 << 20)}"}`), "7", /over 1 MiB/],
    ['{"id":7,"method":"tools/list"}', "7", /not JSON-RPC 2.0/],
    [withId(7, '"method":"ping","method":"ping"'), "7", /repeats a key|"result"/],
    [withId(7, '"method":5'), "7", /no `method`/],
    [withId(7, '"method":"no/such"'), "7", /-32601/],
    [`[${withId(7)}]`, undefined, /no batches/],
    ["hello", undefined, /not valid JSON/],
    [withId(7, '"result":NaN'), undefined, /not valid JSON/],
  ];
  for (const [place, [line, id, expected]] of cases.entries()) {
    agent.child.stdin.write(line);
    agent.send("", "", request(undefined, "notifications/cancelled", []));
    const answer = await agent.line(place + 1);
    assert.match(answer, expected);
    assert.ok(id ? answer.includes(`"id":${id},`) : !("id" in JSON.parse(answer)), answer.slice(0, 200));
  }
  assert.deepEqual([await agent.end(), agent.lines.length], [[0, null], cases.length + 1]);
});

test("random requests each get one answer, before and after the handshake", async (t) => {
  const world = await World.running(t);
  const methods = ["initialize", "ping", "tools/list", "tools/call", "prompts/get", "resources/read"];
  methods.push("server/discover", "subscriptions/listen", "tasks/get", "notifications/cancelled", "");
  const keys = ["name", "arguments", "_meta", "cursor", "protocolVersion", "progressToken", "inputResponses"];
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant("list_projects"));
  const params = fc.oneof(value, fc.dictionary(fc.constantFrom(...keys), value));
  const fields = {
    jsonrpc: fc.constantFrom("2.0", "2.0", "2.0", 2),
    method: fc.constantFrom(...methods),
    params,
  };
  const messages = fc.sample(fc.record(fields), { seed: Number(process.env.SEED ?? 1), numRuns: 1500 });
  for (const agent of [new Conversation(world), await connected(world)]) {
    agent.lines.length = 0;
    agent.send(...messages.map((message, id) => JSON.stringify({ ...message, id })));
    await agent.line(messages.length - 1);
    await agent.end();
    assert.deepEqual(
      agent.messages.map(({ id }) => id).sort((a, b) => a - b),
      [...messages.keys()],
    );
    assert.doesNotMatch(agent.lines.join(), /crashed/);
  }
});

test("a second request with an open one's id is refused, and the first goes on", async (t) => {
  const world = await World.running(t);
  const agent = await connected(world, { cwd: world.project("shop") });
  agent.send(call(1, "watch_edits", { timeoutSeconds: 0.3 }), request(1, "ping"));
  await agent.line(2);
  assert.match(agent.messages[1].error.message, /An open request has this id/);
  assert.equal(agent.messages[2].result.structuredContent.timedOut, true);
});

test("the widest and the longest requests cost the broker little memory", ON_LINUX, async (t) => {
  const world = await World.running(t);
  const agent = await connected(world);
  const before = memoryMb(world.broker, "VmHWM");
  const bodies = [Array(250_000).fill([0]), Array(2400).fill({ a: 0 }), "x".repeat(1_000_000)];
  for (const [id, x] of bodies.entries()) {
    assert.equal(Boolean((await agent.ask(call(id, "list_projects", { x }))).error), id === 0);
  }
  assert.ok(memoryMb(world.broker, "VmHWM") < before + 30);
});

test("closing stdin ends the relay behind more requests than it takes in hand", async (t) => {
  const world = await World.running(t);
  const many = Array.from({ length: 3000 }, (_, id) => request(id, "tools/list"));
  const deaf = await connected(world);
  deaf.child.stdout.pause();
  deaf.send(...many);
  deaf.child.stdin.end();
  await eventually(() => assert.equal(deaf.child.exitCode, 0));

  const waiting = await connected(world);
  await freeze(world.broker.pid);
  waiting.send(...many.slice(0, 600).map((_, id) => call(id, "list_projects")));
  assert.deepEqual([await waiting.end(), waiting.lines.length], [[0, null], 601]);
});

test("a long request that a broker died of is not sent again, and a short one once", async (t) => {
  const world = World.stopped(t);
  const heard = [];
  await fragileBroker(world, ({ id, params }) => {
    if (params?.name) heard.push(id);
    return params?.name === "fatal";
  });
  const agent = await connected(world);
  for (const [id, text] of Object.entries({ long: "x".repeat(100_000), short: "" })) {
    assert.match(
      (await agent.ask(call(id, "fatal", { text }))).result.content[0].text,
      /crashed.*not sent again/,
    );
    assert.deepEqual((await agent.ask(call(`after ${id}`, "harmless"))).result, {});
  }
  assert.deepEqual(heard, ["long", "after long", "short", "short", "after short"]);
});

test("a dying broker's socket that still takes connections counts as one crash", async (t) => {
  const world = World.stopped(t);
  // The first dies with the call. The next three reach what is left of it, and the fifth a new broker.
  const isFatal = ({ method }, number) => (number === 1 ? method === "tools/call" : number < 5);
  const broker = await fragileBroker(world, isFatal);
  const agent = await connected(world);
  assert.deepEqual((await agent.ask(call(1, "harmless"))).result, {});
  assert.equal(broker.connections, 5);
});

test("numbers, booleans and lists are read from strings, and text stays text", async (t) => {
  const world = await World.running(t);
  const root = world.project("shop");
  const [page, agent] = [await pageIn(world, root), await connectAgent(world, root)];
  const ids = [await page.send("edit", edit("one")), await page.send("edit", edit("two"))];
  assert.equal(idsOf(await agent.call("get_pending_edits", { limit: "1" })).length, 1);
  const watch = { claim: "true", timeoutSeconds: "0.5", settleMs: " 0 ", since: "1000" };
  const { annotations } = await agent.call("watch_edits", watch);
  assert.deepEqual(
    annotations.map(({ status }) => status),
    ["acknowledged", "acknowledged"],
  );
  await agent.call("reply_to_edit", { id: ids[0], message: "true", question: "False" });
  const { results } = await agent.call("dismiss_edit", { ids: JSON.stringify(ids), reason: "[1]" });
  assert.deepEqual(
    results.map(({ changed }) => changed),
    [true, true],
  );
  const { thread } = await agent.call("get_edit_details", { id: ids[0] });
  assert.deepEqual(
    thread.map(({ text }) => text),
    ["true", "[1]"],
  );
  assert.match(await agent.refusal("get_pending_edits", { limit: "many" }), /`limit` is wrong.*"many"/);
  assert.match(await agent.refusal("watch_edits", { claim: "1" }), /`claim` is wrong/);
});

test("the lists of resources are empty", async (t) => {
  const world = await World.running(t);
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  for (const era of ERAS) {
    const [agent, params] =
      era === "legacy" ? [await connected(world)] : [new Conversation(world), { _meta }];
    assert.deepEqual((await agent.ask(request(1, "resources/list", params))).result.resources, []);
    assert.deepEqual(
      (await agent.ask(request(2, "resources/templates/list", params))).result.resourceTemplates,
      [],
    );
  }
});
