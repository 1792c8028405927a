// Elements that are only there while a dialog is open, in the corpus's app, which has the libraries.

import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Overlay, launchBrowser, startDevServer } from "../support/overlay.js";
import { openPanel, rowIn } from "../support/pill.js";
import { shopAt } from "../support/shop.js";
import { CHECKOUT, World } from "../support/world.js";

const MODULES = join(CHECKOUT, "tests/corpus/apps/vite/node_modules");
const APP = `import * as Dialog from "@radix-ui/react-dialog";
import Chip from "@mui/material/Chip";
import Popover from "@mui/material/Popover";
import { useState } from "react";
import words from "./locales/fr.json";

function Content({ kind, padding }) {
  return [<input key="a" />, <p key="b" id={kind} style={{ padding }}>{words[kind]}</p>];
}

export function App() {
  const [anchor, setAnchor] = useState(null);
  return (
    <main style={{ margin: 90, height: 3000 }}>
      <Chip id="chip" label="Green" />
      <Dialog.Root>
        <Dialog.Trigger>radix</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
          <Dialog.Content style={{ position: "fixed", top: "50%", left: "50%", translate: "-50% -50%", background: "#fff" }}>
            <Dialog.Title>Order</Dialog.Title>
            <Content kind="radix" padding="9px" />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <button onClick={(event) => setAnchor(event.currentTarget)}>mui</button>
      <Popover open={!!anchor} anchorEl={anchor} onClose={() => setAnchor(null)}>
        <Content kind="mui" padding="9px" />
      </Popover>
      <button onClick={() => document.querySelector("dialog").showModal()}>native</button>
      <dialog closedby="any" style={{ scale: 1, overflow: "hidden" }}>
        <Content kind="native" padding="9px" />
      </dialog>
      <button popoverTarget="tip">popover</button>
      <div id="tip" popover="auto">
        <Content kind="popover" padding="9px" />
      </div>
    </main>
  );
}
`;
const KINDS = ["radix", "mui", "native", "popover"];
const lineOf = (text) => APP.split("\n").findIndex((line) => line.includes(text)) + 1;

test("what a library draws can be edited, also in a dialog", async (t) => {
  const world = await World.running(t);
  symlinkSync(MODULES, join(world.home, "node_modules"));
  const root = world.project("shop", {
    "package.json": '{"type": "module"}',
    ".gitignore": "node_modules",
    "vite.config.js": 'import react from "@vitejs/plugin-react";\nexport default { plugins: [react()] };',
    "index.html": `<style>dialog > :not(:last-child) { margin-bottom: 30px }</style>
      <div id="root"></div><script type="module" src="/src/main.jsx"></script>`,
    "src/main.jsx": `import { createRoot } from "react-dom/client"; import { App } from "./App";
      createRoot(document.getElementById("root")).render(<App />);`,
    "src/App.jsx": APP,
    "src/locales/fr.json": JSON.stringify(
      Object.fromEntries(KINDS.map((kind) => [kind, `Un thé ${kind}`])),
      null,
      1,
    ),
  });
  await world.json(["init"], { cwd: root });
  const shop = await shopAt(
    world,
    root,
    await startDevServer(world, root, join(MODULES, "vite/bin/vite.js"), "--port=0"),
  );
  const page = await (await launchBrowser(world)).newPage({ viewport: { width: 1440, height: 900 } });

  await t.test("a library's element has the project's line", async () => {
    await page.goto(shop.url);
    const overlay = await Overlay.on(page);
    await overlay.select("#chip");
    await overlay.setPadding(20);
    const { source, callSite, instances, reactStack } = await shop.pinned(await overlay.sendEdit());
    assert.deepEqual(source, { fileName: "src/App.jsx", lineNumber: lineOf("<Chip"), columnNumber: 7 });
    assert.deepEqual([callSite, instances], ["src/main.jsx:2", 1]);
    assert.ok(reactStack.every(({ file, line = 0 }) => file !== "src/main.jsx" || line <= 2));
  });

  for (const kind of KINDS) {
    await t.test(kind, async () => {
      await page.goto(shop.url);
      await page.locator(".pill").waitFor();
      await page.getByRole("button", { name: kind }).click();
      const element = page.locator(`#${kind}`);
      await element.click();
      const before = await element.boundingBox();
      const overlay = await Overlay.on(page);
      await overlay.select(`#${kind}`);
      assert.deepEqual(await element.boundingBox(), before);
      await overlay.setText("Deux thés");
      // Key by key, since a dialog that takes the focus back would get them.
      await page
        .locator('[data-direct-edit="panel"] svg.lucide-move-horizontal + input')
        .first()
        .click({ clickCount: 3 });
      await page.keyboard.type("31", { delay: 80 });
      const id = await overlay.sendEdit();
      const { summary, callSite, textSource } = await shop.pinned(id);
      assert.match(summary, /text → "Deux thés"; padding-inline 9px → 31px/);
      assert.equal(callSite, `src/App.jsx:${lineOf(`kind="${kind}"`)}`);
      assert.deepEqual(textSource, {
        fileName: "src/locales/fr.json",
        lineNumber: KINDS.indexOf(kind) + 2,
        key: kind,
      });

      await shop.claim(id);
      shop.rewrite("src/locales/fr.json", `Un thé ${kind}`, "Deux thés");
      shop.rewrite("src/App.jsx", `"${kind}" padding="9px"`, `"${kind}" padding="9px 31px"`);
      const evidence = await shop.resolve(id);
      assert.equal(evidence.verdict, "matched", JSON.stringify(evidence));

      await page.keyboard.press("Control+.");
      await openPanel(page);
      await rowIn(page, id).getByRole("button", { name: "Reply" }).click();
      await page.keyboard.type("Merci", { delay: 30 });
      assert.equal(await rowIn(page, id).getByRole("textbox").inputValue(), "Merci");
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${kind}.png`) });
      assert.ok(await element.isVisible());

      // The app's own ways of closing it still work, and the pill outlives it.
      await page.mouse.click(700, 30);
      await element.waitFor({ state: "hidden" });
      await openPanel(page);
    });
  }
});
