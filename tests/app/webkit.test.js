// The pill, the verdict and the pictures in WebKit, which is Safari's engine.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hasPictures, picturesOf, widthOf } from "../support/pictures.js";
import { BUTTON, HERO, startShop } from "../support/shop.js";
import { launchWebKit, SEND_BUTTON, sendPaddingInWebKit, setPaddingInWebKit } from "../support/webkit.js";
import { eventually, rewrite, stop } from "../support/world.js";

const BRAND = [0x1f, 0x6b, 0x4a];
/** A Vite plugin that fails the page while the app has a file named `broken`. */
const FAILING_SERVER = `{
  name: "failing-server",
  configureServer(server) {
    server.middlewares.use(({ url }, response, next) => {
      if (url !== "/" || !process.getBuiltinModule("fs").existsSync("broken")) return next();
      response.writeHead(500, { "content-type": "text/html" }).end("<h1>Sorry</h1>");
    });
  },
}`;

const rowOf = ({ data, width }, y) => ({ width, data: data.subarray(y * width * 4, (y + 1) * width * 4) });

test("in WebKit, an edit goes from Send to its verdict", async (t) => {
  const shop = await startShop(t, (root) =>
    rewrite(join(root, "vite.config.ts"), "plugins: [", `plugins: [${FAILING_SERVER},`),
  );
  const { agent, world } = shop;
  const browser = await launchWebKit(world);
  const textOf = (selector) => browser.runOn(selector, (element) => element.innerText);
  const shows = (label) => eventually(async () => assert.equal(await textOf(".pill .label"), label));
  const claimNext = async () =>
    (await agent.call("watch_edits", { claim: true, timeoutSeconds: 40 })).annotations[0];

  await browser.goto(shop.url);
  await sendPaddingInWebKit(browser, "#shop", 32);
  await shows("Waiting for an agent · idle");
  const { id } = await claimNext();
  await shows("Agent working");
  assert.match((await shop.pinned(id)).summary, /padding-inline 20px → 32px/);

  await t.test("a wrong change fails, and one click asks again", async () => {
    shop.rewrite(BUTTON, "px-5", "px-6");
    assert.equal((await shop.resolve(id)).verdict, "not_found");
    await shows("Not on the page");
    await browser.click(".pill");
    assert.equal(await textOf(".row .reason"), "padding-inline: asked 32px, renders 24px");
    await browser.click(".row .buttons .primary");
    await shows("Waiting for an agent · idle");
    assert.equal((await claimNext()).id, id);
  });

  await t.test("the Return that confirms a composed word does not send a reply", async () => {
    await browser.click(".start-reply");
    await browser.fill("more");
    const isLeftToTheField = await browser.runOn(".reply textarea", (field) =>
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 229, cancelable: true })),
    );
    assert.ok(isLeftToTheField);
    await browser.press("Enter");
    assert.match((await claimNext()).summary, /the user replied "more"/);
    await browser.click(".pill");
  });

  await t.test("a server's error is a broken page", async () => {
    shop.rewrite(BUTTON, "px-6", "px-8");
    writeFileSync(join(shop.root, "broken"), "");
    const { missing } = await shop.resolve(id);
    rmSync(join(shop.root, "broken"));
    assert.deepEqual(missing, ["the page is broken: The server answered with status 500."]);
  });

  await t.test("the right change matches, and the pictures show the button", async () => {
    assert.equal((await shop.resolve(id)).verdict, "matched");
    await shows("Applied");
    await hasPictures(agent, id, ["before", "asked", "after"]);
    // They have two pixels for each of the page's, and the padding is on both sides.
    const { before, asked, after } = await picturesOf(agent, id);
    const padding = (picture) => 20 + Math.round((widthOf(picture, BRAND) - widthOf(before, BRAND)) / 4);
    assert.deepEqual([padding(asked), padding(after)], [32, 32]);
    const [middle, nearTop] = [0, 36].map((up) => widthOf(rowOf(after, after.height / 2 - up), BRAND));
    assert.ok(nearTop > 0 && nearTop < middle - 20, "the button is in the middle, and has round ends");
  });

  await t.test("a text", async () => {
    await browser.click("#headline");
    await browser.press("Enter");
    await browser.waitFor("#headline[contenteditable]");
    await browser.fill("hardy plants");
    await browser.press("Escape");
    await browser.click(SEND_BUTTON);
    const { id } = await claimNext();
    shop.rewrite(HERO, "Plants that forgive you", "hardy plants");
    assert.equal((await shop.resolve(id)).verdict, "matched");
  });

  await t.test("a Send that fails opens the pill", async () => {
    await setPaddingInWebKit(browser, "#shop", 50);
    await stop(world.broker);
    await browser.click(SEND_BUTTON);
    await shows("Not sent · Redline not running");
    assert.match(await textOf(".panel .help"), /Your edit is still on the page/);
  });
});
