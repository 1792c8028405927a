import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertCleanBuild, assertEditArrives, followInit, rewrite, shell } from "../support/new-app.js";
import { Overlay, launchBrowser, startDevServer, startSampleApp } from "../support/overlay.js";
import { World, assertFails, filesIn } from "../support/world.js";

const VITE_APP = { "package.json": "{}", "index.html": "", "vite.config.js": "export default {};\n" };

test("a new Vite app delivers an edit, and builds as if Redline were not there", async (t) => {
  const world = await World.running(t);
  const root = join(world.home, "app");
  await shell(world.home, "npm create --yes vite@9 app -- --template react-ts --no-interactive");
  await followInit(world, root, (main, jsx) =>
    main.replace(/<StrictMode>[^]*<\/StrictMode>/, (app) => `<>${app}${jsx}</>`),
  );
  rewrite(join(root, "src/App.tsx"), (app) => `\ufeff// Zoë 🍵\n${app}`.replaceAll("\n", "\r\n"));
  const url = await startDevServer(world, root, "node_modules/vite/bin/vite.js", "--port=0", "--base=/shop/");
  await assertEditArrives(world, root, url, "button", "src/App.tsx");

  const wired = await assertCleanBuild(root, "dist");
  await world.json(["init", "--remove"], { cwd: root });
  assert.deepEqual(await assertCleanBuild(root, "dist"), wired);
});

test("the overlay's own Vite set-up is blank without the work-around", async (t) => {
  const world = await World.running(t);
  const { url } = await startSampleApp(world, "shop");
  const browser = await launchBrowser(world);
  assert.ok(await (await Overlay.open(browser, url)).page.locator("#shop").isVisible());

  const page = await browser.newPage();
  await page.route("**/@redline", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await Promise.all([page.waitForEvent("pageerror"), page.goto(url)]);
  assert.equal(await page.locator("#shop").count(), 0);
});

test("init shows its change, repeats nothing, and is undone", async (t) => {
  const world = await World.running(t);
  const cwd = world.folder("shop", { ...VITE_APP, "pnpm-lock.yaml": "" });
  const init = async (...args) => {
    const { code, stdout, stderr } = await world.redline(["init", ...args], { cwd });
    assert.equal(code, 0, stderr);
    return stdout;
  };
  const before = filesIn(cwd);
  assert.match(await init("--dry-run"), /\+\+\+ redline\.dev\.mjs[^]*\+export default withRedline\(\{\}\);/);
  assert.deepEqual(filesIn(cwd), before);

  const address = `http://127.0.0.1:${world.port}`;
  const shown = await init();
  for (const part of [
    "wrote redline.dev.mjs",
    "-export default {};",
    "pnpm add -D made-refine",
    "<DirectEdit />",
    `connect-src ${address}`,
    `script-src ${address}`,
  ]) {
    assert.ok(shown.includes(part), `${part} is not in:\n${shown}`);
  }
  const wired = filesIn(cwd);
  assert.ok(!JSON.stringify(wired).includes(world.home));
  assert.match(await init(), /points at Redline already/);
  assert.deepEqual(filesIn(cwd), wired);

  assert.match(await init("--remove"), /deleted redline\.dev\.mjs/);
  assert.deepEqual(filesIn(cwd), before);
  assert.match(await init("--remove"), /^Nothing/);
});

test("any other app gets the snippet, with the stored port when Redline is not running", async (t) => {
  const world = World.stopped(t);
  world.folder("rl", { "settings.toml": "port = 5001" });
  const cwd = world.folder("blog", { "package.json": "{}" });
  const { code, stdout } = await world.redline(["init"], { cwd });
  assert.equal(code, 0);
  assert.match(stdout, /bootstrapUrl: "http:\/\/127\.0\.0\.1:5001"[^]*redline serve/);
  assert.deepEqual(Object.keys(filesIn(cwd)), ["package.json"]);
  assertFails(await world.redline(["init", "gone"], { cwd }), 1, /gone is not a folder/);
  world.folder("blog", { "package.json": "{\n,}" });
  assertFails(await world.redline(["init"], { cwd }), 1, /package\.json, line 2/);
  world.folder("blog", { "package.json": "" });
  assertFails(await world.redline(["init"], { cwd }), 1, /package\.json: it is empty/);
});

test("of a monorepo's apps, init takes the only one, lists several, or asks on a terminal", async (t) => {
  const world = World.stopped(t);
  const cwd = world.project("mono", { "package.json": '{"workspaces": ["apps/*"]}' });
  const isWired = (app) => readFileSync(join(app, "vite.config.js"), "utf8").includes("withRedline");
  const web = world.folder("mono/apps/web", VITE_APP);
  assert.match((await world.redline(["init"], { cwd })).stdout, /cd apps\/web && npm install -D made-refine/);
  const admin = world.folder("mono/apps/my admin", VITE_APP);
  await world.json(["init", "--remove"], { cwd });

  assertFails(
    await world.redline(["init"], { cwd }),
    1,
    /redline init 'apps\/my admin'[^]*redline init apps\/web/,
  );
  assert.match(await world.onTerminal(["init"], { cwd, input: "3\n" }), /number from 1 to 2/);
  assert.deepEqual([isWired(admin), isWired(web)], [false, false]);
  assert.match(await world.onTerminal(["init"], { cwd, input: "2\n" }), /2\. apps\/web \(Vite\)/);
  assert.deepEqual([isWired(admin), isWired(web)], [false, true]);
  await world.json(["init", "apps/my admin"], { cwd });
  assert.ok(isWired(admin));
});
