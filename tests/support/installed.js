// The main job, done with a folder of installed programs and none from the checkout's build.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connectAgent, idsOf } from "./agent.js";
import { launchBrowser, Overlay, startSampleApp } from "./overlay.js";
import { BUTTON, sendPadding } from "./shop.js";
import { eventually, rewrite } from "./world.js";

/** Goes from `redline setup` to a `matched` verdict. Redline must be running already. */
export async function assertMainJob(world, programs) {
  world.program = join(programs, "redline");
  await world.json(["setup", "cursor"]);
  const config = JSON.parse(readFileSync(join(world.home, ".cursor/mcp.json"), "utf8"));
  const entry = config.mcpServers["made-refine"];
  const isCopy = readFileSync(entry.command).equals(readFileSync(join(programs, "redline-mcp")));
  assert.ok(isCopy, `${entry.command} is not the installed redline-mcp`);

  // This also runs `redline init`.
  const { root, url } = await startSampleApp(world, "shop");
  const overlay = await Overlay.open(await launchBrowser(world), url);
  const id = await sendPadding(overlay, 32);

  const agent = await connectAgent(world, root, entry);
  assert.deepEqual(idsOf(await agent.call("watch_edits", { claim: true })), [id]);
  rewrite(join(root, BUTTON), "px-5", "px-8");
  assert.ok((await agent.call("resolve_edit", { id })).ok);
  // On a busy machine the page may answer after the resolve has.
  const evidence = await eventually(async () => {
    const { evidence } = await agent.call("get_edit_details", { id });
    assert.equal(evidence.verdict, "matched", JSON.stringify(evidence));
    return evidence;
  });
  assert.ok((await world.json(["doctor"], { cwd: root })).ok);
  return { id, root, evidence };
}
