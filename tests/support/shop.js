// The sample app with Redline and an agent, for tests that follow an edit to its verdict.

import assert from "node:assert/strict";
import { join } from "node:path";
import { connectAgent } from "./agent.js";
import { resolveAndWait } from "./evidence.js";
import { startSampleApp } from "./overlay.js";
import { eventually, rewrite, World } from "./world.js";

export const BUTTON = "src/components/Button.tsx";
export const HERO = "src/components/Hero.tsx";

export async function startShop(t, prepare) {
  return shopIn(await World.running(t), { prepare });
}

export async function shopIn(world, { prepare, name } = {}) {
  const { root, url } = await startSampleApp(world, "shop", prepare);
  return shopAt(world, root, url, name);
}

/** The same for any app that is running. */
export async function shopAt(world, root, url, name) {
  const agent = await connectAgent(world, root, { name });
  return {
    world,
    root,
    url,
    agent,
    rewrite: (file, old, replacement) => rewrite(join(root, file), old, replacement),
    /** Takes an edit as an agent does before it changes anything, and returns its summary. */
    async claim(id) {
      const { annotations } = await agent.call("watch_edits", { claim: true });
      return annotations.find((annotation) => annotation.id === id).summary;
    },
    /** Its details, once the page has said where its code is. A busy machine may need longer than an answer waits. */
    pinned(id) {
      return eventually(async () => {
        const details = await agent.call("get_edit_details", { id });
        assert.ok(details.instances && details.callSite, JSON.stringify(details));
        return details;
      });
    },
    resolve: (id, more) => resolveAndWait(agent, id, more),
    async evidence(id) {
      return (await agent.call("get_edit_details", { id })).evidence;
    },
    becomes(id, verdict) {
      return eventually(async () => assert.equal((await this.evidence(id)).verdict, verdict));
    },
  };
}

export function styleOf(page, selector, property) {
  return page
    .locator(selector)
    .evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), property);
}

/** Sends a new padding for the sample app's button, and returns the edit's id. */
export async function sendPadding(overlay, pixels) {
  await overlay.page.locator("redline-indicator .pill").waitFor();
  await overlay.select("#shop");
  await overlay.setPadding(pixels);
  return overlay.sendEdit();
}
