import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { changeSource, connectAgent, idsOf } from "../support/agent.js";
import { Desktop } from "../support/desktop.js";
import { edit, pageIn } from "../support/page.js";
import { Popover, withApp, withEdits } from "../support/popover.js";
import { APP, eventually, stop, World } from "../support/world.js";

test("the tray shows the count and the state", async (t) => {
  const { world, root, desktop, agent, ids } = await withEdits(t, 2);
  await desktop.trayShows("waiting", "2");
  await agent.call("acknowledge_edit", { id: ids[0] });
  await desktop.trayShows("working", "2");
  await changeSource(agent, root);
  await agent.call("resolve_edit", { id: ids[0] });
  await desktop.trayShows("waiting", "1");
  await world.json(["dismiss", ids[1]], { cwd: root });
  await desktop.trayShows("idle", "");
});

test("the tray's menu opens, copies and quits; blur and Esc close the window", async (t) => {
  const { world, desktop, popover } = await withApp(t);
  assert.deepEqual(await desktop.trayLabels(), ["Open", "Copy MCP config", "Settings", "Quit"]);
  await desktop.windowIs("shown");
  const { x, y, width } = desktop.geometry();
  assert.deepEqual([x + width, y], [1274, 6]);
  await popover.shows(/Welcome/);
  await popover.keys("Escape");
  await desktop.windowIs("hidden");

  const id = await (await pageIn(world, world.project("shop"))).send("edit", edit());
  await eventually(async () => assert.ok((await desktop.trayLabels()).includes("shop: no agent")));
  await desktop.chooseInTray("Open");
  await desktop.windowIs("shown");
  await popover.hasSelected(id);
  await eventually(async () => assert.ok(await popover.evaluate(() => document.hasFocus())));
  desktop.focusElsewhere();
  await desktop.windowIs("hidden");

  await desktop.chooseInTray("Copy MCP config");
  const { stdout: config } = await world.redline(["config"]);
  await eventually(() => assert.equal(desktop.clipboard(), config));
  await desktop.chooseInTray("Settings");
  await popover.shows(/Launch at login/);
  await desktop.chooseInTray("Quit");
  await eventually(() => assert.ok(!existsSync(join(world.redlineHome, "redline.sock"))));
});

test("the first run opens the window, a later one waits in the tray, and opening it again shows it", async (t) => {
  const world = World.stopped(t);
  const desktop = await Desktop.start(world);
  const launch = () => world.spawn(APP, [], { env: { REDLINE_PORT: "0" }, withChildren: true });
  const first = launch();
  await desktop.windowIs("shown");
  await stop(first);
  assert.equal(first.exitCode, 0);

  const later = launch();
  await eventually(() => world.json(["status"]));
  assert.equal((await world.run(APP, ["--background"])).code, 0);
  await desktop.trayShows("idle", "");
  assert.deepEqual(desktop.windows(), []);
  for (const args of [[], ["--show"]]) {
    assert.equal((await world.run(APP, args)).code, 0);
    await desktop.windowIs("shown");
    desktop.xdotool("key", "ctrl+alt+r");
    await desktop.windowIs("hidden");
  }
  assert.equal((await world.json(["status"])).pid, later.pid);
});

test("the shortcut can be changed, and launch at login switched on and off", async (t) => {
  const { world, desktop, popover } = await withApp(t);
  await popover.keys("Control+,");
  await popover.press("Launch at login");
  await popover.find("[role=switch][aria-checked=true]");
  const item = join(world.home, ".config/autostart/Redline.desktop");
  assert.match(readFileSync(item, "utf8"), /Exec=.*redline-app"? --background/);
  await popover.press("Launch at login");
  await popover.find("[role=switch][aria-checked=false]");
  assert.ok(!existsSync(item));

  await popover.press("Record shortcut: Ctrl+Alt+R");
  await popover.keys("k", "Control+Shift+k");
  await popover.find("button", "Record shortcut: Ctrl+Shift+K");
  for (const state of ["hidden", "shown"]) {
    desktop.xdotool("key", "ctrl+shift+k");
    await desktop.windowIs(state);
  }
});

test("the app takes over from redline serve, with its edits, its pages' tokens and its agents", async (t) => {
  const world = await World.running(t);
  await Desktop.start(world);
  const root = world.project("shop");
  const page = await pageIn(world, root);
  const before = await page.send("edit", edit("before"));
  // With no display it would start `serve` again, if it saw a gap.
  const agent = await connectAgent(world, root, { env: { ...(await world.allowLaunch()), DISPLAY: "" } });
  await agent.call("watch_edits");
  const watch = agent.call("watch_edits", { timeoutSeconds: 600 });
  const served = once(world.broker, "exit");
  const popover = await Popover.launch(world);
  assert.deepEqual(await served, [0, null]);
  await popover.shows(/test-agent/, "footer");
  const after = await page.send("edit", edit("after"));
  await popover.hasRows([before, after]);
  assert.deepEqual(idsOf(await watch), [after]);

  const second = await world.redline(["serve"], { env: { REDLINE_PORT: "0" } });
  assert.equal(second.code, 1);
  assert.match(second.stderr, /already running/);
});

test("an agent starts the app with no window, again after a signal, and not after Quit", async (t) => {
  const world = World.stopped(t);
  const desktop = await Desktop.start(world);
  const { command } = (await world.json(["config"])).mcpServers["made-refine"];
  const agent = await connectAgent(world, world.project("shop"), { command, env: await world.allowLaunch() });
  const isStopped = () => assert.ok(!existsSync(join(world.redlineHome, "redline.sock")));
  await eventually(() => agent.call("list_projects"));
  process.kill((await world.json(["status"])).pid, "SIGTERM");
  await eventually(isStopped);
  await eventually(() => agent.call("list_projects"));
  await desktop.trayShows("idle", "");
  assert.deepEqual(desktop.windows(), []);

  await desktop.chooseInTray("Quit");
  await eventually(isStopped);
  assert.match(await agent.refusal("list_projects"), /the user has quit it/);
  const app = world.spawn(APP, ["--background"], { env: { REDLINE_PORT: "0" }, withChildren: true });
  await eventually(() => agent.call("list_projects"));
  assert.deepEqual((await Promise.all([once(app, "exit"), world.json(["stop"])]))[0], [0, null]);
});

test("an agent hears why the app cannot start, and gets a server once the port is free", async (t) => {
  const world = World.stopped(t);
  await Desktop.start(world);
  const env = await world.allowLaunch();
  const squatter = await world.devServer(world.home, { port: world.port });
  const app = world.spawn(APP, ["--background"], { env, withChildren: true });
  await eventually(() => assert.ok(existsSync(join(world.redlineHome, "app.sock"))));
  const { command } = (await world.json(["config"])).mcpServers["made-refine"];
  const agent = await connectAgent(world, world.project("shop"), { command, env });
  assert.match(await agent.refusal("list_projects"), /port \d+ is taken by node/);
  await squatter.stop();
  await eventually(() => agent.call("list_projects"));
  assert.notEqual((await world.json(["status"])).pid, app.pid);
});

test("a working redline serve is not stopped for an app whose port is taken", async (t) => {
  const world = await World.running(t);
  await Desktop.start(world);
  const { port } = await world.devServer(world.home);
  const popover = await Popover.launch(world, { env: { REDLINE_PORT: String(port) } });
  await popover.shows(/is taken by node/);
  assert.equal((await world.json(["status"])).pid, world.broker.pid);
});

test("with no display, the app says what to run", async (t) => {
  const { code, stderr } = await World.stopped(t).run(APP, [], { env: { REDLINE_PORT: "0" } });
  assert.equal(code, 1);
  assert.match(stderr, /cannot open a display; where there is none, run `redline serve`/);
});
