// The Linux packages, made by the release's own script from the debug programs.
// This runs apart from the other tests, because bundling rewrites a program that they run.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { Desktop } from "../support/desktop.js";
import { assertMainJob } from "../support/installed.js";
import { edit, pageIn } from "../support/page.js";
import { Popover } from "../support/popover.js";
import { CHECKOUT, World } from "../support/world.js";

test("the Linux packages", async (t) => {
  const world = World.stopped(t);
  const packages = world.folder("packages");
  // A build step, which needs the toolchain in the real home folder.
  const made = await world.run("scripts/release/package-linux", [packages, "--debug"], {
    cwd: CHECKOUT,
    env: process.env,
  });
  assert.equal(made.code, 0, made.stderr);
  const [deb, archive] = readdirSync(packages).sort();
  const [, version] = deb.match(/^Redline_(.+)_\w+\.deb$/);

  await t.test("the archive has the two command-line programs", async () => {
    assert.ok(archive.startsWith(`redline-${version}-linux-`), archive);
    const unpacked = world.folder("unpacked");
    assert.equal((await world.run("tar", ["-xzf", join(packages, archive), "-C", unpacked])).code, 0);
    assert.deepEqual(readdirSync(unpacked).sort(), ["LICENSE", "redline", "redline-mcp"]);
    for (const name of ["redline", "redline-mcp"])
      assert.equal((await world.run(join(unpacked, name), ["--version"])).stdout, `${name} ${version}\n`);
  });

  const installed = world.folder("installed");
  assert.equal((await world.run("dpkg-deb", ["--extract", join(packages, deb), installed])).code, 0);
  const programs = join(installed, "usr/bin");
  const desktop = await Desktop.start(world);
  const popover = await Popover.launch(world, { program: join(programs, "redline-app") });

  await t.test("the .deb's window shows an edit, and copies a config that reaches it", async () => {
    const root = world.project("blog");
    const id = await (await pageIn(world, root)).send("edit", edit());
    await popover.hasRows([id]);
    await popover.press("Copy MCP config");
    await popover.shows(/Copied/);
    const agent = await connectAgent(world, root, JSON.parse(desktop.clipboard()).mcpServers["made-refine"]);
    assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [id]);
    const listed = await world.run(join(programs, "redline"), ["list"], { cwd: root });
    assert.match(listed.stdout, new RegExp(id));
  });

  await t.test("the .deb's programs do the main job", () => assertMainJob(world, programs));
});
