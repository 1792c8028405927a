// From Send in the real overlay to what the page measures, and what the user's page shows afterwards.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser, Overlay } from "../support/overlay.js";
import { BUTTON, HERO, sendPadding, startShop, styleOf } from "../support/shop.js";
import { eventually, rewrite } from "../support/world.js";

const SHELF = "src/components/PlantShelf.tsx";
const CARD = "src/components/PlantCard.tsx";
const lastSent = (overlay) => JSON.parse(overlay.sent.at(-1));

test("a verdict says what the page renders, and the preview gives way to that", async (t) => {
  const shop = await startShop(t);
  const overlay = await Overlay.open(await launchBrowser(shop.world), shop.url);
  const { page } = overlay;
  const id = await sendPadding(overlay, 32);
  await shop.claim(id);

  await t.test("the summary has the value from before", async () => {
    await eventually(async () => {
      const { summary } = await shop.agent.call("get_edit_details", { id });
      assert.match(summary, /padding-inline 20px → 32px \(px-8\)/);
    });
  });

  await t.test("a class that loses to another rule is not found, and the user sees that", async () => {
    shop.rewrite(BUTTON, "px-5", "px-8");
    shop.rewrite("src/styles.css", /$/, "#shop { padding-inline: 12px }");
    const { files, ...evidence } = await shop.resolve(id);
    assert.deepEqual(files.sort(), [BUTTON, "src/styles.css"]);
    assert.deepEqual(evidence, {
      verdict: "not_found",
      missing: ["padding-inline: asked 32px, renders 12px"],
      observed: [{ property: "padding-inline", asked: "32px", before: "20px", now: "12px" }],
      alsoChanged: 0,
      errors: [],
    });
    await eventually(async () => assert.equal(await styleOf(page, "#shop", "padding-left"), "12px"));
    assert.equal(await page.locator("#shop").getAttribute("style"), null);
  });

  await t.test("a change that breaks the page is not found, with the error", async () => {
    shop.rewrite("src/styles.css", "#shop { padding-inline: 12px }", "");
    shop.rewrite(BUTTON, "{label}", "{label.title.trim()}");
    const { verdict, errors, missing } = await shop.resolve(id);
    assert.equal(verdict, "not_found");
    assert.match(errors[0], /Cannot read properties of undefined \(reading 'trim'\)/);
    assert.match(missing[0], /^the page is broken: /);
  });

  await t.test("the mended change is matched", async () => {
    shop.rewrite(BUTTON, "{label.title.trim()}", "{label}");
    const { verdict, observed, errors } = await shop.resolve(id);
    assert.deepEqual([verdict, observed[0].now, errors], ["matched", "32px", []]);
  });
});

test("a finished change is not asked for again, and other edits keep their previews", async (t) => {
  const shop = await startShop(t);
  const overlay = await Overlay.open(await launchBrowser(shop.world), shop.url);
  const { page } = overlay;

  await t.test("styles", async () => {
    await overlay.select("#tagline");
    await overlay.setColour("AA0000");
    const open = await overlay.sendEdit();
    const id = await sendPadding(overlay, 32);
    await overlay.setColour("0000AA");
    await shop.claim(id);
    shop.rewrite(BUTTON, "px-5", "px-8");
    assert.equal((await shop.resolve(id)).verdict, "matched");

    assert.equal(await page.locator("#shop").getAttribute("style"), "background-color: rgb(0, 0, 170);");
    assert.equal(await styleOf(page, "#tagline", "color"), "rgb(170, 0, 0)");
    const later = await overlay.sendEdit();
    assert.deepEqual(
      lastSent(overlay).changes.map(({ cssProperty }) => cssProperty),
      ["background-color"],
    );
    await shop.agent.call("dismiss_edit", { ids: [open, later] });
  });

  await t.test("the same change, made again once another rule overrides it, is new work", async () => {
    const colour = async () => {
      await overlay.select("#delivery");
      await overlay.setColour("AA00AA");
      return overlay.sendEdit();
    };
    const id = await colour();
    await shop.claim(id);
    shop.rewrite("src/styles.css", /$/, "#delivery { color: #a0a }\n");
    assert.equal((await shop.resolve(id)).verdict, "matched");
    shop.rewrite("src/styles.css", /$/, "p#delivery { color: #000 }\n");
    await eventually(async () => assert.equal(await styleOf(page, "#delivery", "color"), "rgb(0, 0, 0)"));
    await overlay.select("#tagline");
    const again = await colour();
    assert.notEqual(again, id);
    await shop.agent.call("dismiss_edit", { id: again });
  });

  await t.test("text", async () => {
    await overlay.select("#headline");
    await overlay.setText("Plants that last");
    const id = await overlay.sendEdit();
    await shop.claim(id);
    assert.deepEqual((await shop.resolve(id)).missing, [
      'text: asked "Plants that last", renders "Plants that forgive you"',
    ]);
    assert.equal(await page.locator("#headline").textContent(), "Plants that forgive you");
    shop.rewrite(HERO, "forgive you", "last");
    assert.equal((await shop.resolve(id)).verdict, "matched");
    await page.getByText("Plants that last").first().waitFor();

    await overlay.setColour("00AA00");
    const later = await overlay.sendEdit();
    assert.equal(lastSent(overlay).textChange, null);
    await shop.agent.call("dismiss_edit", { id: later });
  });

  await t.test("a move", async () => {
    const order = () => page.locator("#shelf > article").evaluateAll((cards) => cards.map(({ id }) => id));
    await overlay.select("#palm");
    await overlay.dragPast("#zebra");
    const id = await overlay.sendEdit();
    await shop.claim(id);
    assert.deepEqual(await order(), ["pilea", "zebra", "palm"]);
    const { verdict, missing } = await shop.resolve(id);
    assert.equal(verdict, "not_found");
    assert.match(missing[0], /^asked after “Zebra plant”, renders before “Pilea”$/);
    assert.deepEqual(await order(), ["palm", "pilea", "zebra"]);
    shop.rewrite(SHELF, "PLANTS.map", "[...PLANTS.slice(1), PLANTS[0]].map");
    assert.equal((await shop.resolve(id)).verdict, "matched");
    await eventually(async () => assert.deepEqual(await order(), ["pilea", "zebra", "palm"]));
  });

  await t.test("look-alikes that changed too are counted", async () => {
    await overlay.select("#zebra");
    await overlay.setPadding(24);
    const id = await overlay.sendEdit();
    await shop.claim(id);
    shop.rewrite(CARD, "p-4", "px-6 py-4");
    const { verdict, alsoChanged } = await shop.resolve(id);
    assert.deepEqual([verdict, alsoChanged], ["matched", 2]);
  });
});

const NOISY = `import { useEffect } from "react";
export function Noisy() {
  useEffect(() => {
    document.querySelector("#first").scrollIntoView();
    localStorage.setItem("loads", String(Number(localStorage.getItem("loads")) + 1));
    history.pushState(null, "", location.href);
    console.log("started");
    if (window !== top) {
      document.querySelector("dialog").showModal();
      const sound = new Audio();
      sound.play().catch(() => {});
      top.sounds.push(sound.muted);
      alert("Welcome");
    }
  }, []);
  return <><input id="first" autoFocus /><dialog><input /></dialog><div style={{ height: 2000 }} /><input id="last" /></>;
}`;

test("a check leaves the user's focus, scrolling, history, storage and console alone", async (t) => {
  const shop = await startShop(t, (root) => {
    writeFileSync(join(root, "src/Noisy.jsx"), NOISY);
    rewrite(join(root, "src/App.tsx"), "<Footer />", "<Noisy />");
    rewrite(join(root, "src/App.tsx"), /^/, 'import { Noisy } from "./Noisy";\n');
  });
  const page = await (await launchBrowser(shop.world)).newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(shop.url);
  await page.locator("#first:focus").blur();
  await page.evaluate(() => scrollTo(0, 0));
  const id = await sendPadding(await Overlay.on(page), 32);
  await shop.claim(id);
  await page.keyboard.press("Control+.");
  await page.locator("#last").click();

  const heard = [];
  page.on("console", (message) => message.text() === "started" && heard.push("console"));
  page.on("dialog", () => heard.push("alert"));
  await page.evaluate(() => {
    Object.assign(window, { sounds: [], events: [] });
    for (const type of ["blur", "scroll", "storage"])
      addEventListener(type, () => window.events.push(type), true);
    // The old padding must never be painted between the preview and the new code.
    const watch = () => {
      if (getComputedStyle(document.querySelector("#shop")).paddingLeft !== "32px")
        window.events.push("flicker");
      requestAnimationFrame(watch);
    };
    watch();
  });
  const state = () =>
    page.evaluate(() => [document.activeElement.id, scrollY, history.length, localStorage.loads]);
  const before = await state();
  await page.evaluate(() => (window.events.length = 0));
  shop.rewrite(BUTTON, "px-5", "px-8");
  assert.equal((await shop.resolve(id)).verdict, "matched");
  assert.deepEqual(await state(), before);
  assert.deepEqual([heard, await page.evaluate(() => window.events)], [[], []]);
  assert.deepEqual(new Set(await page.evaluate(() => window.sounds)), new Set([true]));
  assert.equal(await page.locator("redline-check").count(), 0);
});
