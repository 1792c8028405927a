import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { doctorSays, HEALTHY } from "../support/new-app.js";
import { startSampleApp } from "../support/overlay.js";
import { edit, http, openPage, pageIn } from "../support/page.js";
import { World, rewrite, stop } from "../support/world.js";

const PACKAGES = ["made-refine", "react", "react-dom"];
const APP = {
  "package.json": JSON.stringify({
    devDependencies: Object.fromEntries(PACKAGES.map((name) => [name, "*"])),
  }),
  "vite.config.js": "export default {};",
  ...Object.fromEntries(PACKAGES.map((name) => [`node_modules/${name}/package.json`, "{}"])),
};

/** Each check that has a fix, as one line. The exit status must agree with them. */
async function findings(world, cwd, env) {
  const { code, stdout } = await world.redline(["doctor", "--json"], {
    cwd,
    env: { PATH: "", REDLINE_PORT: String(world.port), ...env },
  });
  const { ok, checks } = JSON.parse(stdout);
  const faults = checks.filter(({ status }) => ["failure", "warning"].includes(status));
  assert.ok(faults.every(({ fix }) => fix));
  assert.deepEqual([ok, code], faults.some(({ status }) => status === "failure") ? [false, 1] : [true, 0]);
  return faults.map(({ status, name, message, fix }) => `${status} ${name}: ${message} => ${fix}`);
}

function assertFinds(found, ...patterns) {
  assert.equal(found.length, patterns.length, found.join("\n"));
  patterns.forEach((pattern, index) => assert.match(found[index], pattern));
}

async function healthy(t) {
  const world = await World.running(t);
  const cwd = world.project("shop", APP);
  await world.json(["setup", "cursor"]);
  await world.json(["init"], { cwd });
  await (await pageIn(world, cwd)).send("edit", edit());
  return { world, cwd };
}

test("following each fix leads from nothing to a clean bill", async (t) => {
  const world = World.stopped(t);
  const cwd = world.project("shop", { "package.json": "{}", "vite.config.js": APP["vite.config.js"] });
  assertFinds(
    await findings(world, cwd),
    /^failure broker: .*`redline serve`/,
    /^failure entrypoint: .*`redline setup`/,
    /^failure agents: .*`redline setup AGENT`/,
    /^failure project: .*`redline init`/,
    /^failure overlay: .*\nnpm install -D made-refine/,
  );
  await world.serve();
  world.folder("shop", APP);
  await world.json(["setup", "cursor"]);
  await world.json(["init"], { cwd });
  assertFinds(await findings(world, cwd), /^warning browser: /);
  await pageIn(world, cwd);
  assertFinds(await findings(world, cwd));
  const { stdout } = await world.redline(["doctor"], { cwd, env: { PATH: "" } });
  assert.deepEqual(
    stdout.match(/(?<=^ok +)\w+/gm).join(" "),
    "broker socket port store entrypoint cursor project overlay browser",
  );
  assert.match(stdout, /makes the handshake and lists \d+ tools/);
});

test("the command printed for a refused page, and then for an unlinked one, mends it", async (t) => {
  const { world, cwd } = await healthy(t);
  const origin = "https://shop.example.test";
  const follow = async (pattern) => {
    const found = await findings(world, cwd);
    assertFinds(found, pattern);
    await world.json(found[0].match(/`redline (.*)`/)[1].split(" "), { cwd });
  };
  await http(world, "/v1/bootstrap", { headers: { origin }, body: {} });
  await follow(/^warning refused: .*`redline allow https:\/\/shop\.example\.test`$/);
  await (await openPage(world, { origin })).send("edit", edit());
  await follow(/^warning unlinked: .*1 annotation waits.*`redline link https:\/\/shop\.example\.test`$/);
  assertFinds(await findings(world, cwd));
});

test("a broken link is a failure only when nothing else does its part", async (t) => {
  const { world, cwd } = await healthy(t);
  world.folder(".gemini", { "settings.json": "{\n,}" });
  world.folder(".codex");
  assertFinds(
    await findings(world, cwd),
    /^warning codex: .*`redline setup codex`/,
    /^warning gemini: .*line 2/,
  );
  world.folder("shop/.cursor", { "mcp.json": '{"mcpServers": {"made-refine": {"command": "npx"}}}' });
  assertFinds(
    await findings(world, cwd),
    /^failure cursor: .*another server.*--project`/,
    /^failure codex/,
    /^failure gemini/,
  );
});

test("an entrypoint that does not answer, and wiring for another port, are found", async (t) => {
  const { world, cwd } = await healthy(t);
  writeFileSync(join(world.redlineHome, "bin/redline-mcp"), "#!/bin/sh\necho hello\n");
  const module = join(cwd, "redline.dev.mjs");
  writeFileSync(module, readFileSync(module, "utf8").replace(String(world.port), "1"));
  assertFinds(
    await findings(world, cwd),
    /^failure entrypoint: .*does not speak MCP/,
    /^failure project: .*another port.*`redline init`/,
  );
  await world.json(["setup", "cursor"]);
  await world.json(["init", "--remove"], { cwd });
  world.folder("shop", {
    "index.html": `<script>window.__MADE_REFINE_CONFIG__ = "http://127.0.0.1:${world.port}"</script>`,
  });
  assertFinds(await findings(world, cwd));
});

test("with Redline stopped, a taken port and a damaged store are found", async (t) => {
  const { world, cwd } = await healthy(t);
  await stop(world.broker);
  await world.devServer(world.home, { port: world.port });
  const store = openSync(join(world.redlineHome, "redline.db"), "r+");
  writeSync(store, "damage".repeat(2000), 4096 * 4);
  closeSync(store);
  assertFinds(
    await findings(world, cwd),
    /^failure broker/,
    /^failure port: .*is taken by \w+ \(process \d+\) => stop that program/,
    /^failure store: .* => .*backup/,
  );
});

test("broken settings are not blamed on the app, and do not keep init from being undone", async (t) => {
  const { world, cwd } = await healthy(t);
  await stop(world.broker);
  world.folder("rl", { "settings.toml": "port =" });
  assertFinds(
    await findings(world, cwd, { REDLINE_PORT: "" }),
    /^failure broker/,
    /^failure port: .*settings\.toml: line 1/,
  );
  assert.equal((await world.json(["init", "--remove"], { cwd })).changes.length, 2);
});

test("the running dev server is asked what its page really has", async (t) => {
  const world = await World.running(t);
  const config = (root) => join(root, "vite.config.ts");
  const { root } = await startSampleApp(world, "healthy");
  assert.deepEqual(await doctorSays(world, root), HEALTHY);
  rewrite(join(root, "redline.dev.mjs"), "/v1/client.js", "/v1/older.js");
  assert.match((await doctorSays(world, root)).project, /^warning: redline\.dev\.mjs is out of date/);

  // A plugin's own copy of each file has other lines, and so gets no marks.
  const loadsCopies = '{ name: "copy", load: (id) => id.endsWith(".tsx") ? "export default 1" : null }';
  const unmarked = await startSampleApp(world, "unmarked", (root) =>
    rewrite(config(root), "tailwindcss(),", `${loadsCopies},`),
  );
  assert.match((await doctorSays(world, unmarked.root)).marks, /^warning: its elements have no source marks/);

  const bypassed = await startSampleApp(world, "bypassed", (root) =>
    rewrite(config(root), "export default withRedline(", "export default {};\nwithRedline("),
  );
  assert.match((await doctorSays(world, bypassed.root)).page, /^failure: .* serves a page without Redline/);
});
