// What scripts/try-installed runs. It needs no WebDriver, because macOS has none for an app's window.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Desktop } from "../support/desktop.js";
import { assertMainJob } from "../support/installed.js";
import { eventually, freePort, World } from "../support/world.js";

const [programs, screenshot] = process.argv.slice(2).map((path) => resolve(path));
const APP = join(programs, "redline-app");
const IS_MAC = process.platform === "darwin";

async function startApp(world) {
  if (!IS_MAC) await Desktop.start(world);
  world.port = await freePort();
  const app = world.spawn(APP, ["--show"], { env: { REDLINE_PORT: String(world.port) }, withChildren: true });
  app.stderr.pipe(process.stderr);
  await eventually(() => world.json(["status"]));
  return app;
}

async function takeScreenshot(world) {
  // Nothing tells when the window has been painted.
  await setTimeout(3000);
  const [command, flag] = IS_MAC ? ["screencapture", "-x"] : ["scrot", "--overwrite"];
  const { code, stderr } = await world.run(command, [flag, screenshot]);
  assert.equal(code, 0, stderr);
}

async function tryApp(world) {
  try {
    const app = await startApp(world);
    const { id, root, evidence } = await assertMainJob(world, programs);
    // So that the window has a row to draw.
    await world.json(["reopen", id], { cwd: root });
    // The window hides when another program takes the focus. Opening the app again shows it.
    assert.equal((await world.run(APP, [])).code, 0);
    assert.deepEqual([app.exitCode, app.signalCode], [null, null], "the app has ended");
    return evidence;
  } finally {
    // Also after a failure, which the window may explain.
    if (screenshot) await takeScreenshot(world);
  }
}

async function tryServer(world) {
  await world.serve();
  return (await assertMainJob(world, programs)).evidence;
}

for (const name of ["redline", "redline-mcp", ...(screenshot ? ["redline-app"] : [])]) {
  if (!existsSync(join(programs, name))) {
    console.error(`${programs} has no ${name}.`);
    process.exit(1);
  }
}

const world = new World();
world.program = join(programs, "redline");
// Ctrl+C does not reach the programs that have a process group of their own.
process.once("SIGINT", () => world.close().finally(() => process.exit(130)));
try {
  console.log(existsSync(APP) ? await tryApp(world) : await tryServer(world));
} finally {
  await world.close();
}
