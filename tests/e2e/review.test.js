// The pill's review and its corrections, in Chromium beside the real overlay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sendDeletion } from "../corpus/deletion.js";
import { applyFive, mendButton, sendSix } from "../support/batch.js";
import { launchBrowser, Overlay } from "../support/overlay.js";
import { assertHasMockUp, hasPictures, mockUp } from "../support/pictures.js";
import { openPanel, panel, pill, pressInRow, rowIn, rowShows, shows } from "../support/pill.js";
import { BUTTON, HERO, sendPadding, startShop, styleOf } from "../support/shop.js";
import { eventually, stop } from "../support/world.js";

const CARD = "src/components/PlantCard.tsx";

test("of six edits one fails, stays in view, is asked again and matches", async (t) => {
  const shop = await startShop(t);
  const { agent, world, root } = shop;
  const overlay = await Overlay.open(await launchBrowser(world), shop.url, {
    viewport: { width: 1440, height: 1000 },
  });
  const { page } = overlay;
  const ids = await sendSix(overlay);
  await page.keyboard.press("Control+.");
  await openPanel(page);
  await shows(page, "Waiting for an agent · idle (6)");
  await applyFive(shop, ids);
  await shows(page, "5 applied, 1 failed");
  assert.equal(await pill(page).getAttribute("data-tone"), "bad");

  await page.reload();
  await shows(page, "5 applied, 1 failed");
  await openPanel(page);
  assert.equal(await page.locator("redline-indicator .row").first().getAttribute("data-id"), ids.button);
  await rowShows(
    page,
    ids.button,
    /Not on the page\s+padding-inline 20px → 40px\s+padding-inline: asked 40px, renders 24px\s+Widened it with px-6 in Button\./,
  );
  await rowShows(page, ids.move, /^Parlour palm\s+Applied\s+Move after “Zebra plant”/);
  await rowIn(page, ids.button).hover();
  await eventually(async () =>
    assert.deepEqual(
      await page.locator("redline-indicator .outline").boundingBox(),
      await page.locator("#shop").boundingBox(),
    ),
  );
  await shows(page, "5 applied, 1 failed");
  await pressInRow(page, ids.button, "Ask again");
  await mendButton(shop, ids);
  await shows(page, "6 applied");
  assert.equal(await pill(page).getAttribute("data-tone"), "good");

  await t.test("Only this one holds the agent to it, and All of them does too", async () => {
    await pressInRow(page, ids.card, "Only this one");
    assert.match(await shop.claim(ids.card), /the user replied "Only this one/);
    assert.deepEqual((await shop.resolve(ids.card)).missing, [
      "asked for this instance only, but 2 other elements changed too",
    ]);
    await shows(page, "5 applied, 1 partly applied");
    shop.rewrite(CARD, 'px-7 py-4"', 'p-4" style={plant.id === "pilea" ? { paddingInline: 28 } : {}}');
    const narrowed = await shop.resolve(ids.card);
    assert.deepEqual([narrowed.verdict, narrowed.alikeUnchanged], ["matched", 2]);

    await pressInRow(page, ids.card, "All of them");
    await shop.claim(ids.card);
    assert.deepEqual((await shop.resolve(ids.card)).missing, [
      "asked for all of them, but 2 elements that look like it are unchanged",
    ]);
    shop.rewrite(CARD, /p-4" style.*\{\}\}/, 'px-7 py-4"');
    assert.equal((await shop.resolve(ids.card)).verdict, "matched");
  });

  await t.test("an undo carries the diff, and the page checks it", async () => {
    await pressInRow(page, ids.button, "Undo");
    const [undo] = (await agent.call("watch_edits", { claim: true })).annotations;
    assert.match(undo.summary, /padding-inline 40px → 20px/);
    assert.match(undo.undoes.diffs.find(({ file }) => file === BUTTON).hunks, /-.*px-5.*\n\+.*px-10/);
    await rowShows(page, ids.button, /Undo asked/);
    assert.equal((await shop.resolve(undo.id)).verdict, "not_found");
    shop.rewrite(BUTTON, "px-10", "px-5");
    assert.equal((await shop.resolve(undo.id)).verdict, "matched");
    assert.equal(await styleOf(page, "#shop", "padding-left"), "20px");
  });

  await t.test("a text and a move are undone from the terminal", async () => {
    for (const [id, change] of [
      [ids.headline, [HERO, "love you back", "forgive you"]],
      [ids.move, ["src/components/PlantShelf.tsx", /( {2}\{ id: "pilea".*\n.*\n)(.*\n)/, "$2$1"]],
    ]) {
      const undo = await world.json(["undo", id], { cwd: root });
      assert.equal(
        (await world.redline(["undo", id], { cwd: root })).stdout,
        `${undo.id} already asks an agent to undo it.\n`,
      );
      await shop.claim(undo.id);
      assert.equal((await shop.resolve(undo.id)).verdict, "not_found");
      shop.rewrite(...change);
      assert.equal((await shop.resolve(undo.id)).verdict, "matched");
    }
  });

  await t.test("a deletion is undone", async () => {
    const id = await sendDeletion(page.locator("#shop"), root);
    await shop.claim(id);
    shop.rewrite(HERO, /<Button .*/, "{null}");
    assert.equal((await shop.resolve(id)).verdict, "matched");
    const undo = await world.json(["undo", id], { cwd: root });
    assert.match(await shop.claim(undo.id), /back/);
    assert.equal((await shop.resolve(undo.id)).verdict, "not_found");
    shop.rewrite(HERO, "{null}", '<Button id="shop" label="Find your plant" />');
    assert.equal((await shop.resolve(undo.id)).verdict, "matched");
  });
});

test("the pill tells the truth about each turn of a conversation", async (t) => {
  const shop = await startShop(t);
  const { agent, world, root } = shop;
  const context = await (await launchBrowser(world)).newContext({ viewport: { width: 1440, height: 900 } });
  const overlay = await Overlay.open(context, shop.url);
  const { page } = overlay;
  const field = () => page.getByRole("textbox", { name: "Your reply" });
  let id = await sendPadding(overlay, 32);

  await t.test("Withdraw takes the preview back, and the same edit can be made anew", async () => {
    const forgotten = page.waitForResponse((response) => /"forget"/.test(response.request().postData()));
    await pressInRow(page, id, "Withdraw");
    await Promise.all([shows(page, "Agent connected · idle"), forgotten]);
    assert.equal(await styleOf(page, "#shop", "padding-left"), "20px");
    await page.keyboard.press("Escape");
    await overlay.select("#tagline");
    const withdrawn = id;
    id = await sendPadding(overlay, 32);
    assert.notEqual(id, withdrawn);
  });

  await t.test("a note asks for nothing, and a pause holds only what is not taken", async () => {
    await shop.claim(id);
    await agent.call("reply_to_edit", { id, message: "On it", question: false });
    await world.json(["pause"], { cwd: root });
    const held = await overlay.sendComment("#headline", "Calmer", "Much calmer");
    await openPanel(page);
    await rowShows(page, id, /test-agent is working[^]*On it/);
    await shows(page, "1 working, 1 held");
    await world.json(["resume"], { cwd: root });
    await agent.call("resolve_edit", { id: held, message: "Left unchanged" });
    await rowShows(page, held, /Nothing changed[^]*Left unchanged/);
    await shows(page, "1 unchanged · 1 working");
    await pressInRow(page, held, "Mark seen");
    await shows(page, "Agent working");
  });

  await t.test("a draft outlasts a second message and a reload, and takes a pasted picture", async () => {
    await agent.call("reply_to_edit", { id, message: "Which width?" });
    await field().fill("Like");
    await agent.call("reply_to_edit", { id, message: "Or:\n\n- `px-8`\n- **px-10**" });
    await rowShows(page, id, /Which width\?\s+Or:\s+• px-8\s+• px-10/);
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("this");
    await page.reload();
    await openPanel(page);
    assert.equal(await field().inputValue(), "Like\nthis");

    const give = (how, name, bytes) =>
      field().evaluate(
        (node, { how, name, bytes }) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], name));
          const event =
            how === "drop"
              ? new DragEvent(how, { dataTransfer: data, bubbles: true })
              : new ClipboardEvent(how, { clipboardData: data });
          node.dispatchEvent(event);
        },
        { how, name, bytes: [...bytes] },
      );
    await give("drop", "notes.pdf", Buffer.from("%PDF-1.7"));
    await rowShows(page, id, /Not attached\. notes\.pdf is not a PNG, JPEG or WebP picture\./);
    await give("paste", "mock.png", mockUp());
    await page.getByRole("button", { name: "Remove mock.png" }).waitFor();
    await shows(page, "Needs your answer");
    await field().press("Enter");
    assert.match(await shop.claim(id), /replied "Like\\nthis" with 1 picture \(see get_edit_images\)/);
    await assertHasMockUp(agent, id, "Like\\nthis");
  });

  await t.test("a refusal says who and why, and a resend that it stays dismissed", async () => {
    await page.keyboard.press("Escape");
    await Overlay.on(page);
    id = await sendPadding(overlay, 48);
    await agent.call("watch_edits", { claim: true });
    await agent.call("dismiss_edit", { id, reason: "The design system fixes this." });
    await openPanel(page);
    await rowShows(page, id, /Declined by test-agent[^]*The design system fixes this\./);
    await shows(page, "1 declined · 1 working");
    await pressInRow(page, id, "Mark seen");
    await overlay.select("#shop");
    assert.equal(await overlay.sendEdit(), id);
    await openPanel(page);
    await rowShows(page, id, /Stays dismissed/);
    await shows(page, "1 not sent · 1 working");
    await pressInRow(page, id, "Ask again");
    await shop.claim(id);
  });

  await t.test("a Send that fails opens the pill", async () => {
    await overlay.select("#shop");
    assert.ok(!(await panel(page).isVisible()), "a click outside closes it");
    await stop(world.broker);
    await shows(page, "Redline not running");
    await overlay.setPadding(50);
    await page.getByRole("button", { name: "Apply changes via agent" }).click();
    await panel(page).getByText("Your edit is still on the page").waitFor();
    await shows(page, "Not sent · Redline not running");
    await world.serve();
    await shows(page, "Not sent");
    await pill(page).click();
    await overlay.sendEdit();
    await eventually(async () => assert.match(await pill(page).textContent(), /waiting/));
  });

  await t.test("an opened tab is its own session, and gets the question of a closed one", async () => {
    const [other] = await Promise.all([
      context.waitForEvent("page"),
      page.evaluate(() => void open(location.href)),
    ]);
    await agent.call("reply_to_edit", { id, message: "Still there?" });
    await shows(page, "Needs your answer");
    await eventually(async () => assert.match(await pill(other).textContent(), /^Agent (busy|connected)/));
    await page.close();
    await openPanel(other);
    await rowShows(other, id, /From a tab that is closed[^]*Still there\?/);
    await other.getByRole("textbox", { name: "Your reply" }).fill("Yes");
    await Promise.all([other.waitForResponse(/page\/act/), other.keyboard.press("Enter")]);
    assert.match(await shop.claim(id), /replied "Yes"/);
  });
});

test("the pill keeps out of the way, and out of the app's own tests", async (t) => {
  const shop = await startShop(t);
  const page = await (await launchBrowser(shop.world)).newPage({ viewport: { width: 390, height: 800 } });
  await page.goto(shop.url);
  const keepsClearOf = (other) =>
    eventually(async () => {
      const [own, box] = [await pill(page).boundingBox(), await other.boundingBox()];
      assert.ok(own.y + own.height <= box.y || own.x + own.width <= box.x || box.y + box.height <= own.y);
    });
  await keepsClearOf(page.locator("[data-direct-edit=toolbar]"));
  assert.deepEqual(
    await page
      .locator("redline-indicator")
      .locator(":is(main, section, form, input, textarea, p, [role])")
      .count(),
    0,
  );

  await page.setViewportSize({ width: 1200, height: 800 });
  await page.evaluate(() => {
    const chat = Object.assign(document.createElement("button"), { id: "chat", textContent: "Chat" });
    chat.style.cssText = "position: fixed; left: 16px; bottom: 16px; width: 56px; height: 44px";
    document.body.append(chat);
    dispatchEvent(new Event("resize"));
  });
  await keepsClearOf(page.locator("#chat"));

  await pill(page).hover();
  await page.mouse.down();
  await page.mouse.move(1000, 100, { steps: 5 });
  await page.mouse.up();
  assert.ok(!(await panel(page).isVisible()), "a drag is no click");
  await page.reload();
  const { x, y, width } = await pill(page).boundingBox();
  assert.deepEqual([Math.round(x + width), y], [1184, 16]);

  await page.keyboard.press("Alt+Shift+R");
  await panel(page).getByRole("button", { name: "Hide" }).click();
  await page.reload();
  const overlay = await Overlay.on(page);
  await overlay.select("#shop");
  await overlay.setPadding(32);
  const id = await overlay.sendEdit();
  await hasPictures(shop.agent, id, ["before", "asked"]);
  assert.equal(await pill(page).count(), 0);
  await shop.agent.call("reply_to_edit", { id, message: "Why?" });
  await shows(page, "Needs your answer");
});
