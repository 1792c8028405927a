// The main job, through the real parts: Vite, the overlay in Chromium, both programs, and the official clients.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { finalEvidence } from "../support/evidence.js";
import { Overlay, launchBrowser, startSampleApp } from "../support/overlay.js";
import { rewrite, World } from "../support/world.js";

test("edits made in the real overlay reach their own project's agent and no other", async (t) => {
  const world = await World.running(t);
  const [shop, blog] = [await startSampleApp(world, "shop"), await startSampleApp(world, "blog")];
  const browser = await launchBrowser(world);
  const overlay = await Overlay.open(browser, shop.url);
  const agent = await connectAgent(world, shop.root);
  const neighbour = await connectAgent(world, blog.root, { era: "stateless" });
  const neighbourWatch = neighbour.call("watch_edits", { timeoutSeconds: 600 });
  const sent = [];
  let cursor;

  /** The agent's loop around one thing that the user does. Returns the details that it read. */
  async function handle(act, change, file) {
    const watching = agent.call("watch_edits", { cursor, timeoutSeconds: 50 });
    const id = await act();
    const watch = await watching;
    assert.deepEqual(idsOf(watch), [id]);
    cursor = watch.cursor;
    sent.push(id);

    const details = await agent.call("get_edit_details", { id });
    const acknowledged = await agent.call("acknowledge_edit", { id });
    assert.deepEqual(acknowledged, { ok: true, results: [{ id, status: "acknowledged", changed: true }] });
    if (change) rewrite(join(shop.root, file ?? details.sourceContext.fileName), ...change);
    const resolved = await agent.call("resolve_edit", { id, message: "Done." });
    const { evidence } = resolved.results[0];
    assert.deepEqual(resolved, { ok: true, results: [{ id, status: "resolved", changed: true, evidence }] });
    const final = await finalEvidence(agent, { id, evidence });
    assert.equal(final.verdict, change ? "matched" : "unknown", JSON.stringify(final));
    return details;
  }

  await t.test("a button's padding, which is one edit though it is sent twice", async () => {
    const details = await handle(async () => {
      await overlay.select("#shop");
      await overlay.setPadding(32);
      const id = await overlay.sendEdit();
      assert.equal(await overlay.sendEdit(), id);
      return id;
    }, ["px-5", "px-8"]);
    assert.equal(details.summary, '<button> "Find your plant": padding-inline 20px → 32px (px-8)');
    assert.deepEqual(details.source, {
      fileName: "src/components/Button.tsx",
      lineNumber: 5,
      columnNumber: 5,
    });
  });

  await t.test("a text", async () => {
    const details = await handle(async () => {
      await overlay.select("#tagline");
      await overlay.setText("Green things, delivered 🪴");
      return overlay.sendEdit();
    }, [/Hardy, .*/, "Green things, delivered 🪴"]);
    assert.deepEqual(details.textChange, {
      originalText: "Hardy, pet-safe and potted before they reach your door.",
      newText: "Green things, delivered 🪴",
    });
    assert.equal(details.source.fileName, "src/components/Hero.tsx");
  });

  await t.test("a move", async () => {
    const details = await handle(
      async () => {
        await overlay.select("#palm");
        await overlay.dragPast("#zebra");
        return overlay.sendEdit();
      },
      [/(.*"palm".*\n)(.*\n.*\n)/, "$2$1"],
      "src/components/PlantShelf.tsx",
    );
    assert.match(details.summary, /: move after “Zebra plant”$/);
    assert.equal(details.moveIntent.from.placement.after.selector, "#pilea");
    assert.equal(details.moveIntent.to.parent.source.file, "src/components/PlantShelf.tsx");
  });

  await t.test("a comment with a reply", async () => {
    const details = await handle(() =>
      overlay.sendComment("#delivery", "Make this stand out.", "Bold is enough."),
    );
    assert.equal(details.type, "comment");
    assert.equal(details.commentText, "Make this stand out.");
    assert.deepEqual(
      details.thread.map(({ author, text }) => [author, text]),
      [["user", "Bold is enough."]],
    );
  });

  await t.test("the other project saw none of them, and gets its own", async () => {
    const blogOverlay = await Overlay.open(browser, blog.url);
    await blogOverlay.select("#shop");
    await blogOverlay.setPadding(32);
    const own = await blogOverlay.sendEdit();

    assert.deepEqual(idsOf(await neighbourWatch), [own]);
    assert.deepEqual(idsOf(await neighbour.call("list_all_annotations")), [own]);
    assert.match(await neighbour.refusal("get_edit_details", { id: sent[0] }), /another project/);
    assert.deepEqual(idsOf(await agent.call("list_all_annotations", { status: "resolved" })), sent);
    assert.deepEqual(idsOf(await agent.call("get_pending_edits")), []);
  });
});
