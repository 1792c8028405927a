// Claims and replies among several agents, the command line and a page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { edit, http, openPage, pageIn } from "../support/page.js";
import { assertFails, World } from "../support/world.js";

const said = ({ thread }) => thread.map(({ author, text }) => `${author}: ${text}`);

test("an agent's question waits for the user, whose answer wakes a watch and frees the claim", async (t) => {
  const world = await World.running(t);
  const cwd = world.project("shop");
  const page = await pageIn(world, cwd);
  const agents = await Promise.all(["a", "b", "c", "d"].map((name) => connectAgent(world, cwd, { name })));
  const id = await page.send("edit", edit());
  const outcomes = await Promise.all(agents.map((agent) => agent.call("acknowledge_edit", { id })));
  const taken = outcomes.map(({ results }) => results[0].changed);
  assert.equal(taken.filter(Boolean).length, 1);
  const [holder, other] = [agents[taken.indexOf(true)], agents[taken.indexOf(false)]];

  const { cursor } = await holder.call("watch_edits");
  const ask = async () => (await holder.call("reply_to_edit", { id, message: "On phones too?" })).results;
  assert.deepEqual(await ask(), [{ id, status: "acknowledged", changed: true }]);
  assert.deepEqual(await ask(), [{ id, status: "acknowledged", changed: false }]);
  assert.deepEqual(idsOf(await holder.call("watch_edits", { cursor, timeoutSeconds: 0 })), []);

  const watching = holder.call("watch_edits", { cursor, timeoutSeconds: 600 });
  const replied = await world.json(["reply", id.slice(0, 5), "-2px there"], { cwd });
  assert.deepEqual(replied.results, [{ id, status: "pending", changed: true }]);
  const [woken] = (await watching).annotations;
  assert.match(woken.summary, /24px \[the user replied "-2px there"\]$/);
  assert.equal((await other.call("acknowledge_edit", { id })).results[0].changed, true);

  assert.match(await other.refusal("dismiss_edit", { id }), /-2px there/);
  await other.call("dismiss_edit", { id });
  await world.restart("SIGKILL");
  assert.equal((await world.redline(["reply", id, "Please do"], { cwd })).stdout, `${id} is now pending\n`);
  const thread = ["agent: On phones too?", "user: -2px there", "user: Please do"];
  assert.deepEqual(said(await holder.call("get_edit_details", { id })), thread);
  assert.match(
    (await holder.call("export_all_annotations")).markdown,
    /agent_said: On phones too\?\nuser_replied/,
  );

  // An edit that replaces it takes the conversation along.
  const newer = await page.send("edit", edit("buy", { textChange: { originalText: "Buy", newText: "Get" } }));
  assert.deepEqual(said(await holder.call("get_edit_details", { id: newer })), thread);

  assert.match(await holder.refusal("reply_to_edit", { id, message: " " }), /`message` is empty/);
  assert.match(await holder.refusal("reply_to_edit", { id }), /message/);
  assertFails(await world.redline(["reply", id, ""], { cwd }), 1, /is empty/);
  assertFails(await world.redline(["reply", "zzzzzz", "Hello"], { cwd }), 1, /No annotation has the id/);
});

test("a page's routes need its token, and reach its own session alone", async (t) => {
  const world = await World.running(t);
  const path = world.project("shop");
  const origin = "http://localhost:5173";
  const [tab, otherTab] = await Promise.all(
    ["1", "2"].map((workspaceId) => openPage(world, { origin, path, workspaceId })),
  );
  const agent = await connectAgent(world, path);
  const report = (where, width) =>
    tab.post("/v1/page/report", { path: where, viewport: { width, height: 700 }, colorScheme: "dark" });

  await report("/cart?code=secret#top", 390);
  const id = await tab.send("edit", edit());
  const details = await agent.call("get_edit_details", { id });
  assert.deepEqual(details.page, {
    path: "/cart",
    viewport: { width: 390, height: 700 },
    colorScheme: "dark",
  });
  assert.match(details.summary, /\[made at 390px wide\]$/);
  assert.equal(
    (await agent.call("get_edit_details", { id: await otherTab.send("edit", edit()) })).page,
    undefined,
  );

  // The same change at another width, or on another page, is another request.
  assert.equal(await tab.send("edit", edit()), id);
  for (const [where, width] of [
    ["/cart", 1280],
    ["/", 390],
  ]) {
    await report(where, width);
    assert.notEqual(await tab.send("edit", edit()), id);
  }
  assert.equal((await agent.call("get_edit_details", { id })).status, "pending");

  assert.match((await report("/", "wide")).body.error.message, /`viewport` must be/);
  assert.equal((await otherTab.reply(id, "Mine")).status, 404);
  for (const [route, method] of [
    ["report", "POST"],
    ["act", "POST"],
    ["scale?name=a", "POST"],
    ["capture", "POST"],
    ["rows", "GET"],
    ["states", "GET"],
  ]) {
    assert.equal((await http(world, `/v1/page/${route}`, { method })).status, 401);
  }
  assert.deepEqual((await agent.call("get_edit_details", { id })).thread, []);
});
