// `watch_edits` with `claim`, the prompts that teach it, and the whole loop from Send to "Applied".

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, ERAS, idsOf } from "../support/agent.js";
import { resolveAndWait } from "../support/evidence.js";
import { launchBrowser, Overlay, startSampleApp } from "../support/overlay.js";
import { comment, edit, pageIn, sendMany } from "../support/page.js";
import { sentence, StandIn } from "../support/stand-in.js";
import { eventually, rewrite, stop, World } from "../support/world.js";

test("Send wakes the agent, and two calls later the pill says Applied", async (t) => {
  const world = await World.running(t);
  const { root, url } = await startSampleApp(world, "shop");
  const overlay = await Overlay.open(await launchBrowser(world), url);
  const says = (label) =>
    eventually(async () =>
      assert.equal(await overlay.page.locator("redline-indicator .pill").textContent(), label),
    );
  const mcp = await connectAgent(world, root, { name: "claude-code" });
  const agent = await (await StandIn.start(world, "claude-code", root)).listen();
  await says("Agent listening");

  await overlay.select("#shop");
  await overlay.setPadding(32);
  await overlay.sendEdit();
  assert.equal((await agent.nextEnd()).wake, sentence(1));
  await says("Waiting for an agent · woken");
  const [{ id, changes, sourceContext }] = (await mcp.call("watch_edits", { claim: true })).annotations;
  await says("Agent working");
  const changed = sourceContext.text.replace(/px-\d+/, changes[0].tailwindClass);
  rewrite(join(root, sourceContext.fileName), sourceContext.text, changed);
  assert.equal((await resolveAndWait(mcp, id)).verdict, "matched");
  await agent.listen();
  await says("Applied");
});

test("a claiming watch acknowledges what it returns, and adds what is needed to act", async (t) => {
  const world = await World.running(t);
  const button = 'export const Button = () => <button id="buy" className="px-4 py-2">Buy</button>;';
  const root = world.project("shop", { "package.json": "{}", "src/Button.jsx": button });
  const page = await pageIn(world, root);
  const ids = [await page.send("edit", edit()), await page.send("comment", comment("Quieter"))];
  const [agent, other] = [await connectAgent(world, root), await connectAgent(world, root)];
  const [styled, commented] = (await agent.call("watch_edits", { claim: true })).annotations;
  assert.deepEqual(
    [styled.status, styled.changes, styled.sourceContext.text.trim(), commented.commentText],
    ["acknowledged", edit().changes, button, "Quieter"],
  );
  assert.deepEqual(
    idsOf(await other.call("watch_edits", { claim: true, since: "0", timeoutSeconds: 0 })),
    [],
  );

  await agent.call("reply_to_edit", { id: ids[1], message: "How much?" });
  await world.json(["reply", ids[1], "Half"]);
  const [{ thread }] = (await agent.call("watch_edits", { claim: true })).annotations;
  assert.deepEqual(
    thread.map(({ text }) => text),
    ["How much?", "Half"],
  );
});

test("agents that claim at once share the work, page by page, with none left or taken twice", async (t) => {
  const world = await World.running(t);
  const root = world.project("shop");
  await sendMany(await pageIn(world, root), "button", 150);
  const takeAll = async (agent) => {
    const taken = idsOf(await agent.call("watch_edits", { claim: true, timeoutSeconds: 0 }));
    return taken.length === 0 ? [] : [...taken, ...(await takeAll(agent))];
  };
  const agents = await Promise.all([1, 2, 3].map(() => connectAgent(world, root)));
  const taken = (await Promise.all(agents.map(takeAll))).flat();
  assert.deepEqual(taken.sort(), idsOf(await world.json(["list"], { cwd: root })).sort());
});

for (const era of ERAS) {
  test(`the prompts teach the loop to a ${era} client, and are listed while Redline is away`, async (t) => {
    const world = await World.running(t);
    const names = async ({ client }) => (await client.listPrompts()).prompts.map(({ name }) => name);
    const agent = await connectAgent(world, world.home, { era });
    assert.deepEqual(await names(agent), ["apply", "watch"]);
    for (const name of ["apply", "watch"]) {
      const [{ role, content }] = (await agent.client.getPrompt({ name })).messages;
      assert.equal(role, "user");
      assert.match(
        content.text,
        /watch_edits[^]*token[^]*scope[^]*reply_to_edit[^]*resolve_edit[^]*evidence/,
      );
    }
    await assert.rejects(agent.client.getPrompt({ name: "nope" }), /Unknown prompt/);
    await stop(world.broker);
    assert.deepEqual(await names(await connectAgent(world, world.home, { era })), ["apply", "watch"]);
  });
}
