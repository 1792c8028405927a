// Rewrites the pictures of the app and the pill in docs/, from the real ones at twice the size.

import { join } from "node:path";
import { applyFive, sendSix } from "./batch.js";
import { Desktop } from "./desktop.js";
import { launchBrowser, Overlay } from "./overlay.js";
import { hasPictures } from "./pictures.js";
import { openPanel, panel } from "./pill.js";
import { Popover, row, THEMES } from "./popover.js";
import { shopIn } from "./shop.js";
import { CHECKOUT, World } from "./world.js";

/** Runs `work` once five of six edits are applied and one has failed. */
async function afterBatch(theme, work) {
  const world = new World();
  try {
    await Desktop.start(world, { scale: 2 });
    const popover = await Popover.launch(world, { env: THEMES[theme] });
    const shop = await shopIn(world, { name: "claude-code" });
    const browser = await launchBrowser(world);
    const options = { viewport: { width: 1440, height: 1000 }, deviceScaleFactor: 2 };
    const overlay = await Overlay.open(browser, shop.url, options);
    const ids = await sendSix(overlay);
    await applyFive(shop, ids);
    for (const id of Object.values(ids)) await hasPictures(shop.agent, id, ["before", "asked", "after"]);
    return await work({ popover, shop, browser, overlay, ids });
  } finally {
    await world.close();
  }
}

async function shootPill(page) {
  await page.keyboard.press("Control+.");
  await openPanel(page);
  const { y } = await panel(page).boundingBox();
  const clip = { x: 0, y: y - 16, width: 392, height: page.viewportSize().height - y + 16 };
  await page.screenshot({ path: join(CHECKOUT, "docs/pill.png"), clip });
}

async function putSideBySide(browser, shots) {
  const page = await browser.newPage({ viewport: { width: 1300, height: 650 }, deviceScaleFactor: 2 });
  await page.setContent(`<style>
    body { margin: 0; height: 100vh; display: flex; gap: 36px; align-items: center; justify-content: center;
      background: #e9e4e1 }
    img { width: 380px; border-radius: 12px; box-shadow: 0 0 0 .5px #0003, 0 14px 36px #0003 }
  </style>${shots.map((png) => `<img src="data:image/png;base64,${png.toString("base64")}">`).join("")}`);
  await page.screenshot({ path: join(CHECKOUT, "docs/popover.png") });
}

const light = await afterBatch("light", async ({ popover, overlay, ids }) => {
  await shootPill(overlay.page);
  await popover.keys("Control+2");
  await popover.find(row(ids.move));
  await popover.hover(row(ids.button));
  const list = await popover.screenshot();
  await popover.click(row(ids.button));
  await popover.shows(/As asked/);
  return [list, await popover.screenshot()];
});

await afterBatch("dark", async ({ popover, browser, ids }) => {
  await popover.keys("Control+2");
  await popover.click(row(ids.headline));
  await popover.shows(/After/);
  await putSideBySide(browser, [...light, await popover.screenshot()]);
});
