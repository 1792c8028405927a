import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { shell } from "../support/new-app.js";
import { Overlay, launchBrowser, startSampleApp } from "../support/overlay.js";
import { CHECKOUT, World } from "../support/world.js";

test("the README's `cargo install` gives programs that do the main job", async (t) => {
  const world = World.stopped(t);
  const [install] = readFileSync(join(CHECKOUT, "README.md"), "utf8").match(/^cargo install [^#\n]*/m);
  await shell(CHECKOUT, `${install} --root ${world.home}/installed`);
  world.program = join(world.home, "installed/bin/redline");

  await world.serve();
  await world.json(["setup", "cursor"]);
  const { root, url } = await startSampleApp(world, "shop");
  const overlay = await Overlay.open(await launchBrowser(world), url);
  await overlay.select("#shop");
  await overlay.setPadding(32);
  const id = await overlay.sendEdit();

  const config = JSON.parse(readFileSync(join(world.home, ".cursor/mcp.json"), "utf8"));
  const agent = await connectAgent(world, root, config.mcpServers["made-refine"]);
  assert.deepEqual(idsOf(await agent.call("watch_edits")), [id]);
  assert.ok((await agent.call("resolve_edit", { id })).ok);
  assert.ok((await world.json(["doctor"], { cwd: root })).ok);
});
