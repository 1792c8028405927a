import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertMainJob } from "../support/installed.js";
import { shell } from "../support/new-app.js";
import { CHECKOUT, World } from "../support/world.js";

test("the README's `cargo install` gives programs that do the main job", async (t) => {
  const world = World.stopped(t);
  const [install] = readFileSync(join(CHECKOUT, "README.md"), "utf8").match(/^cargo install [^#\n]*/m);
  await shell(CHECKOUT, `${install} --root ${world.home}/installed`);
  const programs = join(world.home, "installed/bin");
  world.program = join(programs, "redline");

  await world.serve();
  await assertMainJob(world, programs);
});
