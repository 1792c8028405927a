// Pictures that the page takes, and those that the user attaches, on their way to an agent.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { launchBrowser, Overlay } from "../support/overlay.js";
import { edit, pageIn } from "../support/page.js";
import { assertHasMockUp, hasPictures, mockUp, picturesOf, widthOf } from "../support/pictures.js";
import { pill } from "../support/pill.js";
import { BUTTON, HERO, sendPadding, startShop } from "../support/shop.js";
import { assertFails, rewrite, stop, World } from "../support/world.js";

const BRAND = [0x1f, 0x6b, 0x4a];
const PASSWORD_FIELD = '<input id="secret" type="password" className="border p-4" />';

test("the page takes pictures before, as asked and after", async (t) => {
  const shop = await startShop(t, (root) =>
    rewrite(join(root, HERO), "</section>", `${PASSWORD_FIELD}</section>`),
  );
  const { agent, world } = shop;
  const overlay = await Overlay.open(await launchBrowser(world), shop.url);
  const { page } = overlay;
  async function reload() {
    await page.reload();
    await Overlay.on(page);
    await pill(page).waitFor();
  }
  const messages = [];
  page.on("console", (message) => message.type() === "error" && messages.push(message.text()));

  const id = await sendPadding(overlay, 40);
  await shop.claim(id);
  shop.rewrite(BUTTON, "px-5", "px-8");
  await shop.resolve(id);
  await hasPictures(agent, id, ["before", "asked", "after"]);
  const { before, asked, after } = await picturesOf(agent, id);
  // They have two pixels for each of the page's, and the padding is on both sides.
  const padding = (picture) => 20 + Math.round((widthOf(picture, BRAND) - widthOf(before, BRAND)) / 4);
  assert.deepEqual([padding(asked), padding(after)], [40, 32]);
  assert.deepEqual(messages, []);

  await t.test("a comment gets them too", async () => {
    const comment = await overlay.sendComment("#shop", "Bolder", "Much");
    await hasPictures(agent, comment, ["before"]);
    shop.rewrite(BUTTON, "bg-brand", "bg-[#C828A0]");
    assert.equal((await shop.resolve(comment)).verdict, "unknown");
    await hasPictures(agent, comment, ["before", "after"]);
    assert.ok(widthOf((await picturesOf(agent, comment)).after, [0xc8, 0x28, 0xa0]) > 200);
  });

  await t.test("a password looks the same whatever it is, also once the app shows it", async () => {
    const pictures = [];
    for (const [value, type] of [
      ["a", "password"],
      ["correct horse", "text"],
    ]) {
      await reload();
      await page.locator("#secret").evaluate((field, props) => Object.assign(field, props), { value, type });
      const comment = await overlay.sendComment("#secret", value, "Wider");
      await hasPictures(agent, comment, ["before"]);
      pictures.push((await picturesOf(agent, comment)).before.data);
    }
    assert.ok(pictures[0].equals(pictures[1]));
  });

  await t.test("a capture that fails costs only the picture", async () => {
    await reload();
    await page.evaluate(() => (HTMLCanvasElement.prototype.toBlob = undefined));
    const failing = await sendPadding(overlay, 48);
    await shop.claim(failing);
    shop.rewrite(BUTTON, "px-8", "px-12");
    assert.equal((await shop.resolve(failing)).verdict, "matched");
    await page.locator("redline-picture").waitFor({ state: "detached" });
    assert.match(
      (await agent.callTool("get_edit_images", { id: failing })).content[0].text,
      /has no pictures/,
    );
  });

  await t.test("a setting turns them off at once", async () => {
    await reload();
    const settings = join(world.redlineHome, "settings.toml");
    writeFileSync(settings, "pictures = false\r\n");
    const unseen = await sendPadding(overlay, 12);
    await shop.claim(unseen);
    writeFileSync(settings, "");
    await hasPictures(agent, await overlay.sendComment("#headline", "Calmer", "Much"), ["before"]);
    await hasPictures(agent, unseen, undefined);
  });
});

test("an attachment is scaled, kept in a backup, and goes with its annotation", async (t) => {
  const world = await World.running(t);
  const cwd = world.project("shop");
  const [page, agent] = [await pageIn(world, cwd), await connectAgent(world, cwd)];
  const id = await page.send("edit", edit());
  const files = world.folder("files", {
    "mock.JPG": mockUp(3136, 40),
    "a.gif": "GIF89a",
    "empty.png": "",
    "huge.png": Buffer.alloc(11 << 20),
  });
  const reply = (text, ...names) =>
    world.redline(["reply", id, text, ...names.flatMap((name) => ["--attach", join(files, name)])], { cwd });

  assertFails(await reply("No", "a.gif"), 1, /a\.gif is not a PNG, JPEG or WebP picture/);
  assertFails(await reply("No", "mock.JPG", "empty.png"), 1, /empty\.png is not a PNG/);
  assertFails(await reply("No", "huge.png"), 1, /huge\.png is over 10 MB/);
  assertFails(await reply("No", "gone.png"), 1, /cannot read .*gone\.png/);
  assertFails(await reply("No", ...Array(5).fill("mock.JPG")), 1, /up to 4 pictures/);
  const forged = { mediaType: "image/png", base64: mockUp(2000, 2).toString("base64") };
  const action = { is: "reply", message: "No", attachments: [forged] };
  assert.equal((await page.post("/v1/page/act", { id, action })).status, 422);
  assert.deepEqual((await agent.call("get_edit_details", { id })).thread, []);

  assert.equal((await reply("Like this", "mock.JPG")).code, 0);
  assert.deepEqual((await agent.call("get_pending_edits")).annotations[0].pictures, ["attachment"]);
  assert.equal((await picturesOf(agent, id)).attachment.width, 1568);
  assert.equal(agent.tools.find(({ name }) => name === "get_edit_images").outputSchema, undefined);
  const stranger = await connectAgent(world, world.project("blog"));
  assert.match(await stranger.refusal("get_edit_images", { id }), /belongs to another project/);

  const newer = await page.send("edit", edit("buy", { textChange: { originalText: "Buy", newText: "Get" } }));
  const backup = join(world.home, "backup.db");
  await world.json(["backup", backup]);
  await world.json(["dismiss", newer], { cwd });
  await world.json(["prune", "--older-than", "0"], { cwd });
  await world.json(["backup", `${backup}.pruned`]);
  assert.ok(!readFileSync(`${backup}.pruned`).includes("IHDR"));

  await stop(world.broker);
  writeFileSync(join(world.redlineHome, "redline.db"), readFileSync(backup));
  await world.serve();
  await assertHasMockUp(agent, newer, "Like this");
});
