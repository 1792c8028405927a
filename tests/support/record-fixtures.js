// Rewrites fixtures/recorded with what the real overlay sends from the sample app: `npm run record`.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Overlay, launchBrowser, startSampleApp } from "./overlay.js";
import { CHECKOUT, World } from "./world.js";

const FOLDER = join(CHECKOUT, "tests/fixtures/recorded");

const edit = (selector, change) => async (overlay) => {
  await overlay.select(selector);
  await change(overlay);
  await overlay.sendEdit();
};

const SCENES = {
  "edit-padding": edit("#shop", (overlay) => overlay.setPadding(32)),
  "edit-colour": edit("#headline", (overlay) => overlay.setColour("B91C1C")),
  "edit-text": edit("#tagline", (overlay) => overlay.setText('Naïve "plants" & <pots> 🪴 植物')),
  // The overlay cuts previews at 117 UTF-16 units, which here is inside the emoji.
  "edit-cut-emoji": edit("#tagline", (overlay) => overlay.setText(`${"a".repeat(116)}🪴 and more after it`)),
  "edit-move": edit("#palm", (overlay) => overlay.dragPast("#zebra")),
  "comment-thread": (overlay) => overlay.sendComment("#delivery", "Make this stand out.", "Bold is enough."),
};

const world = new World();
try {
  await world.serve();
  const app = await startSampleApp(world, "shop");
  const browser = await launchBrowser(world);
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, act] of Object.entries(SCENES)) {
    const overlay = await Overlay.open(browser, app.url);
    await act(overlay);
    writeFileSync(join(FOLDER, `${name}.json`), overlay.sent.at(-1).replaceAll(app.root, "/home/dev/shop"));
    await overlay.page.close();
  }
} finally {
  await world.close();
}
