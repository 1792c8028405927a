import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { Desktop } from "../support/desktop.js";
import { edit, http, openPage, pageIn } from "../support/page.js";
import { Popover, withApp, withEdits } from "../support/popover.js";
import { eventually, freePort, World } from "../support/world.js";

test("the checklist fills in live, and the copied command starts a working server", async (t) => {
  const { world, desktop, popover } = await withApp(t);
  await popover.shows(/Redline is running[^]*No browser seen yet[^]*No agent connected/);
  await popover.press("Copy the script tag");
  await popover.shows(/Copied the script tag/);
  assert.match(
    desktop.clipboard(),
    new RegExp(`^<script src="http://127.0.0.1:${world.port}/v1/client.js">`),
  );
  const root = world.project("shop");
  const page = await pageIn(world, root);
  await popover.shows(/Nothing waiting[^]*Browser seen/);

  rmSync(join(world.redlineHome, "bin"), { recursive: true });
  await popover.press("Copy MCP config");
  await popover.shows(/^\s*Copied\s*$/, "footer [role=status]");
  const { command, env } = JSON.parse(desktop.clipboard()).mcpServers["made-refine"];
  const agent = await connectAgent(world, root, {
    name: "my-agent",
    command,
    env: { REDLINE_HOME: "", ...env },
  });
  await popover.shows(/Agent connected\s+my-agent · in shop/);
  const id = await page.send("edit", edit());
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [id]);
  await popover.hasRows([id]);

  for (const [title, name] of [
    ["Codex", "codex"],
    ["VS Code", "vscode"],
  ]) {
    await popover.press("Choose an agent's form");
    await popover.press(title);
    await popover.shows(new RegExp(`Copied for ${title}`));
    assert.equal(desktop.clipboard(), (await world.redline(["config", name])).stdout);
  }
  await agent.client.close();
  await popover.shows(/No agent connected/, "footer");
});

test("a refused page is allowed and then linked, in the window", async (t) => {
  const { world, desktop, popover, agent, root, ids } = await withEdits(t, 1);
  const knock = async (origin) =>
    (await http(world, "/v1/bootstrap", { headers: { origin }, body: {} })).status;
  const origin = "https://shop.example.test";
  assert.deepEqual([await knock(origin), await knock("null")], [403, 403]);
  await popover.press("Review…");
  await popover.shows(/Serve it from localhost/);
  await popover.press("Ignore null");
  await eventually(async () => assert.doesNotMatch(await popover.text(), /Serve it from localhost/));
  await popover.press(`Allow ${origin}`);
  await popover.shows(/Allowed/);
  await popover.press("Back");
  const id = await (await openPage(world, { origin })).send("edit", edit());
  await popover.shows(/1 annotation waits for a project/);
  await popover.hasRows([...ids, id]);

  await popover.press(`Link ${origin}`);
  await popover.fill("Folder", "~/nowhere");
  await popover.keys("Enter");
  await popover.shows(new RegExp(`${world.home}/nowhere is not a project's folder`), "[role=alert]");

  await popover.press("Choose…");
  const dialog = await eventually(() => desktop.windows("^Choose the app").at(0) ?? assert.fail("no dialog"));
  desktop.xdotool("windowfocus", "--sync", dialog);
  await eventually(async () => {
    if (desktop.windows("^Choose the app").length > 0) desktop.xdotool("key", "alt+o");
    assert.equal(await popover.evaluate(() => document.querySelector("input").value), world.home);
  });
  await desktop.windowIs("shown");
  await popover.fill("Folder", root);
  await popover.press("Link");
  await popover.shows(/Linked to shop/);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [...ids, id]);

  await popover.keys("Control+,");
  await popover.press(`Remove ${origin}`);
  await eventually(async () => assert.equal(await knock(origin), 403));
});

test("a taken port is explained, and Retry or another port starts Redline", async (t) => {
  const world = World.stopped(t);
  await Desktop.start(world);
  const holder = await world.devServer(world.home, { title: "squatter" });
  world.port = holder.port;
  const popover = await Popover.launch(world, { args: [] });
  await popover.shows(new RegExp(`Port ${holder.port} is taken by squatter`));
  await popover.press("Retry");
  await popover.shows(/still cannot start/);
  await holder.stop();
  await popover.press("Retry");
  await popover.shows(new RegExp(`Redline is running\\s+http://127.0.0.1:${holder.port}`));

  const agent = await connectAgent(world, world.project("shop"));
  await popover.keys("Control+,");
  const another = await world.devServer(world.home);
  for (const [port, problem] of [
    ["99999", /A port is a number from 1 to 65535/],
    [`${another.port}`, /is taken by node/],
  ]) {
    await popover.fill("Port", port);
    await popover.press("Use port");
    await popover.shows(problem);
  }
  const health = () => http(world, "/v1/health", { method: "GET" });
  assert.equal((await health()).status, 200);

  const port = await freePort();
  await popover.fill("Port", String(port));
  await popover.press("Use port");
  await popover.shows(/Listening on/);
  await assert.rejects(health(), /ECONNREFUSED/);
  world.port = port;
  assert.equal((await health()).status, 200);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), []);
});

test("a port chosen in place of a taken one is stored for the next start", async (t) => {
  const world = World.stopped(t);
  const desktop = await Desktop.start(world);
  world.folder("rl", { "settings.toml": `# Mine\r\nport = ${(await world.devServer(world.home)).port}\r\n` });
  const popover = await Popover.launch(world, { env: { REDLINE_PORT: "" } });
  const port = await freePort();
  await popover.fill("Port", String(port));
  await popover.press("Use port");
  await popover.shows(/Redline is running/);

  await desktop.chooseInTray("Quit");
  await eventually(async () => assert.equal((await world.redline(["status"])).code, 1));
  await eventually(() => world.serve({ REDLINE_PORT: "" }));
  assert.equal(world.port, port);
  assert.match(readFileSync(join(world.redlineHome, "settings.toml"), "utf8"), /^# Mine\n/);
});

test("a store that cannot open is explained and left alone, and Retry opens a good one", async (t) => {
  const world = World.stopped(t);
  const desktop = await Desktop.start(world);
  const store = join(world.folder("rl"), "redline.db");
  writeFileSync(store, "not a database ".repeat(100));
  const popover = await Popover.launch(world);
  await popover.shows(/Cannot open the store .*redline\.db: file is not a database/);
  await desktop.trayShows("trouble", "");
  assert.equal(readFileSync(store, "utf8"), "not a database ".repeat(100));
  rmSync(store);
  await popover.press("Retry");
  await popover.shows(/Redline is running/);
  await desktop.trayShows("idle", "");
});
