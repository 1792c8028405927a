// Each limit is refused under a cap on memory, and the largest that is allowed fits under one.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { connectAgent, idsOf } from "../support/agent.js";
import { HARD_FIELDS } from "../support/hard-bodies.js";
import { edit, pageIn } from "../support/page.js";
import { call, Conversation, initialize } from "../support/rpc.js";
import { eventually, memoryMb, ON_LINUX, World } from "../support/world.js";

const EDIT = "/v1/annotations/edit";
const CAP_MIB = 512;
// Parsed, two bytes of a nested list take 300, and each thread has a heap of its own.
const HARDEST_CAP_MIB = 1536;

async function capped(t, mib = CAP_MIB) {
  const world = World.stopped(t);
  await world.serve({}, ["prlimit", `--data=${mib << 20}`]);
  const root = world.project("shop");
  const page = await pageIn(world, root);
  /** Sends each piece as a chunk of its own. */
  async function postPieces(pieces, pauseMs = 0) {
    const headers = { authorization: `Bearer ${page.accessToken}` };
    const post = httpRequest({ host: "127.0.0.1", port: world.port, path: EDIT, method: "POST", headers });
    const answer = once(post, "response");
    for (const piece of pieces)
      await Promise.all([new Promise((sent) => post.write(piece, sent)), setTimeout(pauseMs)]);
    post.end();
    return json((await answer)[0]);
  }
  return { world, root, page, postPieces };
}

test("what is over a limit is refused, many at once, and the client hears it", ON_LINUX, async (t) => {
  const { page, postPieces } = await capped(t);
  const [megabyte, eight] = [Buffer.alloc(1 << 20, " "), Array.from({ length: 8 })];
  for (const { error } of await Promise.all(eight.map(() => postPieces(Array(80).fill(megabyte))))) {
    assert.equal(error.code, "body_too_large");
  }
  for (const [body, headers, status] of [
    [`{"a":${"[".repeat(2_000_000)}`, {}, 422],
    ['{"a":'.repeat(400_000), {}, 422],
    [edit(), { "x-idempotency-key": "k".repeat(30_000) }, 422],
    [edit(), { cookie: "c".repeat(200_000) }, 431],
  ]) {
    const answers = await Promise.all(eight.map(() => page.post(EDIT, body, headers)));
    assert.deepEqual(
      answers.map((answer) => answer.status),
      eight.map(() => status),
    );
  }
  await page.send("edit", edit());
});

test("a tool call over a limit gets an answer that names it", ON_LINUX, async (t) => {
  const { world, root, page } = await capped(t);
  const id = await page.send("edit", edit());
  const agent = new Conversation(world, [], { cwd: root });
  await agent.ask(initialize(0));
  for (const [number, [args, words]] of [
    [JSON.stringify({ ids: Array(4000).fill(id) }), /200/],
    [JSON.stringify({ ids: Array(10_000).fill(id) }), /over 5000 values/],
    [JSON.stringify({ id, reason: "r".repeat(1_000_000) }), /10,?000/],
    [JSON.stringify({ id, reason: "r".repeat(17 << 20) }), /over 1 MiB/],
    ['{"id":1e999}', /number out of range/],
    [`{"id":${"[".repeat(1000)}${"]".repeat(1000)}}`, /nests too deep/],
  ].entries()) {
    agent.send(call(number + 1, "dismiss_edit", "ARGUMENTS").replace('"ARGUMENTS"', args));
    const { result, error } = await agent.answer(number + 1);
    assert.match(error?.message ?? (result.isError && result.content[0].text), words);
  }
  assert.equal((await world.json(["show", id])).status, "pending");
});

test("the hardest bodies under the limit are stored, all at once, and can be read", ON_LINUX, async (t) => {
  const { world, root, page } = await capped(t, HARDEST_CAP_MIB);
  const sent = Object.entries(HARD_FIELDS).map(([name, fields]) =>
    page.send("edit", edit(name, fields(2_000_000))),
  );
  const [ids, agent] = [await Promise.all(sent), await connectAgent(world, root)];
  for (const id of ids) assert.ok((await agent.call("get_edit_details", { id })).truncated);
  assert.equal((await agent.call("resolve_edit", { ids })).ok, true);
});

test("a pause gives back the memory that large bodies took, and work goes on", ON_LINUX, async (t) => {
  const { world, root, page } = await capped(t, HARDEST_CAP_MIB);
  const [agent, before] = [await connectAgent(world, root), memoryMb(world.broker, "RssAnon")];
  const sent = Object.entries(HARD_FIELDS).map(([name, fields]) =>
    page.send("edit", edit(name, fields(500_000))),
  );
  const ids = await Promise.all(sent);
  await eventually(() => assert.ok(memoryMb(world.broker, "RssAnon") < before + 4));
  ids.push(await page.send("edit", edit("#later")));
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")).toSorted(), ids.toSorted());
});

test("a BOM and characters that are split between chunks make no difference", ON_LINUX, async (t) => {
  const { world, postPieces } = await capped(t);
  const exportMarkdown = "é茶🍵".repeat(200_000);
  const body = Buffer.from(`\ufeff${JSON.stringify(edit("a", { exportMarkdown }))}`);
  // Nine bytes repeat, so edges that are a prime apart fall on every place in them.
  const edges = [0, 1, 2, ...Array.from({ length: 60 }, (_, number) => 30_011 * (number + 1))];
  const { id } = await postPieces(
    edges.map((edge, place) => body.subarray(edge, edges[place + 1])),
    1,
  );
  assert.ok((await world.json(["show", id])).exportMarkdown === exportMarkdown);
});
