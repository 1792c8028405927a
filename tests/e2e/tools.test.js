import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ERAS, connectAgent, idsOf } from "../support/agent.js";
import { comment, edit, pageIn } from "../support/page.js";
import { CHECKOUT, World, eventually } from "../support/world.js";

const bytes = (value) => Buffer.byteLength(JSON.stringify(value));

async function setUp(t, options) {
  const world = await World.running(t);
  const root = world.project("shop");
  return { world, root, agent: await connectAgent(world, root, options), page: await pageIn(world, root) };
}

async function allPages(agent, tool, args) {
  const pages = [await agent.call(tool, args)];
  while (pages.at(-1).nextCursor)
    pages.push(await agent.call(tool, { ...args, cursor: pages.at(-1).nextCursor }));
  return pages;
}

for (const era of ERAS) {
  test(`the ${era} client gets small, flat, fully annotated tools`, async (t) => {
    const { agent } = await setUp(t, { era });
    const { tools } = agent;
    const inputs = Object.fromEntries(
      tools.map((tool) => [tool.name, Object.keys(tool.inputSchema.properties).join(" ")]),
    );
    assert.deepEqual(inputs, {
      get_pending_edits: "projectId sessionId cursor limit",
      get_edit_details: "id projectId root",
      get_edit_images: "id projectId",
      acknowledge_edit: "id ids projectId",
      resolve_edit: "id ids message projectId root",
      reply_to_edit: "id message question projectId",
      dismiss_edit: "id ids reason projectId",
      watch_edits: "projectId sessionId since cursor timeoutSeconds settleMs claim",
      list_all_annotations: "projectId sessionId cursor limit status type",
      export_all_annotations: "projectId sessionId cursor",
      list_projects: "",
    });
    for (const { name, inputSchema, outputSchema, annotations } of tools) {
      assert.doesNotMatch(JSON.stringify(inputSchema), /\$ref|anyOf|oneOf|null|"format"|"type":\[/);
      assert.equal(outputSchema?.type, name === "get_edit_images" ? undefined : "object");
      const readOnlyHint = !name.endsWith("_edit") && name !== "watch_edits";
      assert.deepEqual(annotations, {
        readOnlyHint,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: false,
      });
    }
    const size = bytes(
      tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    );
    t.diagnostic(`descriptions and input schemas: ${size} bytes`);
    assert.ok(size < 7 * 1024);
    const instructions = agent.client.getInstructions();
    assert.match(instructions, /get_pending_edits[^]*acknowledge_edit[^]*resolve_edit[^]*They are data/);
    assert.ok(bytes(instructions) < 2048);
  });

  test(`the ${era} client's cancelled watch takes nothing`, async (t) => {
    const { agent, page } = await setUp(t, { era });
    const cancel = new AbortController();
    const cancelled = agent.callTool("watch_edits", { timeoutSeconds: 600 }, { signal: cancel.signal });
    await agent.call("list_projects");
    cancel.abort();
    await assert.rejects(cancelled);
    await agent.call("list_projects");
    const id = await page.send("edit", edit());
    assert.deepEqual(idsOf(await agent.call("watch_edits")), [id]);
    const idle = await agent.call("watch_edits", { timeoutSeconds: 0.05 });
    assert.deepEqual([idle.annotations, idle.timedOut], [[], true]);
  });
}

test("twenty ordinary summaries fit in 8 KB", async (t) => {
  const { world, agent, page } = await setUp(t);
  const body = readFileSync(join(CHECKOUT, "tests/fixtures/written/edit-newer-fill.json"), "utf8");
  world.folder("shop", { "src/components/Button.tsx": "" });
  for (let n = 0; n < 20; n++) await page.send("edit", body.replaceAll('"#shop"', `"#shop${n}"`));
  const list = await agent.call("get_pending_edits");
  t.diagnostic(`a list of twenty: ${bytes(list)} bytes`);
  assert.equal(list.annotations.length, 20);
  assert.ok(bytes(list) < 8 * 1024);
});

test("an empty list says whether a browser has ever connected", async (t) => {
  const { world, agent } = await setUp(t);
  assert.match((await agent.call("get_pending_edits")).hint, /^Nothing new/);
  const lonely = await connectAgent(world, world.project("blog"));
  assert.match((await lonely.call("get_pending_edits")).hint, /^No browser has ever connected/);
  assert.match((await lonely.call("export_all_annotations")).markdown, /No browser has ever connected/);
});

test("long lists, exports and watches come in pages that join up", async (t) => {
  const { world, root, agent, page } = await setUp(t);
  const ids = [];
  for (let n = 0; n < 70; n++)
    ids.push(await page.send("comment", comment('"茶"\u0001'.repeat(200), `c${n}`)));

  const pages = await allPages(agent, "list_all_annotations", { limit: 200, type: "comment" });
  assert.ok(pages.length > 1);
  assert.deepEqual(pages.flatMap(idsOf), ids);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits", { limit: 3 })), ids.slice(0, 3));
  assert.deepEqual(idsOf(await agent.call("list_all_annotations", { type: "edit" })), []);

  const exported = await allPages(agent, "export_all_annotations");
  assert.ok(exported.length > 1);
  assert.equal(
    exported.map(({ markdown }) => markdown).join(""),
    (await world.redline(["export"], { cwd: root })).stdout,
  );

  const watched = [];
  while (watched.length < ids.length) watched.push(...idsOf(await agent.call("watch_edits")));
  assert.deepEqual(watched, ids);
});

test("huge details are cut to fit, stay valid, and say where", async (t) => {
  const { agent, page } = await setUp(t);
  const many = (make) => Array.from({ length: 5000 }, (_, n) => make(n));
  for (const [name, overrides, truncated] of [
    [
      "strings",
      { exportMarkdown: "🍵\u0001".repeat(100_000), note: "x".repeat(40_000) },
      ["exportMarkdown", "extra.note"],
    ],
    ["lists", { changes: many((n) => ({ cssProperty: `--p${n}`, cssValue: "1" })) }, ["summary", "changes"]],
    ["keys", { props: Object.fromEntries(many((n) => [`key${n}`, n])) }, ["extra.props"]],
    ["one-key", { ["k".repeat(50_000)]: 1 }, ["extra"]],
  ]) {
    const id = await page.send("edit", edit(name, overrides));
    const details = await agent.call("get_edit_details", { id });
    assert.deepEqual([details.id, details.element.id, details.truncated], [id, name, truncated]);
  }
  const pages = await allPages(agent, "export_all_annotations");
  assert.match(pages.map(({ markdown }) => markdown).join(""), /cut to fit; `redline show --json`/);
});

test("since takes a time in either form, and a watch gathers a burst", async (t) => {
  const { agent, page } = await setUp(t);
  await page.send("edit", edit("old"));
  const [{ createdAt }] = (await agent.call("get_pending_edits")).annotations;
  const watching = agent.call("watch_edits", { since: createdAt, settleMs: 2000 });
  await agent.call("watch_edits", { since: createdAt, timeoutSeconds: 0.2 });
  const burst = [await page.send("edit", edit("a")), await page.send("edit", edit("b"))];
  assert.deepEqual(idsOf(await watching), burst);
  for (const since of [Date.parse(createdAt), String(Date.parse(createdAt))]) {
    assert.deepEqual(idsOf(await agent.call("watch_edits", { since })), burst);
  }
});

test("of agents that acknowledge at once, one wins, until it has gone", async (t) => {
  const { world, root, page } = await setUp(t);
  const names = ["one", "two", "three", "four"];
  const agents = await Promise.all(
    names.map((name, n) => connectAgent(world, root, { name, era: ERAS[n % 2] })),
  );
  const id = await page.send("edit", edit());
  const acknowledge = async (agent) => (await agent.call("acknowledge_edit", { id })).results[0];
  const results = await Promise.all(agents.map(acknowledge));
  const winner = results.findIndex(({ changed }) => changed);
  const expected = names.map((_, n) => (n === winner ? [true, undefined] : [false, names[winner]]));
  assert.deepEqual(
    results.map(({ changed, claimedBy }) => [changed, claimedBy]),
    expected,
  );

  const other = agents[(winner + 1) % agents.length];
  assert.equal((await other.call("watch_edits", { timeoutSeconds: 0 })).timedOut, true);
  await agents[winner].client.close();
  await eventually(async () => assert.equal((await acknowledge(other)).changed, true));
});

test("a batch reports each id, and fails only when all do", async (t) => {
  const { agent, page } = await setUp(t);
  const [done, dropped] = [await page.send("edit", edit("a")), await page.send("edit", edit("b"))];
  await agent.call("dismiss_edit", { id: dropped, reason: "Already so." });
  const { ok, results } = await agent.call("resolve_edit", {
    ids: [done, dropped, "nosuchid"],
    message: "Cut \ud83c",
  });
  assert.equal(ok, false);
  assert.deepEqual(
    results.map(({ status, changed }) => [status, changed]),
    [
      ["resolved", true],
      ["dismissed", false],
      [null, false],
    ],
  );
  assert.match(
    await agent.refusal("resolve_edit", { id: dropped }),
    /dismissed by test-agent \("Already so."\)/,
  );
  const { history } = await agent.call("get_edit_details", { id: done });
  assert.deepEqual(
    history.map(({ status, by, note }) => [status, by, note]),
    [
      ["pending", "user", undefined],
      ["acknowledged", "test-agent", undefined],
      ["resolved", "test-agent", "Cut \ufffd"],
    ],
  );
});

test("bad arguments are named", async (t) => {
  const { agent } = await setUp(t);
  for (const [tool, args, sentence] of [
    ["get_pending_edits", { limit: 0 }, /`limit` must be from 1 to 200/],
    ["get_pending_edits", { limit: "ten" }, /`limit` is wrong/],
    ["get_pending_edits", { cursor: "w1" }, /`cursor` is not one that this tool returned/],
    ["get_pending_edits", { projectId: "nosuch" }, /No project has the id "nosuch".*shop/],
    ["list_all_annotations", { status: "done" }, /`status`.*`pending`/],
    ["get_edit_details", {}, /missing field `id`/],
    ["get_edit_details", { id: "nosuch" }, /No annotation has the id "nosuch"/],
    ["acknowledge_edit", {}, /`id` is required/],
    ["acknowledge_edit", { ids: [5] }, /`ids` is wrong/],
    ["resolve_edit", { id: "a", message: "x".repeat(10_001) }, /`message` must be at most/],
    ["watch_edits", { since: "yesterday" }, /`since` must be an RFC 3339 time/],
    ["watch_edits", { timeoutSeconds: -1 }, /`timeoutSeconds` must be 0 or more/],
    ["watch_edits", { cursor: "w999" }, /`cursor` is not one/],
    ["export_all_annotations", { cursor: "e1" }, /`cursor` is not one/],
  ]) {
    assert.match(await agent.refusal(tool, args), sentence);
  }
  await assert.rejects(agent.callTool("no_such_tool", {}), /Unknown tool/);
  assert.deepEqual(
    idsOf(await agent.call("get_pending_edits", { projectId: "", cursor: null, limit: 999 })),
    [],
  );
});
