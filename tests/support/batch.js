// Six edits of the sample app through its real overlay, and an agent that gets one of them wrong.

import assert from "node:assert/strict";
import { BUTTON, HERO } from "./shop.js";

const CARD = "src/components/PlantCard.tsx";
const SHELF = "src/components/PlantShelf.tsx";

/** Returns their ids by name. */
export async function sendSix(overlay) {
  await overlay.page.locator("redline-indicator .pill").waitFor();
  const ids = {};
  const send = async (name, selector, change) => {
    await overlay.select(selector);
    await change();
    ids[name] = await overlay.sendEdit();
    await overlay.page.keyboard.press("Escape");
  };
  await send("headline", "#headline", () => overlay.setText("Plants that love you back"));
  await send("button", "#shop", () => overlay.setPadding(40));
  await send("tagline", "#tagline", () => overlay.setText("Potted before they reach your door."));
  await send("card", "#pilea", () => overlay.setPadding(28));
  await send("delivery", "#delivery", () => overlay.setText("Free delivery over $30."));
  await send("move", "#palm", () => overlay.dragPast("#zebra"));
  return ids;
}

/** The button gets a class that is too small. The card's change reaches all three cards. */
export async function applyFive(shop, ids) {
  await shop.agent.call("watch_edits", { claim: true });
  shop.rewrite(HERO, "forgive you", "love you back");
  shop.rewrite(HERO, /Hardy, .*/, "Potted before they reach your door.");
  shop.rewrite("src/components/Footer.tsx", "on orders over $40", "over $30");
  shop.rewrite(CARD, "bg-card p-4", "bg-card px-7 py-4");
  shop.rewrite(SHELF, /( {2}\{ id: "palm".*\n)(.*\n.*\n)/, "$2$1");
  shop.rewrite(BUTTON, "px-5", "px-6");
  const { button, ...others } = ids;
  await shop.resolve(button, { message: "Widened it with `px-6` in **Button**." });
  await shop.agent.call("resolve_edit", { ids: Object.values(others), message: "Done." });
  for (const id of Object.values(others)) await shop.becomes(id, "matched");
  await shop.becomes(button, "not_found");
}

/** What the agent does when it is asked again. */
export async function mendButton(shop, ids) {
  assert.match(await shop.claim(ids.button), /the user replied "Try again.*asked 40px, renders 24px/);
  shop.rewrite(BUTTON, "px-6", "px-10");
  await shop.resolve(ids.button, { message: "Now `px-10`." });
  await shop.becomes(ids.button, "matched");
}
