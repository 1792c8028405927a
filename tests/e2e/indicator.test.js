// The in-page indicator in Chromium, beside the real overlay.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { connectAgent, idsOf, leaveStuck } from "../support/agent.js";
import { resolveAndWait } from "../support/evidence.js";
import { Overlay, launchBrowser, startSampleApp } from "../support/overlay.js";
import { pill, shows } from "../support/pill.js";
import { eventually, rewrite, stop, World } from "../support/world.js";

test("the pill follows an edit from the overlay to the source and back", async (t) => {
  const world = await World.running(t);
  const shop = await startSampleApp(world, "shop");
  const overlay = await Overlay.open(await launchBrowser(world), `${shop.url}?code=secret`);
  const { page } = overlay;
  const button = join(shop.root, "src/components/Button.tsx");
  await shows(page, "No agent connected");

  await overlay.select("#shop");
  await overlay.setPadding(32);
  const id = await overlay.sendEdit();
  await shows(page, "Waiting · no agent connected");
  const agent = await connectAgent(world, shop.root);
  await shows(page, "Waiting for an agent · idle");
  await t.test("an idle agent's prompt can be copied, and a pause is shown", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await pill(page).click();
    await shows(page, "Waiting for an agent · idle");
    await page.getByRole("button", { name: "Copy prompt" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^Apply my Redline edits/);
    await pill(page).click();
    await world.json(["pause"], { cwd: shop.root });
    await shows(page, "Waiting · paused");
    await world.json(["resume"], { cwd: shop.root });
  });
  const { cursor } = await agent.call("watch_edits");
  await agent.call("acknowledge_edit", { id });
  await shows(page, "Agent working");

  await t.test("the details have the page and the lines", async () => {
    const details = await agent.call("get_edit_details", { id });
    assert.deepEqual(details.page, {
      path: "/",
      viewport: { width: 1440, height: 900 },
      colorScheme: "light",
    });
    assert.equal(details.sourceContext.located, "exact");
    assert.match(details.sourceContext.text, /bg-brand px-5/);
  });

  await t.test("a question is text, and is answered in the pill, also across a restart", async () => {
    const question = "Only this <b>button</b>, or every one?";
    await agent.call("reply_to_edit", { id, message: question });
    await shows(page, "Needs your answer");
    await pill(page).click();
    await page.locator("textarea:focus").waitFor();
    await page.keyboard.type("Every One. Z and C too");
    assert.ok(await page.getByText(question).isVisible());
    await shows(page, "Needs your answer");
    await Promise.all([page.waitForResponse(/page\/report/), world.restart("SIGKILL")]);
    await page.keyboard.press("Enter");
    const watch = await agent.call("watch_edits", { cursor, timeoutSeconds: 600 });
    assert.deepEqual(idsOf(watch), [id]);
    assert.match(watch.annotations[0].summary, /the user replied "Every One. Z and C too"/);
    await shows(page, "Waiting for an agent · idle");
    await page.keyboard.press("Escape");
  });

  await t.test("the verdict is shown, and one pill outlives a hot reload", async () => {
    await agent.call("resolve_edit", { id });
    await shows(page, "Not on the page");
    rewrite(button, "px-5", "px-8");
    await page.locator("#shop.px-8").waitFor();
    assert.equal((await resolveAndWait(agent, id)).verdict, "matched");
    await shows(page, "Applied");
    await page.reload();
    await shows(page, "Applied");
    assert.equal(await pill(page).count(), 1);
  });

  await t.test("each tab is a session, and reports its own page", async () => {
    const phone = await Overlay.open(page.context().browser(), shop.url);
    await shows(phone.page, "Agent connected · idle");
    await phone.page.emulateMedia({ colorScheme: "dark" });
    await phone.page.setViewportSize({ width: 700, height: 900 });
    await phone.page.evaluate(() => history.pushState(null, "", "/plants/palm#care"));
    await phone.select("#tagline");
    await phone.setText("Hardy & safe");
    const sent = await phone.sendEdit();
    const details = await agent.call("get_edit_details", { id: sent });
    const viewport = { width: 700, height: 900 };
    assert.deepEqual(details.page, { path: "/plants/palm", viewport, colorScheme: "dark" });
    assert.notEqual(details.sessionId, (await agent.call("get_edit_details", { id })).sessionId);
    rewrite(join(shop.root, "src/components/Hero.tsx"), /Hardy, .*/, "Hardy &amp; safe");
    assert.equal((await resolveAndWait(agent, sent)).verdict, "matched");
    await phone.select("#tagline");

    // At a phone's width the overlay's panel reaches the pill's corner.
    await phone.page.setViewportSize({ width: 390, height: 800 });
    await eventually(async () => {
      const own = await pill(phone.page).boundingBox();
      const panel = await phone.page.locator("[data-direct-edit=panel]").boundingBox();
      assert.ok(own.y + own.height <= panel.y || own.x + own.width <= panel.x);
    });
    await phone.page.close();
  });

  await t.test("a refused token is replaced", async () => {
    await world.json(["reopen", id]);
    await shows(page, "Waiting for an agent · idle");
    const spoil = (route) =>
      route.continue({ headers: { ...route.request().headers(), authorization: "Bearer old" } });
    await page.route(/page\/report/, spoil, { times: 1 });
    const answered = (status) =>
      page.waitForResponse((response) => response.url().endsWith("/report") && response.status() === status);
    await Promise.all([answered(401), answered(200), page.evaluate(() => dispatchEvent(new Event("focus")))]);
  });

  await t.test("it says when Redline stops, and comes back with it", async () => {
    await stop(world.broker);
    await shows(page, "Redline not running");
    await world.serve();
    await shows(page, "Waiting for an agent · idle");
  });

  await t.test("a page that loads without Redline works, and gets its pill once it runs", async () => {
    await stop(world.broker);
    const errors = [];
    const late = await Overlay.open(page.context().browser(), shop.url);
    late.page.on("pageerror", (error) => errors.push(error));
    assert.equal(await pill(late.page).count(), 0);
    await world.serve();
    await pill(late.page).waitFor();
    await late.select("#shop");
    await late.setPadding(12);
    await late.sendEdit();
    await eventually(async () => assert.match(await pill(late.page).textContent(), /^Waiting/));
    assert.deepEqual(errors, []);
  });
});

test("client.js is small, and alone is enough to configure the overlay", async (t) => {
  const world = await World.running(t);
  const address = `http://127.0.0.1:${world.port}`;
  const response = await fetch(`${address}/v1/client.js`);
  assert.match(response.headers.get("content-type"), /^text\/javascript/);
  assert.ok(gzipSync(await response.text()).length < 15_000);

  const page = await (await launchBrowser(world)).newPage();
  await page.goto(`${address}/v1/health`);
  for (const copy of [1, 2]) await page.addScriptTag({ url: `${address}/v1/client.js?${copy}` });
  await shows(page, "No agent connected");
  const { bootstrapUrl, workspaceId } = await page.evaluate(() => window.__MADE_REFINE_CONFIG__.mcp);
  assert.equal(bootstrapUrl, address);
  assert.match(workspaceId, /^\w+$/);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(!loaded.some((name) => name.includes("measure.js")), "the heavy part waits until it is needed");
});

test("the pill says that an edit is stuck, until Send is pressed again", async (t) => {
  const world = await World.running(t);
  const shop = await startSampleApp(world, "shop");
  const overlay = await Overlay.open(await launchBrowser(world), shop.url);
  await overlay.select("#shop");
  await overlay.setPadding(32);
  const id = await overlay.sendEdit();
  await leaveStuck(world, await connectAgent(world, shop.root), shop.root);
  await pill(overlay.page).click();
  await overlay.page.getByText("An agent has left it undone").waitFor();
  await shows(overlay.page, "Stuck · needs you");
  await pill(overlay.page).click();
  await overlay.select("#shop");
  assert.equal(await overlay.sendEdit(), id);
  await shows(overlay.page, "Waiting for an agent · idle");
});
