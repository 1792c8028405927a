// This runs alone, because bundling rewrites the programs that other tests run.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { Desktop } from "../support/desktop.js";
import { edit, pageIn } from "../support/page.js";
import { Popover } from "../support/popover.js";
import { CHECKOUT, World } from "../support/world.js";

test("the programs in the .deb do the main job", async (t) => {
  const world = World.stopped(t);
  const desktop = await Desktop.start(world);
  // A build step, which needs the toolchain in the real home folder.
  const bundled = await world.run("scripts/bundle", ["--debug"], { cwd: CHECKOUT, env: process.env });
  assert.equal(bundled.code, 0, bundled.stderr);
  const [, deb] = bundled.stderr.match(/bundle at:\s+(\S+\.deb)/);
  const installed = world.folder("installed");
  assert.equal((await world.run("dpkg-deb", ["--extract", deb, installed])).code, 0);

  const popover = await Popover.launch(world, { program: join(installed, "usr/bin/redline-app") });
  const root = world.project("shop");
  const id = await (await pageIn(world, root)).send("edit", edit());
  await popover.hasRows([id]);
  await popover.press("Copy MCP config");
  await popover.shows(/Copied/);
  const agent = await connectAgent(world, root, JSON.parse(desktop.clipboard()).mcpServers["made-refine"]);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [id]);
  const listed = await world.run(join(installed, "usr/bin/redline"), ["list"], { cwd: root });
  assert.match(listed.stdout, new RegExp(id));
});
