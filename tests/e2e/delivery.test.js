// What becomes of work that an agent is given and does not finish, through the real programs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { edit, pageIn } from "../support/page.js";
import { call, cancel, Conversation, initialize } from "../support/rpc.js";
import { ENTRYPOINT, eventually, World } from "../support/world.js";

const TAKE = { claim: true, timeoutSeconds: 0 };

async function shop(t) {
  const world = await World.running(t);
  const root = world.project("shop");
  const agent = await connectAgent(world, root);
  const wait = (...args) => world.run(ENTRYPOINT, ["wait", ...args], { cwd: root });
  return {
    world,
    root,
    agent,
    page: await pageIn(world, root),
    take: async () => idsOf(await agent.call("watch_edits", TAKE)),
    wakes: async () => assert.equal((await wait()).code, 0),
    // Longer than the quiet before a wake.
    sleeps: async () => assert.equal((await wait("--timeout", "1.2")).code, 1),
    show: (id) => world.json(["show", id]),
  };
}

test("a claim that outlives its turn wakes once more, then needs the user, until Send is pressed again", async (t) => {
  const { world, page, take, wakes, sleeps, show } = await shop(t);
  const id = await page.send("edit", edit());
  assert.deepEqual(await take(), [id]);
  await wakes();
  assert.deepEqual(await take(), [id]);
  await sleeps();

  const [{ state, stuck }] = (await world.json(["status"])).attendance;
  assert.deepEqual([state, stuck, (await show(id)).stuck], ["idle", 1, true]);
  assert.match((await world.redline(["status"])).stdout, /1 stuck edit needs you/);
  assert.equal(await page.send("edit", edit()), id);
  await wakes();
  assert.deepEqual(await take(), [id]);
});

test("the end of a turn frees neither a question nor another program's claim", async (t) => {
  const { world, root, page, agent, take, sleeps, show } = await shop(t);
  const asked = await page.send("edit", edit("asked"));
  await take();
  await agent.call("reply_to_edit", { id: asked, message: "Which one?" });
  const held = await page.send("edit", edit("held"));
  const other = await connectAgent(world, root, { command: "sh", args: ["-c", '"$0"; true', ENTRYPOINT] });
  assert.deepEqual(idsOf(await other.call("watch_edits", TAKE)), [held]);
  await sleeps();
  for (const id of [asked, held]) assert.equal((await show(id)).status, "acknowledged");
});

test("an agent closes nothing before it has the user's latest reply", async (t) => {
  const { world, page, agent, take, show } = await shop(t);
  const id = await page.send("edit", edit());
  await take();
  await world.json(["reply", id, "Make it 40px"]);
  await world.json(["reply", id, "No, 48px"]);
  assert.match(await agent.refusal("resolve_edit", { id }), /stays open.*"Make it 40px", then "No, 48px"/);
  assert.equal((await show(id)).status, "pending");
  assert.equal((await agent.call("resolve_edit", { id })).results[0].status, "resolved");

  await world.json(["reply", id, `${"Long. ".repeat(100)}The end.`]);
  await agent.call("get_pending_edits");
  assert.match(await agent.refusal("dismiss_edit", { id }), /The end\./);
  await world.json(["reply", id, "Once more"]);
  await agent.call("get_edit_details", { id });
  assert.equal((await agent.call("dismiss_edit", { id })).results[0].status, "dismissed");
});

test("a watch that is cancelled as its answer leaves has taken nothing", async (t) => {
  const { world, root, page, take } = await shop(t);
  const talk = new Conversation(world, [], { cwd: root });
  await talk.ask(initialize(1));
  const id = await page.send("edit", edit());
  talk.child.stdout.once("data", () => talk.send(cancel(2)));
  assert.deepEqual(idsOf((await talk.ask(call(2, "watch_edits", TAKE))).result.structuredContent), [id]);
  await eventually(async () => assert.deepEqual(await take(), [id]));
});

for (const name of ["opencode", "unknown"]) {
  test(`the ${name} client, which cancels each call after its answer, keeps what it was given`, async (t) => {
    const { world, root, page, show } = await shop(t);
    const agent = await connectAgent(world, root, { name });
    async function callAndCancel(tool, input) {
      const step = new AbortController();
      const { structuredContent } = await agent.callTool(tool, input, { signal: step.signal });
      step.abort();
      return structuredContent;
    }
    if (name === "unknown") await callAndCancel("list_projects");
    const id = await page.send("edit", edit());
    await world.json(["reply", id, "Wider still"]);
    assert.deepEqual(idsOf(await callAndCancel("watch_edits", TAKE)), [id]);
    assert.deepEqual(idsOf(await callAndCancel("watch_edits", { claim: true, timeoutSeconds: 0.3 })), []);
    assert.equal((await show(id)).status, "acknowledged");
    assert.equal((await callAndCancel("resolve_edit", { id })).ok, true);
  });
}

test("what does not fit an answer is counted, and wakes the agent again", async (t) => {
  const { page, agent, wakes, sleeps } = await shop(t);
  let left = 60;
  for (let number = 0; number < left; number++) await page.send("edit", edit(`p${number}`));
  while (left > 0) {
    await wakes();
    const result = await agent.callTool("watch_edits", TAKE);
    assert.ok(Buffer.byteLength(JSON.stringify(result)) < 40_000, "Codex cuts it");
    const ids = idsOf(result.structuredContent);
    left -= ids.length;
    assert.equal(result.structuredContent.more ?? 0, left);
    await agent.call("resolve_edit", { ids });
  }
  await sleeps();
});

test("an edit that the agent has only looked at can still be taken as the wake says", async (t) => {
  const { page, agent, take, wakes } = await shop(t);
  const id = await page.send("edit", edit());
  assert.deepEqual(idsOf(await agent.call("watch_edits")), [id]);
  await wakes();
  assert.deepEqual([await take(), await take()], [[id], []]);
});

test("a pause is told everywhere, and nothing can be taken during it", async (t) => {
  const { world, root, page, agent, take } = await shop(t);
  const held = await page.send("edit", edit("held"));
  await take();
  await world.json(["pause"], { cwd: root });
  const id = await page.send("edit", edit());

  const list = await agent.call("get_pending_edits");
  assert.deepEqual([idsOf(list), list.paused], [[held, id], true]);
  assert.equal((await agent.call("get_edit_details", { id })).paused, true);
  assert.match((await agent.call("export_all_annotations")).markdown, /has paused this project/);
  for (const tool of ["acknowledge_edit", "resolve_edit", "dismiss_edit"]) {
    assert.match(await agent.refusal(tool, { id }), /has paused this project/);
  }
  assert.deepEqual(await take(), []);
  assert.equal((await agent.call("resolve_edit", { id: held })).results[0].status, "resolved");
  await world.json(["resume"], { cwd: root });
  assert.deepEqual(await take(), [id]);
});
