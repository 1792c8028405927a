// The entrypoint starts a broker where none runs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { test } from "node:test";
import { ERAS, connectAgent, idsOf } from "../support/agent.js";
import { edit, pageIn } from "../support/page.js";
import { initialize } from "../support/rpc.js";
import {
  ENTRYPOINT,
  PROGRAMS,
  REDLINE,
  World,
  eventually,
  filesIn,
  printed,
  stop,
} from "../support/world.js";

/** An installed entrypoint whose programs are stand-ins that note each start. Its app finds no display. */
async function withCountedStarts(world) {
  const entry = (await world.json(["config"])).mcpServers["made-refine"];
  const starts = join(world.folder("", { starts: "" }), "starts");
  const programs = world.folder("programs");
  for (const [name, action] of Object.entries({
    redline: `exec '${REDLINE}' "$@"`,
    "redline-app": "exit 1",
  })) {
    const script = `#!/bin/sh\necho ${name} "$@" >>'${starts}'\n${action}\n`;
    writeFileSync(join(programs, name), script, { mode: 0o755 });
  }
  const file = join(world.redlineHome, "entrypoint.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), programs }));
  return { command: entry.command, starts: () => readFileSync(starts, "utf8") };
}

const serveStarts =
  process.platform === "darwin" ? "redline-app --background\nredline serve\n" : "redline serve\n";

test("ten agents that start together start one broker, which outlives them", async (t) => {
  const world = World.stopped(t);
  const env = await world.allowLaunch();
  const { command, starts } = await withCountedStarts(world);
  const root = world.project("shop");
  const agents = await Promise.all(
    Array.from({ length: 10 }, () => connectAgent(world, root, { command, env })),
  );
  await Promise.all(agents.map((agent) => agent.call("get_pending_edits")));
  const { pid, port, agents: connected } = await world.json(["status"]);
  assert.deepEqual([starts(), port, connected.length], [serveStarts, world.port, 10]);
  await Promise.all(agents.map(({ client }) => client.close()));
  assert.equal((await world.json(["status"])).pid, pid);
});

test("the broker holds no pipe of its agent's, and is not in its process group or tree", async (t) => {
  const world = World.stopped(t);
  const env = { ...world.env, ...(await world.allowLaunch()) };
  const agent = spawn(ENTRYPOINT, [], { cwd: world.home, env, detached: true, stdio: Array(5).fill("pipe") });
  world.onClose(() => stop(agent, "SIGKILL"));
  agent.stdin.write(`${initialize(1)}\n`);
  await printed(agent, /(serverInfo)/);
  const { pid } = await eventually(() => world.json(["status"]));
  const parentOf = (child) => Number(execFileSync("ps", ["-o", "ppid=", "-p", child]));
  await eventually(() => assert.ok(![parentOf(pid), parentOf(parentOf(pid))].includes(agent.pid)));

  agent.stdio.slice(3).forEach((pipe) => pipe.resume());
  process.kill(-agent.pid, "SIGKILL");
  // It comes when the last of the five pipes has closed.
  await once(agent, "close");
  assert.equal((await world.json(["status"])).pid, pid);
});

test("a crashed broker is restarted on its port, and a stopped one when it is called", async (t) => {
  const world = await World.running(t);
  const env = await world.allowLaunch();
  await world.restart();
  const root = world.project("shop");
  const page = await pageIn(world, root);
  // As most agents do, it drops the variable. The stored port is there so that a fault cannot take the default.
  writeFileSync(join(world.redlineHome, "settings.toml"), "port = 0");
  const agent = await connectAgent(world, root, { env: { ...env, REDLINE_PORT: "" } });
  await stop(world.broker, "SIGKILL");
  const { pid, port } = await eventually(() => world.json(["status"]));
  assert.equal(port, world.port);
  const id = await page.send("edit", edit());

  process.kill(pid, "SIGTERM");
  await eventually(() => assert.ok(!existsSync(join(world.redlineHome, "redline.sock"))));
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [id]);
});

test("agents work on while every broker that they start is killed", async (t) => {
  const world = World.stopped(t);
  const [env, root] = [await world.allowLaunch(), world.project("shop")];
  const agents = await Promise.all(ERAS.map((era) => connectAgent(world, root, { era, env })));
  await agents[0].call("list_projects");
  const page = await pageIn(world, root);
  for (let round = 0; round < 5; round++) {
    const watches = agents.map((agent) => agent.call("watch_edits", { timeoutSeconds: 600 }));
    process.kill((await world.json(["status"])).pid, "SIGKILL");
    await Promise.all(agents.map((agent) => agent.call("list_projects")));
    const id = await page.send("edit", edit(`button${round}`));
    assert.deepEqual((await Promise.all(watches)).map(idsOf), [[id], [id]]);
  }
});

test("after redline stop nothing starts it, until the user does or the machine reboots", async (t) => {
  const world = await World.running(t);
  const agent = await connectAgent(world, world.project("shop"), { env: await world.allowLaunch() });
  const farewell = printed(world.broker, /(Stopped by `redline stop`)/);
  assert.deepEqual(await world.json(["stop"]), { wasRunning: true });
  await farewell;
  assert.match(await agent.refusal("list_projects"), /the user has quit it.*`redline serve`/);

  await world.serve();
  await stop(world.broker);
  await agent.call("list_projects");

  await world.json(["stop"]);
  assert.deepEqual(await world.json(["stop"]), { wasRunning: false });
  writeFileSync(join(world.redlineHome, "quit"), "an earlier boot");
  await agent.call("list_projects");
});

test("redline stop returns only once the broker has written its last", async (t) => {
  const world = await World.running(t);
  const agent = await connectAgent(world, world.project("shop"));
  const exit = once(world.broker, "exit");
  await Promise.all(Array.from({ length: 200 }, () => agent.call("list_projects")));
  await world.json(["stop"]);
  const written = filesIn(world.redlineHome);
  await exit;
  assert.deepEqual(filesIn(world.redlineHome), written);
});

test("an app that cannot open its display gives way to serve", async (t) => {
  const world = World.stopped(t);
  const env = { ...(await world.allowLaunch()), WAYLAND_DISPLAY: join(world.home, "no-display") };
  const { command, starts } = await withCountedStarts(world);
  await (await connectAgent(world, world.project("shop"), { command, env })).call("get_pending_edits");
  assert.equal(starts(), "redline-app --background\nredline serve\n");
});

test("a broker that cannot start gives its reason to the agent, and the next call keeps trying", async (t) => {
  const world = World.stopped(t);
  const env = await world.allowLaunch();
  const squatter = await world.devServer(world.home, { port: world.port });
  const { command } = await withCountedStarts(world);
  const agent = await connectAgent(world, world.project("shop"), { command, env });
  assert.match(await agent.refusal("get_pending_edits"), /not running \(port \d+ is taken by node/);
  rmSync(join(world.redlineHome, "launch.log"));
  const waiting = agent.call("get_pending_edits");
  await eventually(() =>
    assert.match(readFileSync(join(world.redlineHome, "launch.log"), "utf8"), /is taken/),
  );
  await squatter.stop();
  await waiting;
});

test("a copy that macOS runs from a passing folder is not what agents start later", async (t) => {
  const world = World.stopped(t);
  const passing = world.folder("AppTranslocation/1/d/Redline.app/Contents/MacOS");
  for (const program of [REDLINE, ENTRYPOINT]) copyFileSync(program, join(passing, basename(program)));
  const noted = async (program) => {
    assert.equal((await world.run(program, ["config"])).code, 0);
    return resolve(JSON.parse(readFileSync(join(world.redlineHome, "entrypoint.json"), "utf8")).programs);
  };
  assert.equal(await noted(join(passing, "redline")), "/Applications/Redline.app/Contents/MacOS");
  assert.equal(await noted(REDLINE), realpathSync(PROGRAMS));
  assert.equal(await noted(join(passing, "redline")), realpathSync(PROGRAMS));
});
