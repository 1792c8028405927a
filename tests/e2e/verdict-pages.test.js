// Checks in pages that are hidden, closed, guarded by headers, or wired by an earlier release.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { doctorSays } from "../support/new-app.js";
import { launchBrowser, launchWindow, Overlay } from "../support/overlay.js";
import { openPage } from "../support/page.js";
import { hasPictures } from "../support/pictures.js";
import { BUTTON, sendPadding, startShop, styleOf } from "../support/shop.js";
import { CHECKOUT, eventually, printed, rewrite, World } from "../support/world.js";

const STRICT = {
  "content-security-policy": "connect-src 'self' http://127.0.0.1:* ws://localhost:*",
  "x-frame-options": "DENY",
};
const STATE_IN_TITLE = `<script>
  const show = () => (document.title = document.querySelector("redline-indicator") ? document.visibilityState : "loading");
  new MutationObserver(show).observe(document.documentElement, { childList: true });
  document.addEventListener("visibilitychange", show);
</script>`;

for (const [name, headers] of [
  ["with sockets", {}],
  ["whose headers allow no socket and no framing", STRICT],
]) {
  test(`a hidden tab makes the check, as one of ten ${name}`, async (t) => {
    const shop = await startShop(t, (root) => {
      rewrite(join(root, "vite.config.ts"), "server: {", `server: { headers: ${JSON.stringify(headers)},`);
      rewrite(join(root, "index.html"), "</head>", `${STATE_IN_TITLE}</head>`);
    });
    const tabs = await launchWindow(shop.world);
    const browser = await tabs.connect();
    const page = await browser.contexts()[0].newPage();
    await page.goto(shop.url);
    const id = await sendPadding(await Overlay.on(page), 32);
    await shop.claim(id);
    await hasPictures(shop.agent, id, ["before", "asked"]);
    await browser.close();

    const countOf = async (state) => (await tabs.titles()).filter((title) => title === state).length;
    for (let hidden = 1; hidden < 10; hidden++) {
      await tabs.openTab(shop.url);
      await eventually(async () =>
        assert.deepEqual([await countOf("hidden"), await countOf("visible")], [hidden, 1]),
      );
    }
    await tabs.openTab("about:blank");
    await eventually(async () => assert.equal(await countOf("hidden"), 10));

    assert.deepEqual((await shop.resolve(id)).missing, ["padding-inline: asked 32px, renders 20px"]);
    shop.rewrite(BUTTON, "px-5", "px-8");
    assert.equal((await shop.resolve(id)).verdict, "matched");
    await hasPictures(shop.agent, id, ["before", "asked", "after"]);
  });
}

test("a check that cannot be made says why, and is made when the page is next open", async (t) => {
  const shop = await startShop(t);
  const browser = await launchBrowser(shop.world);

  await t.test("with no page, and across a restart", async () => {
    const overlay = await Overlay.open(browser, shop.url);
    const id = await sendPadding(overlay, 32);
    await shop.claim(id);
    await overlay.page.close();
    shop.rewrite(BUTTON, "px-5", "px-6");
    const { verdict, note, files } = await shop.resolve(id);
    assert.deepEqual([verdict, files], ["unknown", [BUTTON]]);
    assert.match(note, /no page of this app is connected/);

    await shop.world.restart("SIGKILL");
    const { page } = await Overlay.open(browser, shop.url, { viewport: { width: 500, height: 700 } });
    await shop.becomes(id, "not_found");
    assert.deepEqual((await shop.evidence(id)).observed, [
      { property: "padding-inline", asked: "32px", before: "20px", now: "24px" },
    ]);
    await page.close();
  });

  await t.test("for work in a worktree, until it is merged", async () => {
    shop.world.git(shop.root, "add", ".");
    shop.world.git(shop.root, "commit", "-qm", "Add the app");
    const worktree = join(shop.world.home, "worktree");
    shop.world.git(shop.root, "worktree", "add", "-q", worktree);
    const overlay = await Overlay.open(browser, shop.url);
    const id = await sendPadding(overlay, 40);
    await shop.claim(id);
    rewrite(join(worktree, BUTTON), "px-6", "px-10");
    const { verdict, note } = await shop.resolve(id, { root: worktree });
    assert.equal(verdict, "unknown");
    assert.match(note, /worktree that the page does not serve/);

    shop.rewrite(BUTTON, "px-6", "px-10");
    await overlay.page.locator("#shop.px-10").waitFor();
    await overlay.page.reload();
    await shop.becomes(id, "matched");
    await overlay.page.close();
  });
});

const DIALOG = `import { useState } from "react";
export function Basket() {
  const [isOpen, setOpen] = useState(false);
  return <>
    <button id="toggle" onClick={() => setOpen(!isOpen)}>Basket</button>
    {isOpen && <div role="dialog"><p id="total" style={{ paddingInline: 8 }}>Two plants</p></div>}
  </>;
}`;

test("an element in a dialog is checked while that is open", async (t) => {
  const shop = await startShop(t, (root) => {
    writeFileSync(join(root, "src/Basket.jsx"), DIALOG);
    rewrite(join(root, "src/App.tsx"), "<Hero />", "<Basket /><Hero />");
    rewrite(join(root, "src/App.tsx"), /^/, 'import { Basket } from "./Basket";\n');
  });
  const page = await (await launchBrowser(shop.world)).newPage();
  await page.goto(shop.url);
  await page.locator("redline-indicator .pill").waitFor();
  await page.locator("#toggle").click();
  const overlay = await Overlay.on(page);
  await overlay.select("#total");
  await overlay.setPadding(24);
  const id = await overlay.sendEdit();
  await shop.claim(id);

  assert.deepEqual((await shop.resolve(id)).observed, [
    { property: "padding-inline", asked: "24px", before: "8px", now: "8px" },
  ]);
  assert.equal(await styleOf(page, "#total", "padding-left"), "8px");

  await page.keyboard.press("Control+.");
  await page.locator("#toggle").click();
  shop.rewrite("src/Basket.jsx", "paddingInline: 8", "paddingInline: 24");
  assert.match((await shop.resolve(id)).note, /does not show the element now/);
  await page.locator("#toggle").click();
  await shop.becomes(id, "matched");
});

test("an app that the first release wired gets its verdicts, and init upgrades it", async (t) => {
  const generated = readFileSync(join(CHECKOUT, "tests/fixtures/generated/first-release.mjs.txt"), "utf8");
  const shop = await startShop(t, (root) => {
    const [port] = /\|\| \d+;/.exec(readFileSync(join(root, "redline.dev.mjs"), "utf8"));
    writeFileSync(join(root, "redline.dev.mjs"), generated.replace("|| 4774;", port));
  });
  const id = await sendPadding(await Overlay.open(await launchBrowser(shop.world), shop.url), 32);
  await shop.claim(id);
  shop.rewrite(BUTTON, "px-5", "px-8");
  assert.equal((await shop.resolve(id)).verdict, "matched");
  shop.rewrite(BUTTON, "{label}", "{label.title.trim()}");
  assert.match((await shop.resolve(id)).missing[0], /the page is broken: .*'trim'/);

  assert.match((await doctorSays(shop.world, shop.root)).project, /^warning: .* is out of date/);
  const { changes } = await shop.world.json(["init"], { cwd: shop.root });
  assert.deepEqual(
    changes.map(({ path }) => path),
    [join(shop.root, "redline.dev.mjs")],
  );
});

const FILE_SERVER = `require("http").createServer(({ url }, response) => {
  const type = url === "/site.css" ? "text/css" : "text/html";
  response.writeHead(200, { "content-type": type, "cache-control": "max-age=3600" });
  response.end(require("fs").readFileSync(url === "/site.css" ? "site.css" : "index.html"));
}).listen(0, "127.0.0.1", function () { console.log(this.address().port); });`;

test("a plain page whose files the browser may keep is checked with the new ones", async (t) => {
  const world = await World.running(t);
  const redline = `http://127.0.0.1:${world.port}`;
  const root = world.project("site", {
    "index.html": `<!doctype html><link rel="stylesheet" href="site.css"><script src="${redline}/v1/client.js"></script><h1>Tea</h1>`,
    "site.css": "h1 { color: #000 }",
  });
  const server = world.spawn(process.execPath, ["-e", FILE_SERVER], { cwd: root });
  const origin = `http://127.0.0.1:${await printed(server, /(\d+)\n/)}`;
  const page = await (await launchBrowser(world)).newPage();
  await page.goto(origin);
  await page.locator("redline-indicator .pill").waitFor();

  const { send } = await openPage(world, { origin, path: root });
  const id = await send("edit", {
    element: { tagName: "h1", domSelector: "h1", textPreview: "Cake" },
    changes: [{ cssProperty: "color", cssValue: "#AA0000" }],
    textChange: { originalText: "Tea", newText: "Cake" },
  });
  const agent = await connectAgent(world, root);
  await agent.call("watch_edits", { claim: true });
  rewrite(join(root, "index.html"), "Tea", "Cake");
  rewrite(join(root, "site.css"), "#000", "#a00");
  await agent.call("resolve_edit", { id });
  await eventually(async () =>
    assert.equal((await agent.call("get_edit_details", { id })).evidence.verdict, "matched"),
  );
});
