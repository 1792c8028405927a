// Saves at moments when Vite, left to itself, would keep the page on old code.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser, Overlay, startDevServer } from "../support/overlay.js";
import { BUTTON, sendPadding, startShop, styleOf } from "../support/shop.js";
import { CHECKOUT, eventually, rewrite, World } from "../support/world.js";

/** Makes the second save from inside Vite, once that has read the first, so that it comes at the worst moment. */
const secondSave = (steps) => `import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
export default {
  name: "second-save",
  async load(file) {
    const first = file.endsWith("${BUTTON}") ? readFileSync(file, "utf8") : "";
    if (!first.includes("px-7")) return null;
    const save = () => writeFileSync(file, first.replace("px-7", "px-8"));
    ${steps}
    return first;
  },
};`;

for (const [name, steps] of [
  ["so soon that the watcher drops it", "save();"],
  ["while the first is still being compiled", "await sleep(150); save(); await sleep(150);"],
]) {
  test(`the page shows a second save that comes ${name}`, async (t) => {
    const shop = await startShop(t, (root) => {
      writeFileSync(join(root, "second-save.js"), secondSave(steps));
      rewrite(join(root, "vite.config.ts"), /^/, 'import secondSave from "./second-save.js";\n');
      rewrite(join(root, "vite.config.ts"), "plugins: [", "plugins: [secondSave, ");
    });
    const page = await (await launchBrowser(shop.world)).newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(shop.url);
    await page.locator("redline-indicator .pill").waitFor();
    // A page that the user has clicked in has a say in the verdict.
    await page.locator("h1").click();
    const id = await sendPadding(await Overlay.on(page), 32);
    await shop.claim(id);

    shop.rewrite(BUTTON, "px-5", "px-7");
    await eventually(() => assert.match(readFileSync(join(shop.root, BUTTON), "utf8"), /px-8/));
    const evidence = await shop.resolve(id);
    assert.equal(evidence.verdict, "matched", JSON.stringify(evidence));
    assert.match(await page.locator("#shop").getAttribute("class"), /px-8/);
    assert.equal(await styleOf(page, "#shop", "padding-left"), "32px");
  });
}

const MODULES = join(CHECKOUT, "tests/node_modules");
// Vite gets no text for the save that says "Two", and never any for `server-only.js`.
const EMPTY_READS = `import { readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
let isDone = false;
function load(file) {
  if (file.endsWith("/server-only.js")) return "";
  if (isDone || !file.endsWith("/App.jsx") || !readFileSync(file, "utf8").includes("Two")) return null;
  isDone = true;
  return "";
}
export default { plugins: [{ name: "empty-reads", load }, react()] };`;

test("a file that Vite reads in the middle of a save", async (t) => {
  const world = await World.running(t);
  symlinkSync(MODULES, join(world.home, "node_modules"));
  const root = world.project("shop", {
    "package.json": '{"type": "module"}',
    "vite.config.js": EMPTY_READS,
    "index.html": '<div id="root"></div><script type="module" src="/main.jsx"></script>',
    "main.jsx": `import { createRoot } from "react-dom/client"; import { App } from "./App";
      import "./server-only.js"; import "./look.css";
      createRoot(document.getElementById("root")).render(<App />);`,
    "App.jsx": "export function App() { return <main><h1>One</h1><input /></main>; }",
    "server-only.js": 'console.log("secret");',
    "look.css": "h1 { padding-left: 7px }",
  });
  await world.json(["init"], { cwd: root });
  const url = await startDevServer(world, root, join(MODULES, "vite/bin/vite.js"), "--port=0");
  const page = await (await launchBrowser(world)).newPage();
  const isConnected = page.waitForEvent("console", (line) => line.text() === "[vite] connected.");
  await page.goto(url);
  await isConnected;
  await page.locator('[data-direct-edit="toolbar"]').waitFor();

  await t.test("is read again, so hot updates go on and keep the page's state", async () => {
    await page.locator("main input").fill("Typed");
    for (const [old, text] of [
      ["One", "Two"],
      ["Two", "Three"],
    ]) {
      rewrite(join(root, "App.jsx"), old, text);
      await page.getByRole("heading", { name: text }).waitFor();
    }
    assert.equal(await page.locator("main input").inputValue(), "Typed");
  });

  await t.test("is not one that the user has emptied", async () => {
    assert.equal(await styleOf(page, "h1", "padding-left"), "7px");
    writeFileSync(join(root, "look.css"), "");
    await eventually(async () => assert.equal(await styleOf(page, "h1", "padding-left"), "0px"));
  });

  await t.test("is not one that another plugin keeps from the browser", async () => {
    const answer = await fetch(new URL("server-only.js", url));
    assert.equal(answer.status, 200);
    assert.doesNotMatch(await answer.text(), /secret/);
  });
});
